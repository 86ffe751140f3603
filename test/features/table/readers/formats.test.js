import { it } from 'node:test';
import { gzipSync } from 'node:zlib';
import { unzipSync, zipSync } from 'fflate';
import { readTable } from 'knn-classifier/core';
import { times } from '../../../support/data.js';
import { expect, rejects } from '../../../support/expect.js';
import { fit, input, written } from '../../../support/tables.js';

const rowsOf = (table) => [table.columns, ...times(table.size, (row) => table.row(row))];
const codeOf = async (source) => (await rejects(readTable(source))).code;

for (const suffix of [
  'csv.gz',
  'xlsx',
  'snappy.parquet',
  'gzip.parquet',
  'zstd.parquet',
  'columns.json',
  'index.json',
  'records.json',
  'split.json',
  'table.json',
  'jsonl',
]) {
  it(`gives the CSV's model, byte for byte, from the ${suffix} that pandas wrote`, async () => {
    const [other, csv] = [
      await fit(written(`penguins.${suffix}`)),
      await fit(written('penguins.csv')),
    ];
    expect([csv.knn.size, csv.knn.dimensions]).to.eql([29, 9]);
    expect(await other.knn.save()).to.eql(await csv.knn.save());
  });
}

it('opens the first sheet that holds a table, wherever that starts, or the one that is named', async () => {
  const table = await readTable(written('sheets.xlsx'));
  expect(rowsOf(table)).to.eql([
    ['day', 'paid', 'count', 'label'],
    ['2024-02-29', 'TRUE', 2 ** 40, '007'],
    ['2024-03-01T12:00:00', 'FALSE', 2, 'b'],
    ['', 'TRUE', 3, 'b'],
  ]);
  expect([table.sheets, table.position(0)]).to.eql([['Read me', 'Orders', 'Levels'], 4]);
  expect((await fit(written('sheets.xlsx'))).warnings).to.eql(['otherSheets']);
  expect(await fit(written('sheets.xlsx'), {}, { sheet: 'levels' })).to.deep.include({
    labels: ['low', 'high'],
    warnings: [],
  });
  await rejects(readTable(written('sheets.xlsx'), { sheet: 'Sheet1' }), '"Sheet1"', '"Orders"');
});

it("reads Parquet's dates, 64-bit integers and lists, and drops an unnamed index", async () => {
  expect(rowsOf(await readTable(written('typed.parquet'))).slice(0, 3)).to.eql([
    ['day', 'paid', 'count', 'label', 'vec'],
    ['2024-02-29', 'true', 2 ** 40, '007', '[0.5,1]'],
    ['2024-03-01T12:00:00', 'false', 2, 'b', '[2,3]'],
  ]);
});

it("reads NumPy's arrays in either order, and flattens further axes", async () => {
  for (const name of ['c-order.npy', 'fortran-order.npy']) {
    expect(await fit(written(name))).to.deep.include({
      data: [0.5, 1, 1.5, 2, 8, 9, 9, 8.5],
      labels: [0, 0, 1, 1],
    });
  }
  expect((await readTable(written('images.npy'))).row(1)).to.eql([6, 7, 8, 9, 10, 11]);
});

it("reads ARFF's quotes, gaps, sparse rows and weights, and keeps its nominal numbers apart", async () => {
  const head =
    "@RELATION r\n@ATTRIBUTE 'a b' REAL % cm\n@attribute doors {2, 4}\n@attribute kind {'x, y',z}\n@DATA\n";
  const source = `${head}1.250, 4, 'x, y'\n?,2,z,{3}\n{0 7, 2 z}\n{}`;
  expect(rowsOf(await readTable(source))).to.eql([
    ['a b', 'doors', 'kind'],
    ['1.250', '4', 'x, y'],
    ['', '2', 'z'],
    ['7', '2', 'z'],
    [0, '2', 'x, y'],
  ]);
  expect((await fit(source)).report.details.types).to.eql(['number', 'category']);
  await rejects(readTable(`${head}1,2`), 'Line 6 has 2 cells');
});

it('reads sparse LIBSVM, also where a later file stops short of the last index', async () => {
  const { knn, data, labels } = await fit('+1 qid:3 1:0.5 3:2 # first\n-1 2:1e1\n-1\n');
  expect([data, labels]).to.eql([
    [0.5, 0, 2, 0, 10, 0, 0, 0, 0],
    [1, -1, -1],
  ]);
  expect([...(await knn.encode(await readTable('0 1:7 2:8'))).data]).to.eql([7, 8, 0]);
  await rejects(readTable(`${'1 1:1 2:1\n'.repeat(30)}1 2:1 1:1`), 'Line 31 is not valid LIBSVM');
});

it("follows Orange's types and roles", async () => {
  const { report } = await fit(
    'legs\tkind\tname\tmass\nd\tdiscrete\tstring\tcontinuous\n\tclass\tmeta\n2\tbird\then\t1.5\n4\tcat\ttom\t4\n',
  );
  expect([report.label, report.features, report.details.types]).to.eql([
    'kind',
    ['legs', 'mass'],
    ['category', 'number'],
  ]);
});

it('unpacks any text format', async () => {
  for (const name of ['weka.arff', 'libsvm-dense.txt', 'embedding-array-column.jsonl']) {
    expect(rowsOf(await readTable(gzipSync(input(name))))).to.eql(
      rowsOf(await readTable(input(name))),
    );
  }
});

it('reads numbers that are lined up with spaces before a tab, and a quote that only starts a cell', async () => {
  expect(
    rowsOf(
      await readTable(
        '18.0   8   307.0\t"chevy malibu"\n24.0   4   ?\t"datsun"\n9.0    8   304.0\t"ford"',
      ),
    ).slice(1, 3),
  ).to.eql([
    ['18.0', '8', '307.0', 'chevy malibu'],
    ['24.0', '4', '?', 'datsun'],
  ]);
  expect(rowsOf(await readTable('x\tname\n1\t"Big" one\n2\t"a ""b""\nc"')).slice(1)).to.eql([
    ['1', '"Big" one'],
    ['2', 'a "b"\nc'],
  ]);
});

it('names a file that is no table as such, and does not blame its encoding', async () => {
  const png = Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex');
  for (const source of [png, written('frame.pickle'), written('frame.dta')]) {
    expect((await rejects(readTable(source), 'no table')).values).to.eql({ format: 'binary' });
  }
  await rejects(readTable(zipSync({ 'table.csv': input('clean.csv') })), 'ZIP archive');
  expect(await codeOf(written('objects.npy'))).to.equal('unsupportedArray');
  await rejects(readTable(written('penguins.brotli.parquet')), 'BROTLI', 'SNAPPY');
});

it('names a truncated file', async () => {
  for (const name of [
    'penguins.csv.gz',
    'penguins.xlsx',
    'penguins.snappy.parquet',
    'c-order.npy',
  ]) {
    expect(await codeOf(written(name).subarray(0, -40)), name).to.equal('damagedFile');
  }
});

it('applies the size limit to what a file unpacks to', async () => {
  const huge = new Uint8Array(2 ** 28 + 1).fill(32);
  expect(await codeOf(gzipSync(huge, { level: 1 }))).to.equal('unpacksTooLarge');
  const parts = { ...unzipSync(written('penguins.xlsx')), 'xl/sharedStrings.xml': huge };
  const workbook = zipSync(parts, { level: 1 });
  expect(await codeOf(workbook)).to.equal('unpacksTooLarge');
});

const EXTREMES = {
  tooManyColumns: () => '1,'.repeat(3_000_000),
  nestedTooDeeply: () => `[{"x":${'['.repeat(100_000)}${']'.repeat(100_000)},"label":"a"}]`,
  recordsDiffer: () => JSON.stringify(times(20_000, (i) => ({ [`key${i}`]: 1, label: 'a' }))),
};
for (const [code, make] of Object.entries(EXTREMES)) {
  it(`refuses with ${code}`, async () => expect(await codeOf(make())).to.equal(code));
}
