/** Workbooks are read as they show. */
import { it } from 'node:test';
import { KnnClassifier, KnnRegressor, readTable } from 'knn-classifier/core';
import { times } from '../../../support/data.js';
import { expect, rejects } from '../../../support/expect.js';
import { fit, fitted, input } from '../../../support/tables.js';
import { placed, workbook } from '../../../support/workbook.js';

process.env.TZ = 'Asia/Tokyo';

const SIZES = [...'SSSSLLLL'];
const PEOPLE = [
  ['height', 'weight', 'size'],
  ...SIZES.map((size, i) => [150 + 4 * i, 48 + 5 * i, size]),
];

it('reads a percentage as it shows, so that it agrees with a CSV', async () => {
  const knn = await fitted(input('percent-train.csv'));
  expect(await knn.predictTable(input('percent-query.xlsx'))).to.eql(['dry', 'wet']);
  expect([...(await knn.encode(await readTable(input('percent-query.xlsx')))).data]).to.eql([
    12, 88,
  ]);
});

it('reads durations as hours', async () => {
  const knn = await fitted(input('duration-label.xlsx'), {}, {}, KnnRegressor);
  expect([(await knn.describe()).label, (await knn.examples()).labels]).to.eql([
    'finish time',
    [2.9, 3.1, 3.6, 4, 4.5, 5.1],
  ]);
});

it('gives a class that is merged down to each of its rows', async () => {
  expect((await fit(input('merged-label.xlsx'))).labels).to.eql(SIZES);
});

it('reads an .xls file, and says what it cannot see there', async () => {
  const { data, labels, warnings } = await fit(input('merged-label.xls'));
  expect([data, labels, warnings]).to.eql([
    [151, 48, 154, 52.5, 171, 70, 174, 76],
    [...'SSLL'],
    ['oldWorkbook'],
  ]);
});

it('joins a header of two rows, in a sheet and in the CSV that is saved from it', async () => {
  const csv =
    'Leaf,,Stem,,Kind\nlength,width,length,width,\n10,2,30,1,oak\n11,2.5,32,1.25,oak\n14,4,38,2,elm';
  for (const source of [input('merged-header.xlsx'), csv]) {
    const table = await readTable(source);
    expect([table.columns, table.position(0)]).to.eql([
      ['Leaf length', 'Leaf width', 'Stem length', 'Stem width', 'Kind'],
      3,
    ]);
  }
});

for (const name of ['hidden-first-sheet.xlsx', 'description-first-sheet.xlsx']) {
  it(`takes the sheet with the data from ${name}`, async () => {
    expect((await fit(input(name))).labels).to.eql(SIZES);
  });
}

it('takes the active sheet, unless it is only a summary of another', async () => {
  const first = placed(PEOPLE.slice(0, 7));
  expect(
    (await readTable(workbook({ first, second: placed(PEOPLE) }, { active: 1 }))).size,
  ).to.equal(8);
  const summary = placed([
    ['size', 'count'],
    ['S', 4],
    ['L', 4],
  ]);
  const { labels, warnings } = await fit(
    workbook({ data: placed(PEOPLE), summary }, { active: 1 }),
  );
  expect([labels, warnings]).to.eql([SIZES, ['otherSheets']]);
});

it('classifies the sheet that has the columns', async () => {
  const prices = placed([['item', 'price'], ...times(9, (i) => [`no ${i}`, i])]);
  const file = workbook({
    prices,
    rows: placed([
      ['weight', 'height'],
      [50, 151],
      [80, 180],
    ]),
  });
  expect(await (await fitted(PEOPLE)).predictTable(file)).to.eql(['S', 'L']);
});

it('leaves out hidden rows and columns, with a warning', async () => {
  const rows = await fit(input('hidden-rows.xlsx'));
  expect([rows.labels, rows.warnings]).to.eql([SIZES, ['hiddenCells']]);
  const columns = '<cols><col min="2" max="2" hidden="1"/></cols>';
  const { report, warnings } = await fit(workbook({ data: placed(PEOPLE) }, { columns }));
  expect([report.features, report.label, warnings]).to.eql([['height'], 'size', ['hiddenCells']]);
});

it('reads cells that have no address', async () => {
  expect((await fit(input('cells-without-addresses.xlsx'))).labels).to.have.length(24);
});

it('reads dates alike in any zone and either date system', async () => {
  const firstRow = async (name) => (await readTable(input(name))).row(0).join(' ');
  expect(await firstRow('iso-dates.xlsx')).to.include('T12:00:00');
  expect(await firstRow('dates-from-1904.xlsx')).to.include('2024-01-01');
});

it('reads a table whatever stray cell lies far from it', async () => {
  for (const address of ['CZ1048576', 'XFD3', 'A1048576']) {
    const { labels, notes } = await fit(
      workbook({ data: { ...placed(PEOPLE), [address]: 'x', XFD900000: 1 } }),
    );
    expect([labels, notes.includes('2 cells far from all others')]).to.eql([SIZES, true]);
  }
});

it('refuses cells that are scattered over a huge sheet', async () => {
  const cells = Object.fromEntries(times(1000, (i) => [`${i % 2 ? 'A' : 'AX'}${1 + 999 * i}`, i]));
  expect((await rejects(new KnnClassifier().fitTable(workbook({ cells })))).code).to.equal(
    'scatteredCells',
  );
});
