import { it } from 'node:test';
import { KnnRegressor, readTable } from 'knn-classifier/core';
import { expect } from '../../support/expect.js';
import { fit } from '../../support/tables.js';

const rows = (labels) => [['x', 'label'], ...labels.split(',').map((label, i) => [i / 2, label])];
const csv = (labels) => rows(labels).join('\n');

async function outcome(source, options) {
  const { knn, report } = await fit(source, options);
  return [knn.classes, report.warnings.map(({ code, values }) => `${code} ${values.text}`)];
}

it('takes TBD, Unknown and No data for missing labels, and names each', async () => {
  const source = rows('cat,TBD,cat,Unknown,dog,No data,dog,—');
  expect(await outcome(source)).to.eql([
    ['cat', 'dog'],
    ['TBD', 'Unknown', 'No data', '—'].map((text) => `labelsMissing ${text}`),
  ]);
  expect((await fit(source)).report.details.unlabelledRows).to.eql([1, 3, 5, 7]);
  expect(await outcome(csv('1,2,TBD,1,2'))).to.eql([[1, 2], ['labelsMissing TBD']]);
});

it('keeps "unknown" where it is common or one of two, and says so', async () => {
  const kept = (...classes) => [[...classes, 'unknown'], ['missingWordKept unknown']];
  expect(await outcome(csv('cat,cat,cat,dog,unknown'))).to.eql(kept('cat', 'dog'));
  expect(await outcome(rows('cat,dog,unknown,unknown'))).to.eql(kept('cat', 'dog'));
  expect(await outcome(rows('known,known,unknown'))).to.eql(kept('known'));
});

it('keeps signs, the words of records, and whatever the option missing does not list', async () => {
  expect(await outcome(csv('+,+,-,0,0'))).to.eql([['+', '-', '0'], []]);
  const all = [['TBD', 'cat', 'dog'], []];
  expect(await outcome(['cat', 'dog', 'TBD'].map((label, x) => ({ x, label })))).to.eql(all);
  expect(await outcome(csv('cat,dog,TBD'), { missing: [] })).to.eql(all);
});

it('takes TBD among amounts for a missing label', async () => {
  const report = await new KnnRegressor().fitTable(await readTable(rows('1.5,TBD,3.25,No data,7')));
  expect(report.details.unlabelledRows).to.eql([1, 3]);
  expect(report.warnings.map(({ code }) => code)).to.eql(['placeholders']);
});
