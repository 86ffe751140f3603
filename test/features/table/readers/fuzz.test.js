/** Whatever the bytes, reading and fitting give a working model or one of our own errors. */
import { it } from 'node:test';
import { KnnClassifier, readTable } from 'knn-classifier/core';
import { generator } from '../../../support/data.js';
import { expect } from '../../../support/expect.js';
import { ALL } from '../../../support/extent.js';
import { input, written } from '../../../support/tables.js';

/** Few changes leave a binary file readable, so those always take many rounds. */
const roundsFor = (isText) => Number(process.env.TEST_SEEDS ?? (ALL || !isText ? 250 : 60));

const TEXTS = {
  ...Object.fromEntries(
    [
      'weka.arff',
      'libsvm-dense.txt',
      'orange-three-line-header-text.tab',
      'pandas-to-json-default.json',
      'python-json-with-NaN.json',
      'embedding-array-column.jsonl',
      'excel-german.csv',
      'signed-train.csv',
      'tickets-query.csv',
      'r-write-table-comma-row-names.csv',
    ].map((name) => [name, input(name)]),
  ),
  'split JSON': '{"columns":["x","label"],"index":[0,1],"data":[[1.5,"a"],[null,"b"]]}',
  'sparse ARFF':
    "@relation r\n@attribute a numeric\n@attribute 'b c' {x,y}\n@data\n{0 1,1 y}\n{}\n2,'x',{5}",
  'dates and ranges':
    'day,mass,size,label\n05/03/2024 6:00 PM,1–2 kg,low,a\n25/03/2024,"~1,200 g (3 lb)",high,b\n3 May 2024,..,medium,a',
};
const BINARIES = ['sheets.xlsx', 'typed.parquet', 'fortran-order.npy', 'penguins.csv.gz'];

const TOKENS = [
  ...',;\t\n\r "\'{}[]():%#?-+.09e\\\0é',
  '@data\n',
  '1e999',
  '99999999999',
  'NaN',
  'null',
  '__proto__',
  'Total',
  '""',
  '[]',
  '{}',
];
const TYPES = ['number', 'category', 'date', 'vector', 'ignore'];

function mutated(original, random, isText) {
  let bytes = Buffer.from(original);
  for (let changes = 1 + random.integer(3); changes > 0; changes--) {
    const at = random.integer(bytes.length + 1);
    const from = random.integer(bytes.length + 1);
    const pieces = isText
      ? [TOKENS[random.integer(TOKENS.length)], '', bytes.subarray(from, from + random.integer(30))]
      : [Uint8Array.of(random.integer(256))];
    const removed = isText ? [0, 0, 1, 5, 1000][random.integer(5)] : 1;
    bytes = Buffer.concat([
      bytes.subarray(0, at),
      Buffer.from(pieces[random.integer(pieces.length)]),
      bytes.subarray(at + removed),
    ]);
  }
  return bytes;
}

for (const [name, original] of [
  ...Object.entries(TEXTS),
  ...BINARIES.map((each) => [each, written(each)]),
]) {
  it(`survives changes to ${name}`, async () => {
    const random = generator(name.length);
    const outcomes = new Set();
    for (let round = 0; round < roundsFor(name in TEXTS); round++) {
      const bytes = mutated(original, random, name in TEXTS);
      try {
        const table = await readTable(bytes);
        const knn = new KnnClassifier();
        const columns =
          round % 2
            ? {
                [table.columns[random.integer(table.columns.length)]]:
                  TYPES[random.integer(TYPES.length)],
              }
            : {};
        await knn.fitTable(table, { columns });
        expect((await knn.examples()).data.every(Number.isFinite)).to.equal(true);
        expect(await knn.classifyAll(table)).to.have.length(table.size);
        await knn.load(await knn.save());
        outcomes.add('model');
      } catch (error) {
        const context = `${error.stack}\n${JSON.stringify(bytes.toString('latin1').slice(0, 400))}`;
        expect(error.values, context).to.be.an('object');
        expect(error.code, context).not.to.match(/Model$|invalidNumber/);
        outcomes.add('refusal');
      }
    }
    expect(outcomes.size).to.equal(2);
  });
}
