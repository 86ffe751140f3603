import { it } from 'node:test';
import { KnnClassifier, readTable } from 'knn-classifier/core';
import { times } from '../support/data.js';
import { expect, rejects } from '../support/expect.js';
import { TEXTBOOK } from '../support/fixtures.js';

const TABLE = 'x,y,label\n1,2,a\n3,4,b';

async function fitted(options, rows = TEXTBOOK[0], labels = TEXTBOOK[1]) {
  const knn = new KnnClassifier(options);
  await knn.fit(rows, labels);
  return knn;
}

const CODES = [
  [(knn) => knn.remove(17), RangeError, 'unknownId', { id: 17 }],
  [(knn) => knn.predict([[1, 'x']]), TypeError, 'invalidNumber', { row: 0, column: 1, value: 'x' }],
  [(knn) => knn.clear().then(() => knn.predict([1])), Error, 'noExamples', {}],
  [
    async (knn) => knn.configure({ k: 0 }),
    RangeError,
    'invalidOption',
    { name: 'k', value: 0, expected: 'neighborCount' },
  ],
  [
    (knn) => knn.predict([1, 1], { signal: true }),
    RangeError,
    'invalidOption',
    { name: 'signal', value: true, expected: 'signal' },
  ],
  [
    (knn) => knn.fitTable(`${TABLE}\n5,six,a`),
    TypeError,
    'wordInExamples',
    { unit: 'Line', position: 4, column: 'y', text: 'six', type: 'number' },
  ],
  [
    (knn) => knn.fitTable(TABLE, { label: 'z' }),
    RangeError,
    'unknownColumn',
    { column: 'z', columns: ['x', 'y', 'label'] },
  ],
  [() => readTable('x,label\n1,"a'), SyntaxError, 'unclosedQuote', { line: 2 }],
  [() => readTable(Buffer.from('%PDF-1.7')), TypeError, 'foreignFile', { format: 'pdf' }],
];
for (const [call, kind, code, values] of CODES) {
  it(`gives ${code} its values: ${JSON.stringify(values)}`, async () => {
    const error = await rejects(call(await fitted()));
    expect([error.constructor, error.code, error.values]).to.eql([kind, code, values]);
  });
}

it('names an unknown key in every options argument', async () => {
  const knn = await fitted();
  const wrong = { kk: 3 };
  const calls = [
    ...['predict', 'predictProba', 'neighbors', 'classify', 'classifyAll', 'encode'].map((method) =>
      knn[method]([1, 1], wrong),
    ),
    ...['fit', 'add', 'score'].map((method) => knn[method](...TEXTBOOK, wrong)),
    ...['evaluate', 'tune', 'examples'].flatMap((method) => [
      knn[method](wrong),
      knn[method]({}, wrong),
    ]),
    ...['save', 'clear', 'describe'].map((method) => knn[method](wrong)),
    ...['remove', 'removeClass', 'load', 'predictTable'].map((method) => knn[method](1, wrong)),
    knn.fitTable(TABLE, wrong),
    knn.fitTable(TABLE, {}, wrong),
    readTable(TABLE, wrong),
    readTable(TABLE, {}, wrong),
  ];
  const errors = await Promise.all(calls.map((call) => rejects(call, '"kk"')));
  expect(errors.map(({ code, values }) => [code, values.name])).to.eql(
    calls.map(() => ['unknownOption', 'kk']),
  );
  expect(knn.size).to.equal(6);
});

it('refuses an answer that is too large, and says how many rows would fit', async () => {
  const knn = await fitted(
    {},
    times(5000, (i) => [i]),
    times(5000, (i) => i),
  );
  const rows = (count) => ({ data: new Uint8Array(count), dimensions: 1 });
  const { code, values } = await rejects(knn.classifyAll(rows(10_000)), 'the limit is 1,000 MB');
  expect([code, values.fitting]).to.eql(['answerTooLarge', 1561]);
  await rejects(knn.predictProba(rows(30_000)), 'the limit is 1,000 MB');
  knn.configure({ k: 3000 });
  await rejects(knn.neighbors(rows(2_000_000)), 'at most 27,777 rows');
});

it('refuses more rows than an array of labels can hold', async () => {
  const data = new Uint8Array(140_000_000);
  const knn = await fitted({}, [[1]], [0]);
  for (const call of [
    knn.fit({ data, dimensions: 1 }, data),
    knn.predict({ data, dimensions: 1 }),
  ]) {
    expect((await rejects(call, '100,000,000')).code).to.equal('tooManyRows');
  }
});
