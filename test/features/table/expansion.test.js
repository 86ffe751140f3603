/** Small files that stand for huge tables. */
import { it } from 'node:test';
import { readTable } from 'knn-classifier/core';
import { times } from '../../support/data.js';
import { expect, rejects } from '../../support/expect.js';
import { fit, written } from '../../support/tables.js';

const sparseArff = (side) =>
  `@relation r\n${times(side, (j) => `@attribute a${j} real\n`).join('')}@data\n${times(side, (i) => `{${i} 1}\n`).join('')}`;
const libsvm = (side) => times(side, (i) => `${i % 2} 1:1 ${i + 2}:1\n`).join('');

for (const [name, source] of Object.entries({
  'Parquet lists': written('lists-of-zeros.parquet'),
  'Parquet zeros': written('zeros.parquet'),
  'sparse ARFF': sparseArff(15_000),
  LIBSVM: libsvm(15_000),
})) {
  it(`refuses ${name} out of all proportion to the file`, async () =>
    expect((await rejects(readTable(source))).code).to.equal('tooManyNumbers'));
}

it('reads a sparse file of 36 million cells', async () => {
  const table = await readTable(sparseArff(6000));
  expect([table.size, table.cell(5999, 5999), table.cell(5999, 0)]).to.eql([6000, '1', 0]);
});

it('fits a Parquet file whose one long text would be 20 GB if each row had a copy', async () => {
  const { knn, report } = await fit(written('long-text.parquet'));
  expect([knn.size, report.features]).to.eql([20_000, ['text', 'x']]);
});
