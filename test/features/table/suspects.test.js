/** The warnings `likelyLeak` and `outlier`. */
import { it } from 'node:test';
import { KnnClassifier, KnnRegressor } from 'knn-classifier/core';
import { expect } from '../../support/expect.js';
import { mixedTable, priceTable } from '../../support/synthetic.js';
import { recordsOf } from '../../support/tables.js';

async function suspects(rows, label, Estimator = KnnClassifier) {
  const { warnings } = await new Estimator({ k: 1, scale: 'none' }).fitTable(rows, { label });
  return warnings
    .filter(({ code }) => ['likelyLeak', 'outlier'].includes(code))
    .map(({ code, values }) => [code, values.column, values.text].join(' ').trim());
}

const [CLASSES, PRICES] = [mixedTable(1, 300), priceTable(1, 300)];

it('names a column that restates the label, in words, in numbers or by being filled in', async () => {
  const restatements = [
    (yes) => (yes ? 'paid' : 'open'),
    (yes, i) => Number(yes !== (i === 7)),
    (yes, i) => (yes ? 50 : 10) + (i % 13) / 7,
    (yes, i) => (yes ? i / 3 : null),
  ];
  for (const restate of restatements) {
    const rows = CLASSES.map((row, i) => ({ after: restate(row.label === 'yes', i), ...row }));
    expect(await suspects(rows, 'label')).to.eql(['likelyLeak after']);
  }
  const taxed = PRICES.map((row) => ({ tax: Math.round(row.price * 0.19), ...row }));
  expect(await suspects(taxed, 'price', KnnRegressor)).to.eql(['likelyLeak tax']);
});

it('names a value that dwarfs the rest of a feature or of the label', async () => {
  const withCell = (rows, change) =>
    rows.map((row, i) => (i % 140 === 5 ? { ...row, ...change } : row));
  expect(await suspects(withCell(CLASSES, { signal: -999 }), 'label')).to.eql([
    'outlier signal -999',
  ]);
  expect(await suspects(withCell(PRICES, { area: '-999.0' }), 'price', KnnRegressor)).to.eql([
    'outlier area -999.0',
  ]);
  expect(await suspects(withCell(PRICES, { price: 999_999_999 }), 'price', KnnRegressor)).to.eql([
    'outlier price 999999999',
  ]);
});

it('finds neither in real tables, sorted by their label, or in a long tail', async () => {
  for (const [name, label] of [
    ['iris', 'species'],
    ['wine', 'cultivar'],
    ['penguins', 'species'],
    ['digits', 'digit'],
  ]) {
    expect(await suspects(await recordsOf(name), label)).to.eql([]);
  }
  expect([await suspects(CLASSES, 'label'), await suspects(PRICES, 'price', KnnRegressor)]).to.eql([
    [],
    [],
  ]);
});
