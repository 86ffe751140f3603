/** One way to find the table, in a sheet, a text file or rows of cells. */
import { it } from 'node:test';
import { KnnRegressor, readTable } from 'knn-classifier/core';
import { times } from '../../support/data.js';
import { expect, rejects } from '../../support/expect.js';
import { fit, fitted, input } from '../../support/tables.js';
import { placed, workbook } from '../../support/workbook.js';

const SIZES = [...'SSSSLLLL'];
const PEOPLE = [
  ['height', 'weight', 'size'],
  ...SIZES.map((size, i) => [150 + 4 * i, 48 + 5 * i, size]),
];
const regress = (source) => fitted(source, {}, {}, KnnRegressor);

/** The same cells as a workbook, and as the CSV that is saved from it. */
function bothWays(cells) {
  const rows = times(30, (i) =>
    times(12, (j) => cells[String.fromCharCode(65 + j) + (i + 1)] ?? ''),
  );
  return [workbook({ cells }), rows.join('\n')];
}

for (const name of ['side-working.xlsx', 'query-above-header.csv']) {
  it(`leaves out the working in ${name}`, async () => {
    const { report, labels } = await fit(input(name));
    expect([report.label, report.features, labels]).to.eql(['size', ['height', 'weight'], SIZES]);
  });
}

it('reads past a note beside a late row', async () => {
  const table = await readTable(input('note-beside-row-203.xlsx'));
  expect([table.size, table.columns.length]).to.eql([204, 2]);
});

const AROUND = {
  'a query above': placed([['Test', 161, 61]], 'A', 1),
  'a sorted copy beside': placed(PEOPLE, 'F', 4),
  'ranks to the left and right': { A6: 1, A7: 2, F5: 'k', G5: 3 },
  'another table below': placed(
    [
      ['mean', 'spread', 'of'],
      [164, 9.8, 'height'],
      [65, 12, 'weight'],
    ],
    'B',
    15,
  ),
};
for (const [name, cells] of Object.entries(AROUND)) {
  it(`finds the block with ${name}`, async () => {
    for (const source of bothWays({ ...placed(PEOPLE, 'B', 4), ...cells })) {
      const { data, labels } = await fit(source);
      expect([data, labels]).to.eql([PEOPLE.slice(1).flatMap((row) => row.slice(0, 2)), SIZES]);
    }
  });
}

it('names the block when it leaves something out', async () => {
  const { report } = await fit(input('side-working.xlsx'));
  expect(report.warnings.map(({ code, values }) => [code, values])).to.eql([
    ['partOfGrid', { range: 'A1:C9', outside: 'E3' }],
  ]);
});

it('keeps a table whole across an empty column or empty rows', async () => {
  const spaced = PEOPLE.map(([a, b, c]) => [a, b, '', c]);
  for (const source of bothWays({
    ...placed(spaced.slice(0, 5)),
    ...placed(spaced.slice(5), 'A', 8),
  })) {
    const { labels, warnings } = await fit(source);
    expect([labels, warnings]).to.eql([SIZES, []]);
  }
});

it('reads the range that is given in place of the guess', async () => {
  for (const source of bothWays({
    ...placed(PEOPLE),
    ...placed(
      [
        ['x', 'y'],
        [1, 'a'],
        [2, 'b'],
        [3, 'c'],
      ],
      'F',
      3,
    ),
  })) {
    const { data, labels, warnings } = await fit(source, {}, { range: 'f3:$G$5' });
    expect([data, labels, warnings]).to.eql([[1, 2], ['a', 'b'], []]);
  }
  for (const range of ['B3', 'C1:A9', 7]) {
    await rejects(readTable('x,y\n1,a', { range }), 'range', 'B3:F20');
  }
});

it('leaves out the distances and ranks of a lesson', async () => {
  const { report, warnings } = await fit(
    PEOPLE.map((row, i) => [...row, ...(i ? [1.5 * i, i] : ['Euclidean distance', 'Rank'])]),
  );
  expect([report.label, report.features, warnings]).to.eql([
    'size',
    ['height', 'weight'],
    ['likelyWorking'],
  ]);
});

it('skips a line of units, but not a typo in the first row', async () => {
  expect((await (await regress(input('units-line.csv'))).examples()).labels).to.eql([
    500.5, 640, 700, 910,
  ]);
  await rejects(fit('x,label\nfoo,a\n1,a\n2,b\n3,b'), 'foo');
  await rejects(fit('x,y,label\nfoo,bar,a\n1,1,a\n2,2,b\n3,3,b'), 'foo');
});

const OUTPUTS = [600.5, 499.5, 400, 300, 200, 100];
const COUNTRIES = OUTPUTS.map((output, i) => [i + 1, 10 + i, output]);
const TOTALS = {
  'World, at the top': [[['World', 75, 2190]], []],
  'a sum with no name': [[], [['', 75, 2100]]],
  'a mean and the extremes': [
    [],
    [
      ['Average', 12.5, 350],
      ['Max', 15, 600.5],
      ['Min', 10, 100],
    ],
  ],
};
for (const [name, [above, below]] of Object.entries(TOTALS)) {
  it(`does not train on ${name}`, async () => {
    const rows = [['Rank', 'Area', 'Output'], ...above, ...COUNTRIES, ...below];
    const knn = await regress(rows);
    expect((await knn.examples()).labels).to.eql(OUTPUTS);
    expect((await readTable(rows)).size).to.equal(rows.length - 1);
  });
}

it('takes Max for a name', async () => {
  expect((await fit('name,age,label\nIda,3,a\nEva,5,b\nMax,4,a')).labels).to.have.length(3);
});

it('takes quotation marks as they are where a tab-separated file never quotes, or when told to', async () => {
  const texts = ['"Hi there', 'plain', 'she said "no"', '"so" it goes', 'bye"'];
  const lines = (separator) =>
    ['label', ...texts.map(() => 'ham')]
      .map((label, i) => label + separator + ['text', ...texts][i])
      .join('\n');
  for (const table of [
    await readTable(lines('\t') + '\n'),
    await readTable(lines(','), { quotes: false }),
  ]) {
    expect(times(table.size, (row) => table.cell(row, 1))).to.eql(texts);
  }
});

it('honours a byte-order mark', async () => {
  expect((await readTable(input('utf16-with-bom.txt'))).size).to.equal(8);
});
