/** An analyst's own files in the controls: the column view, the ways past a refusal, and the download. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { it } from 'node:test';
import Papa from 'papaparse';
import { readSheet } from 'read-excel-file/node';
import { times } from '../support/data.js';
import { expect, until } from '../support/expect.js';
import { axeViolations, ROOT, SCRIPT, site } from '../support/pages.js';

const pages = site();
const open = (attributes = '', options) =>
  pages.open(`${SCRIPT}<knn-classifier controls ${attributes}></knn-classifier>`, options);
const button = (page, name) => page.getByRole('button', { name });
const file = (text, encoding) => ({
  name: 't.csv',
  mimeType: 'text/csv',
  buffer: Buffer.from(text, encoding),
});
const fixture = (path) => join(ROOT, 'test/fixtures', path);
const shape = (page) =>
  page
    .locator('knn-classifier')
    .evaluate(({ report }) =>
      report?.features.map((name, i) => `${name}:${report.details.types[i]}`).join(),
    );
const becomes = (page, expected) => until(async () => (await shape(page)) === expected);

async function trained(source, options) {
  const page = await open('', options);
  await page.setInputFiles('[name=training]', source);
  return page;
}

async function download(page, name) {
  const [saved] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  return saved.path();
}

const csvRows = async (page) =>
  Papa.parse(readFileSync(await download(page, 'Download CSV'), 'utf8').trimEnd()).data;

const MIXED = `id,rooms,seen,remark,label\n${times(8, (i) => [i, i % 3, `0${i + 1}/02/2024`, `note no ${i}`, 'ab'[i % 2]]).join('\n')}`;

it('shows each column with its values, type and role, and lets each be changed', async () => {
  const page = await trained(file(MIXED));
  await button(page, 'Features: 1 of 4').click();
  expect((await page.locator('.checks li').first().innerText()).replace(/\s+/g, ' ')).to.match(
    /^id .*0 · 1 · 2 · 3 Left out It holds row numbers/,
  );
  await page.getByLabel('Type of "rooms"').selectOption('category');
  await becomes(page, 'rooms:category');
  for (const expected of [
    'id:number,rooms:category',
    'rooms:category',
    'id:number,rooms:category',
  ]) {
    await page.getByRole('checkbox', { name: 'id', exact: true }).click();
    await becomes(page, expected);
  }
  await page.getByRole('checkbox', { name: 'seen' }).click();
  await button(page, 'Day first').click();
  await becomes(page, 'id:number,rooms:category,seen:date');
  expect(await axeViolations(page)).to.eql([]);
  await page.getByLabel('First row').selectOption('false');
  await page.getByText('was not opened').waitFor();
});

it('switches the sheet of a workbook at src, under a strict policy', async () => {
  const page = await open('src="/test/fixtures/formats/sheets.xlsx"', {
    headers: { 'content-security-policy': "default-src 'self'" },
  });
  await page.locator('[part=warnings]').getByText('1 other sheet').waitFor();
  await button(page, 'Features').click();
  await page.getByLabel('Sheet').selectOption('Levels');
  await becomes(page, 'x:number');
});

const STRAY = MIXED.replace('\n4,1,', '\n4,many,')
  .replace('id,', 'x,')
  .replace(/\n(\d),/g, '\n$1.5,');
for (const [name, expected] of [
  ['Count it as missing', 'x:number,rooms:number'],
  ['Make the column a category', 'x:number,rooms:category'],
  ['Leave the column out', 'x:number'],
]) {
  it(`gets past a stray word, in a file or in src, by "${name}"`, async () => {
    pages.server.routes.set('/stray.csv', { body: STRAY });
    for (const page of [await trained(file(STRAY)), await open('src="/stray.csv"')]) {
      expect(await page.getByRole('alert').innerText()).to.match(
        /"many", which is not a number\.$/,
      );
      await button(page, name).click();
      await becomes(page, expected);
      await page.getByRole('alert').waitFor({ state: 'detached' });
    }
  });
}

it('downloads signed amounts as typed, and no formula', async () => {
  const page = await trained(fixture('inputs/signed-train.csv'));
  await page.setInputFiles('[name=queries]', fixture('inputs/signed-query.csv'));
  expect((await csvRows(page)).slice(1)).to.eql([
    ['G', '-4%', '-$8.00', "'-ve", '1'],
    ["'=1+1", '7%', '$9.00', "'+ve", '1'],
  ]);
  expect((await readSheet(await download(page, 'Download .xlsx'))).slice(1)).to.eql([
    ['G', -0.04, -8, '-ve', 1],
    ['=1+1', 0.07, 9, '+ve', 1],
  ]);
});

it('downloads a blank or repeated header, odd text and labels with a decimal comma as typed', async () => {
  const page = await trained(file('x;label\n1;1,5\n9;2,50'));
  await page.setInputFiles(
    '[name=queries]',
    file(';x;memo;memo\n007;1; a<b&c\u0001_x0041_ ;"two\nlines"\n8;9;1.50;'),
  );
  const expected = [
    ['', 'x', 'memo', 'memo', 'prediction', 'confidence'],
    ['007', '1', ' a<b&c\u0001_x0041_ ', 'two\nlines', '1,5', '1'],
    ['8', '9', '1.50', '', '2,50', '1'],
  ];
  expect(await csvRows(page)).to.eql(expected);
  const sheet = await readSheet(await download(page, 'Download .xlsx'), { trim: false });
  expect(sheet).to.eql([
    [null, ...expected[0].slice(1)],
    ['007', 1, ...expected[1].slice(2, 4), 1.5, 1],
    ['8', 9, 1.5, null, 2.5, 1],
  ]);
});

it('notes the doubtful rows in the download, and can take unreadable cells for gaps', async () => {
  const page = await trained(file('sex,age,label\nmale,30,a\nfemale,60,b'));
  await page.setInputFiles('[name=queries]', file('sex,age\nmale,31\nM,59\nfemale,old\nmale,29'));
  await button(page, 'Count such cells as missing').click();
  await page.getByText('Doubtful: 2 rows').waitFor();
  expect((await csvRows(page)).map((row) => row.at(-1))).to.eql([
    'note',
    '',
    'No example has "M" in "sex", so it counts as missing.',
    'No example has "old" in "age", so it counts as missing.',
    '',
  ]);
});

it('shows the progress of a long download, which can be cancelled', async () => {
  const page = await trained(file('x,label\n1,a\n9,b'));
  await page.setInputFiles(
    '[name=queries]',
    file(`x,a,b,c,d\n${times(100_000, (i) => `${i % 10},p${i},q,r,s`).join('\n')}`),
  );
  await page.getByText('100,000 rows classified').waitFor();
  let downloads = 0;
  page.on('download', () => downloads++);
  await (
    await page.context().newCDPSession(page)
  ).send('Emulation.setCPUThrottlingRate', { rate: 8 });
  await button(page, 'Download .xlsx').click();
  await until(() => page.getByRole('progressbar').evaluate(({ value }) => value > 0));
  await button(page, 'Cancel').click();
  await page.getByRole('progressbar').waitFor({ state: 'detached' });
  expect([downloads, await page.getByRole('alert').count()]).to.eql([0, 0]);
});
