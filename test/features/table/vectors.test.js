import { it } from 'node:test';
import { readTable } from 'knn-classifier/core';
import { expect, rejects } from '../../support/expect.js';
import { column, fit, input } from '../../support/tables.js';

it("reads NumPy 2's lists", async () => {
  const { report, data } = await fit(input('embedding-numpy2-list.csv'));
  expect(report.details.types).to.eql(['number', 'vector']);
  expect(data.slice(0, 4)).to.eql([3, 1.17, -1.57, -0.34]);
});

it('reads arrays and tensors as Python prints them', async () => {
  const cells = [
    'array([1., 2.], dtype=float32)',
    'tensor([3., 4.])',
    '(np.int64(5), np.int64(6))',
  ];
  expect((await fit(column(cells))).data).to.eql([1, 2, 3, 4, 5, 6]);
});

it('refuses lists that NumPy cut short, among examples and queries', async () => {
  const error = await rejects(fit(input('embedding-cut-by-numpy.csv')), 'Line 2');
  expect(error.code).to.equal('cutVector');
  const { knn } = await fit(column(['[1, 2]', '[3, 4]']));
  const queries = await readTable([{ x: 'array([1., ..., 2.], shape=(2000,))' }]);
  expect((await rejects(knn.predict(queries))).code).to.equal('cutVector');
});
