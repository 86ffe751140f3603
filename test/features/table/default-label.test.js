import { it } from 'node:test';
import { KnnRegressor } from 'knn-classifier/core';
import { times } from '../../support/data.js';
import { expect } from '../../support/expect.js';
import { fit, input } from '../../support/tables.js';

const choiceOf = ({ label, warnings }) => [
  label,
  ...warnings.flatMap(({ values }) => values.last ?? values.other ?? []),
];

for (const [name, source, expected] of [
  ['a yes-or-no column before counts', input('label-first-counts-last.csv'), ['picked', 'assists']],
  ['a name over a place', input('survived-then-port.csv'), ['Survived', 'port']],
  [
    'Category',
    [['amount', 'Category', 'card'], ...times(9, (i) => [i * 1.5, 'abc'[i % 3], 'xy'[i % 2]])],
    ['Category', 'card'],
  ],
  [
    'the column before sparse notes',
    [['x', 'fruit', 'Notes'], ...times(9, (i) => [i * 1.5, 'ab'[i % 2], i % 4 ? '' : 'ripe'])],
    ['fruit', 'Notes'],
  ],
  [
    'no notes, even where nothing looks like classes',
    [
      ['year', 'sales', 'Notes'],
      ...times(9, (i) => [1990 + 3 * i, 7 * i, i % 4 ? '' : `note ${i}`]),
    ],
    ['sales', 'Notes'],
  ],
]) {
  it(`takes ${name}, and names any rival`, async () => {
    expect(choiceOf((await fit(source)).report)).to.eql(expected);
  });
}

it('takes a price that comes first in a regression, and names the last column', async () => {
  expect(choiceOf(await new KnnRegressor().fitTable(input('target-first-regression.csv')))).to.eql([
    'price',
    'age',
  ]);
});

it("never takes pandas' index", async () => {
  const { label, features } = await new KnnRegressor().fitTable(
    input('named-index-regression.parquet'),
  );
  expect([label, features]).to.eql(['rent', ['area']]);
});
