/** A download keeps each cell's value, type and format. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { it } from 'node:test';
import { readXlsx } from 'hucre/xlsx';
import { format } from 'numfmt';
import Papa from 'papaparse';
import { csvRows, download, file, trained } from '../support/controls.js';
import { times } from '../support/data.js';
import { expect } from '../support/expect.js';
import { ROOT, site } from '../support/pages.js';

const pages = site();
const MODEL = file('x,label\n1,a\n9,b');
const TYPED = join(ROOT, 'test/fixtures/inputs/typed-cells.xlsx');

/** Spreadsheets count a 29 February 1900 that never was. */
function serialOf(date) {
  const days = date / 86_400_000 + 25_569;
  return days < 61 ? days - 1 : days;
}

/** The first sheet's cells as another library reads them, with a date as its serial number. */
async function cellsOf(bytes) {
  const [{ rows, cells }] = (await readXlsx(bytes, { readStyles: true })).sheets;
  return rows.map((row, r) =>
    row.map((given, c) => {
      const { type, style } = cells?.get(`${r},${c}`) ?? {};
      const value = given instanceof Date ? serialOf(given) : given;
      const code = style?.numFmt ?? 'General';
      const kind = given instanceof Date ? 'date' : type === 'error' ? type : typeof given;
      return {
        kind,
        value,
        code,
        shown: value === null ? '' : format(code, value, { nbsp: false }),
      };
    }),
  );
}

const sheetRows = async (page) => cellsOf(await download(page, 'Download .xlsx'));

/** The downloaded cells of a text file that has these columns beside the model's. */
async function downloaded(columns, delimiter = ',') {
  const page = await trained(pages, MODEL);
  const rows = times(2, (row) => [row + 1, ...columns.map((cells) => cells[row])]);
  const header = ['x', ...columns.map((_, i) => `c${i}`)];
  await page.setInputFiles('[name=queries]', file(Papa.unparse([header, ...rows], { delimiter })));
  const sheet = await sheetRows(page);
  return columns.map((_, c) => [sheet[1][c + 1], sheet[2][c + 1]]);
}

const field = (columns, name) => columns.map((cells) => cells.map((cell) => cell[name]));

it('makes amounts numbers that show as they were typed', async () => {
  const cases = [
    [
      ['45031.60', '7'],
      [45031.6, 7],
    ],
    [
      ['1,234.50', '1,234'],
      [1234.5, 1234],
    ],
    [
      ['12%', '-0.50%'],
      [0.12, -0.005],
    ],
    [
      ['$8.00', '-$1,200.10'],
      [8, -1200.1],
    ],
    [
      ['(3.50)', '+2.0'],
      [-3.5, 2],
    ],
    [
      ['$-4', '5.20 €'],
      [-4, 5.2],
    ],
    [
      ['.5', '1.50E-07'],
      [0.5, 1.5e-7],
    ],
    [
      ['1 234 567.80', '12,34,567'],
      [1234567.8, 1234567],
    ],
    [
      ['123456789012', '0.123456789012'],
      [123456789012, 0.123456789012],
    ],
  ];
  const typed = cases.map(([cells]) => cells);
  const columns = await downloaded(typed);
  expect(field(columns, 'value')).to.eql(cases.map(([, values]) => values));
  expect(field(columns, 'shown')).to.eql(typed);
});

it('reads a decimal comma by what the file shows', async () => {
  const columns = await downloaded(
    [
      ['1,50', '1.234,5'],
      ['1.234', '1,234'],
    ],
    ';',
  );
  expect(field(columns, 'value')).to.eql([
    [1.5, 1234.5],
    [1234, 1.234],
  ]);
  expect(field(columns, 'code')).to.eql([
    ['0.00', '#,##0.0'],
    ['#,##0', 'General'],
  ]);
});

it('makes dates and times of those that leave no doubt', async () => {
  const typed = [
    ['2024-03-01', '2024-03-01T12:00:00Z'],
    ['13/02/2024', '1/3/24'],
    ['02/13/2024 6:00 PM', '03/01/2024'],
    ['1 Mar 2024', 'March 1, 2024'],
    ['6:00', '18:00:00'],
  ];
  const columns = await downloaded(typed);
  expect(field(columns, 'value')).to.eql([
    [45352, 45352.5],
    [45335, 45352],
    [45335.75, 45352],
    [45352, 45352],
    [0.25, 0.75],
  ]);
  expect(field(columns, 'shown')).to.eql(typed);
});

it('keeps codes, doubtful dates and formulas as text', async () => {
  const typed = [
    ['007', '120'],
    ['4006381333931', '5901234123457'],
    ['12345678901234567890', '12E3'],
    ['01/02/2024', '03/04/2024'],
    ['1.2.10', '1850-01-01'],
    ['=1+1', '@SUM(A1)'],
  ];
  expect(field(await downloaded(typed), 'value')).to.eql(typed);
});

it("keeps a workbook's values, types and formats, and previews and writes CSV as they show", async () => {
  const page = await trained(pages, file('visits,label\n1,a\n19,b'));
  await page.setInputFiles('[name=queries]', TYPED);
  const original = await cellsOf(readFileSync(TYPED));
  const { length: width } = original[0];
  expect((await sheetRows(page)).map((row) => row.slice(0, width))).to.eql(original);
  const shown = ['9:03:00', '25:03:00', '3%', 'FALSE', '#N/A', '00503', '2024-03-02 14:30:03'];
  expect((await csvRows(page))[2].slice(10, width)).to.eql(shown);
  expect(await page.locator('.preview').innerText()).to.include('25:03:00');
});

for (const [kind, labels, attributes, value, shown] of [
  ['a class that is a number', ['1.0', '2.0'], '', 2, '2.0'],
  ['a class that is a code', ['01', '02'], '', '02', '02'],
  ['a class that would be another as a number', ['1.1', '1.10'], '', '1.10', '1.10'],
  ['an amount of money', ['$1.50', '$20.00'], 'task="regression"', 20, '$20.00'],
  ['a percentage', ['12%', '88%'], 'task="regression"', 0.88, '88%'],
]) {
  it(`writes a prediction as the label column has it: ${kind}`, async () => {
    const table = file(`x,label\n1,${labels[0]}\n9,${labels[1]}`);
    const page = await trained(pages, table, `k="1" label-column="label" ${attributes}`);
    await page.setInputFiles('[name=queries]', file('x\n8'));
    expect((await sheetRows(page))[1][1]).to.include({ value, shown });
  });
}

it("writes a prediction in the type of a workbook's label column", async () => {
  const page = await trained(pages, TYPED, 'k="1" label-column="vip" features="income"');
  await page.setInputFiles('[name=queries]', file('income\n20618.26\n47011.71'));
  expect((await sheetRows(page)).map((row) => row[1].value)).to.eql(['prediction', true, false]);
});
