/** A model's schema, applied to later rows. */
import { it } from 'node:test';
import { KnnClassifier, readTable } from 'knn-classifier/core';
import { times } from '../../support/data.js';
import { expect, rejects } from '../../support/expect.js';
import { column, fit, input } from '../../support/tables.js';

/** The model as it is after saving and loading, so that each test also shows that the schema is kept. */
async function saved(...args) {
  const knn = new KnnClassifier();
  await knn.load(await (await fit(...args)).knn.save());
  return knn;
}

const encoded = async (knn, rows) => [...(await knn.encode(rows)).data];
const codes = (results) => results.map(({ warnings }) => warnings.map(({ code }) => code));

it('reads grouped digits as its own table did', async () => {
  const knn = await saved(input('grouped-digits-train.csv'));
  expect(await encoded(knn, { price: '1.250', area: '85' })).to.eql([1250, 85]);
  expect(await knn.predict({ price: '1.250', area: '85' })).to.eql(['big']);
  expect(await encoded(await saved('x,label\n1.5,a\n2.5,b'), { x: '1,250' })).to.eql([1250]);
});

it("lets a later table's own cells, and real numbers, overrule the remembered mark", async () => {
  const knn = await saved(input('grouped-digits-train.csv'));
  expect(await encoded(knn, await readTable('price,area\n1.250,85.5'))).to.eql([1.25, 85.5]);
  expect(await encoded(knn, { price: 1.25, area: 85 })).to.eql([1.25, 85]);
});

it("reads a table's own unlabelled rows as it read the others", async () => {
  const table = await readTable(input('unlabelled-grouped-digits.tsv'));
  const knn = new KnnClassifier();
  const { details } = await knn.fitTable(table);
  expect(await knn.predict(table.select(details.unlabelledRows))).to.eql(['gross', 'gross']);
});

it('takes any spelling of yes and no, either way round', async () => {
  const knn = await saved(input('booleans-train.csv'));
  expect(await knn.predictTable(input('booleans-query-as-0-1.csv'))).to.eql(['high', 'low']);
  expect(await knn.predict(['no', 'Y', false].map((smoker) => ({ smoker, age: 40 })))).to.eql([
    'low',
    'high',
    'low',
  ]);
  expect(await encoded(await saved(column([0, 1, 1])), [{ x: 'TRUE' }, { x: 'no' }])).to.eql([
    1, 0,
  ]);
});

it("gives a table with no header the columns of the model's own", async () => {
  const knn = await saved(input('query-no-header-train.csv'));
  for (const source of [
    input('query-no-header-query.csv'),
    '10,100\n100,10',
    '5,10,100,?\n6,100,10,?',
  ]) {
    expect(await knn.predictTable(source)).to.eql(['x', 'y']);
  }
  const labelFirst = await saved('p,1,9\np,2,9\nq,9,1\nq,9,2', { label: 'Column 1' });
  expect(await labelFirst.predictTable('1,9\n9,1')).to.eql(['p', 'q']);
});

it('classifies every row, be it named like a comment or a total, and warns of empty ones', async () => {
  const table = await readTable(input('tickets-query.csv'));
  const results = await (await saved(input('tickets-train.csv'))).classifyAll(table);
  expect(codes(results)).to.eql([[], ['noValues'], [], ['noValues'], []]);
  expect([0, 2, 4].map((row) => results[row].label)).to.eql(['small', 'large', 'large']);
});

const PEOPLE = 'sex,age,label\nmale,30,a\nfemale,30,b';

it('warns of a value that no example has, and of one that is missing', async () => {
  const knn = await saved(PEOPLE);
  expect((await knn.classify({ sex: 'M', age: null })).warnings).to.eql([
    {
      code: 'unknownValue',
      values: { column: 'sex', text: 'M' },
      message: 'No example has "M" in "sex", so it counts as missing.',
    },
    {
      code: 'missingValues',
      values: { column: 'age', count: 1 },
      message: 'There is no value for "age".',
    },
  ]);
  expect(
    codes([await knn.classify({ sex: 'Male', age: 3 }), await knn.classify([0, 1, 30])]),
  ).to.eql([[], []]);
});

it('refuses a table in which a column has no known value, but lets such examples be added', async () => {
  const knn = await saved(PEOPLE);
  const table = await readTable('sex,age\nM,30\nF,31');
  expect((await rejects(knn.predict(table), '"sex"', '"M"', '"male"')).code).to.equal(
    'noKnownValues',
  );
  expect(await knn.add(table, ['a', 'b'])).to.eql([2, 3]);
});

it("converts later rows to the examples' unit, and refuses one that measures something else", async () => {
  const knn = await saved('x,label\n1 cm,a\n50 cm,b');
  expect(
    await encoded(
      knn,
      ['40 cm', '2cm', 40, '1.1 m', '2 in'].map((x) => ({ x })),
    ),
  ).to.eql([40, 2, 40, 110, 5.08]);
  await rejects(knn.classify({ x: '0.4 kg' }), '"0.4 kg"', 'in "cm"');
  await rejects((await saved('x,label\n1,a\n50,b')).classify({ x: '5k' }), '"5k"', 'no unit');
});

it('keeps the words for a missing value, the steps of a scale and the order in dates', async () => {
  const table = 'n,size,day,label\n1,low,13/01/2024,a\nx,high,02/01/2024,b\n3,medium,03/01/2024,a';
  const knn = await saved(table, { missing: ['x'], columns: { day: 'date' } });
  // 2024-01-01 is day 19,723.
  expect(await encoded(knn, { n: 'x', size: 'HIGH', day: '01/02/2024' })).to.eql([2, 2, 19_754]);
  expect(await encoded(knn, { n: 1, size: 'low', day: new Date('2024-01-01') })).to.eql([
    1, 0, 19_723,
  ]);
  await rejects(knn.classify({ n: 1, size: 'low', day: 'soon' }), '"soon"', 'a date');
});

it('takes an embedding as an array, a typed array or text, of the right length only', async () => {
  const knn = await saved(input('embedding-array-column.jsonl'), { features: ['vec'] });
  expect(
    await encoded(
      knn,
      [[1, 2], Float32Array.of(3, 4), '[5. 6.]'].map((vec) => ({ vec })),
    ),
  ).to.eql([1, 2, 3, 4, 5, 6]);
  await rejects(knn.classify({ vec: [1, 2, 3] }), 'a list of 2 numbers');
});

it('matches 5,000 columns in another letter case', async () => {
  const names = times(5000, (j) => `c${j}`);
  const knn = await saved([
    [...names, 'label'],
    [...names.keys(), 'a'],
  ]);
  const record = Object.fromEntries(names.map((name, j) => [name.toUpperCase(), j]).reverse());
  expect(await encoded(knn, record)).to.eql([...names.keys()]);
});
