/** The extension as it is shipped, loaded unpacked, with its button pressed through DevTools. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, before, it } from 'node:test';
import { chromium } from 'playwright-core';
import { CHROME_FLAGS, findChrome, NO_ADAPTER_FLAGS } from '../../scripts/browsers.js';
import { serve } from '../../scripts/static-server.js';
import { expect, until } from '../support/expect.js';
import { ROOT } from '../support/pages.js';
import { priceTable } from '../support/synthetic.js';
import { strFromU8, unzipSync } from 'fflate';

const EXTENSION = join(ROOT, 'build/extension');
const HOSTILE = '<img src=x onerror=alert(1)>';
const PAGE = `<!doctype html><title>Orchard</title>
<table role="presentation"><tr><td>Menu<td>Search<tr><td>Home<td>About</table>
<h2>Visitors</h2><table><tr><th>Day<th>Count<tr><td>Mon<td>4<tr><td>Tue<td>9</table>
<table id="fruit"><caption>Fruit</caption>
  <tr><th colspan="2">Size<th rowspan="2">Kind
  <tr><th>width<th>mass<sup><a href="#note">[1]</a></sup>
  <tr><td>2<td>10<td rowspan="2">cherry<tr><td>2.2<td>12*
  <tr><td colspan="3">Picked later
  <tr><th>width<th>mass<th>Kind
  <tr><td>20<td>1,900<td>${HOSTILE.replace('<', '&lt;')}<tr><td>22<td>2,100[a]<td>${HOSTILE.replace('<', '&lt;')}
  <tr id="small"><td>2.1<td>11<td>
  <tr id="large"><td>21<td>2,000.5
</table>`;

let server, context, devtools, id;
const requests = [];

before(async () => {
  server = await serve(ROOT);
  server.routes.set('/orchard.html', { body: PAGE });
  context = await chromium.launchPersistentContext('', {
    executablePath: await findChrome(),
    ignoreDefaultArgs: ['--disable-extensions'],
    args: [...CHROME_FLAGS, ...NO_ADAPTER_FLAGS, '--enable-unsafe-extension-debugging'],
  });
  context.on('request', (request) => requests.push(request.url()));
  devtools = await context.browser().newBrowserCDPSession();
  ({ id } = await devtools.send('Extensions.loadUnpacked', { path: EXTENSION }));
});

// A panel that is left open goes on scoring its table. The first tab keeps the browser open.
afterEach(() =>
  Promise.all(
    context
      .pages()
      .slice(1)
      .map((page) => page.close()),
  ),
);

after(async () => {
  await context.close();
  server.close();
});

const targets = async (filter) =>
  (await devtools.send('Target.getTargets', { filter })).targetInfos;

/** Playwright cannot drive a side panel, so the panel's own address is opened in a tab as well. */
async function openPanel(url, init) {
  const panel = await context.newPage();
  if (init) await panel.addInitScript(init);
  await panel.goto(url);
  return panel;
}

it('is a zip for the store, with icons, languages, three permissions and no host', () => {
  const files = unzipSync(readFileSync(`${EXTENSION}.zip`));
  const json = (name) => JSON.parse(strFromU8(files[name]));
  const manifest = json('manifest.json');
  expect(manifest.permissions).to.eql(['activeTab', 'scripting', 'sidePanel']);
  expect(manifest).not.to.have.any.keys('host_permissions', 'content_scripts');
  expect(manifest.version).to.equal(JSON.parse(readFileSync(join(ROOT, 'package.json'))).version);
  expect(
    Object.values(manifest.icons).map((name) => Buffer.from(files[name]).readUInt32BE(16)),
  ).to.eql([16, 32, 48, 128]);
  for (const language of ['en', 'zh_CN']) {
    expect(json(`_locales/${language}/messages.json`).description.message).to.have.length.within(
      10,
      132,
    );
  }
  expect(files).to.include.keys('panel.html', 'content.js', 'background.js', 'licenses.md');
});

/** Opens a page, presses the extension's button there, and gives the page and the panel. */
async function openWithPanel(path, init) {
  const page = await context.newPage();
  await page.goto(`${server.origin}${path}`);
  const worker = await until(() => context.serviceWorkers()[0]);
  await until(() => worker.evaluate(() => globalThis.chrome.action?.onClicked.hasListeners()));
  const panels = () =>
    worker.evaluate(async () =>
      (await globalThis.chrome.runtime.getContexts({ contextTypes: ['SIDE_PANEL'] })).flatMap(
        (each) => each.documentUrl || [],
      ),
    );
  const earlier = await panels();
  const tab = (await targets([{ type: 'tab' }])).find(({ url }) => url.endsWith(path));
  await devtools.send('Extensions.triggerAction', { id, targetId: tab.targetId });
  const url = await until(async () => (await panels()).find((each) => !earlier.includes(each)));
  return { page, panel: await openPanel(url, init) };
}

const outlined = (page) =>
  page
    .locator('table')
    .evaluateAll((tables) =>
      tables.filter((each) => getComputedStyle(each).outlineStyle === 'solid').map(({ id }) => id),
    );

it('opens a side panel, predicts the empty labels into the page, and takes them out again', async () => {
  const { page, panel } = await openWithPanel('/orchard.html');
  const original = await page.locator('#fruit').innerHTML();
  await panel.getByText('Rows with a label: 2').waitFor();
  expect(await panel.locator('#table option').allInnerTexts()).to.eql([
    '1. Visitors (2 × 2)',
    '2. Fruit (6 × 3)',
  ]);
  await panel.locator('#table').selectOption({ index: 1 });
  await panel.getByText('Rows with a label: 4. Rows without: 2.').waitFor();
  expect(await panel.locator('#label option').allInnerTexts()).to.eql([
    'Size width',
    'Size mass',
    'Kind',
  ]);
  await panel.locator('[part=columns]').waitFor();
  await panel.getByText(/Estimated accuracy: \d+%/).waitFor();
  expect([
    await panel.locator('#preview strong').allInnerTexts(),
    await page.locator('mark').count(),
  ]).to.eql([['cherry', HOSTILE], 0]);
  expect(await outlined(page)).to.eql(['fruit']);

  await panel.getByRole('button', { name: 'Show predictions' }).click();
  await page.locator('#large mark').waitFor();
  expect(
    await page.locator('#small td:nth-child(3), #large td:nth-child(3)').allInnerTexts(),
  ).to.eql(['cherry (predicted, 100%)', `${HOSTILE} (predicted, 100%)`]);
  expect([
    await page.locator('img').count(),
    await page.getByText('Estimated accuracy').count(),
  ]).to.eql([0, 1]);

  await panel.getByRole('button', { name: 'Remove them' }).click();
  await panel.getByText('are removed').waitFor();
  expect(await page.locator('#fruit').innerHTML()).to.equal(original);

  await page.locator('#small').evaluate((row) => row.remove());
  await panel.getByRole('button', { name: 'Show predictions' }).click();
  await panel.getByText('The table has changed').waitFor();
  expect(
    requests.filter(
      (url) =>
        !url.startsWith(`chrome-extension://${id}/`) && !/\/(orchard.html|favicon.ico)$/.test(url),
    ),
  ).to.eql([]);
});

it("fills in an encyclopedia's table inside a frame, with a stray word as a gap", async () => {
  const table = readFileSync(join(ROOT, 'test/fixtures/inputs/html-encyclopedia.html'), 'utf8');
  server.routes.set('/inner.html', { body: `<!doctype html>${table.replace('Unknown', 'Long')}` });
  server.routes.set('/outer.html', { body: '<!doctype html><iframe src="/inner.html"></iframe>' });
  const { page, panel } = await openWithPanel('/outer.html');
  await panel.getByText('"Long" could not be read, and counts as a gap').waitFor();
  await panel.getByText('Rows with a label: 6. Rows without: 2.').waitFor();
  expect(await panel.locator('main').innerText()).not.to.include('list it under');
  await panel.getByRole('button', { name: 'Show predictions' }).click();
  const marks = page.frameLocator('iframe').locator('mark');
  await marks.first().waitFor();
  expect((await marks.allInnerTexts()).map((text) => text.split(' ')[0])).to.eql(['Rodent', 'Cat']);
});

const FRUIT = `<tr><th>width<th>mass<th>kind
  <tr><td>2<td>10<td>cherry<tr><td>2.2<td>12<td>cherry<tr><td>2.4<td>11<td>cherry
  <tr><td>20<td>900<td>melon<tr><td>22<td>950<td>melon<tr><td>21<td>930<td>melon`;

it('marks a row with an irregular cell as doubtful, and ties the notes of a merged cell to their rows', async () => {
  server.routes.set('/merged.html', {
    body: `<!doctype html><meta charset="utf-8"><table>${FRUIT}<tr><td>2.1<td>11<td rowspan="2"><tr><td>20–25<td>940<tr><td>big<td>920<td></table>`,
  });
  const { page, panel } = await openWithPanel('/merged.html');
  await panel.getByRole('button', { name: 'Show predictions' }).click();
  await page.locator('mark').first().waitFor();
  const [first, second, third] = await page.locator('mark').allInnerTexts();
  expect(first).to.equal('Row 7 (2.1): cherry (predicted, 100%)');
  expect(second).to.match(/^Row 8 \(20–25\): melon/);
  expect(third).to.match(/^melon .*doubtful/);
  expect(await page.locator('mark').last().getAttribute('title')).to.include('"big"');
});

it('fills in a table of texts', async () => {
  const rows = [
    'CORNER CAFE #12<td>food',
    'FUEL STOP #4<td>car',
    'THE OLD BAKERY #9<td>food',
    'CITY PARKING #31<td>car',
    'CORNER CAFE #77<td>food',
    'FUEL STOP #5<td>car',
    'Old Bakery #4<td>',
    'PARKING #12<td>',
  ];
  server.routes.set('/payees.html', {
    body: `<!doctype html><table><tr><th>payee<th>budget<tr><td>${rows.join('<tr><td>')}</table>`,
  });
  const { page, panel } = await openWithPanel('/payees.html');
  await panel.getByRole('button', { name: 'Show predictions' }).click();
  await page.locator('mark').first().waitFor();
  const marks = await page.locator('mark').allInnerTexts();
  expect(marks.map((text) => text.split(' ')[0])).to.eql(['food', 'car']);
});

it('keeps to the chosen table when it is sorted and read again, and to its model when a file is dropped', async () => {
  server.routes.set('/sorted.html', {
    body: `<!doctype html><table>${FRUIT}</table><table id="second">${FRUIT}<tr id="open"><td>21<td>910<td></table>`,
  });
  const { page, panel } = await openWithPanel('/sorted.html');
  await panel.getByText('Rows without: 0').waitFor();
  await panel.locator('#table').selectOption({ index: 1 });
  await panel.locator('#preview').getByText('Row 7').waitFor();
  await page.locator('#open').evaluate((row) => row.parentNode.rows[0].after(row));
  await panel.getByRole('button', { name: 'Read the page again' }).click();
  await panel.locator('#preview').getByText('Row 1').waitFor();
  const dataTransfer = await panel.evaluateHandle(() => {
    const files = new DataTransfer();
    files.items.add(new File(['width,mass,kind\n21,910,stone\n2,1,sand\n3,3,'], 'other.csv'));
    return files;
  });
  await panel.locator('knn-classifier').dispatchEvent('drop', { dataTransfer });
  await panel.getByRole('button', { name: 'Show predictions' }).click();
  expect([await page.locator('#open mark').innerText(), await outlined(page)]).to.eql([
    'melon (predicted, 100%)',
    ['second'],
  ]);
  expect(
    await panel.locator('knn-classifier').evaluate(async (each) => (await each.examples()).labels),
  ).not.to.include('stone');
  await panel.close();
  await until(async () => (await outlined(page)).length === 0);
});

it('takes a pasted range, in the language of the browser, and gives its label column back', async () => {
  const panel = await openPanel(`chrome-extension://${id}/panel.html?tab=1`, () => {
    Object.defineProperty(navigator, 'language', { value: 'zh-CN' });
    navigator.clipboard.writeText = async (text) => (window.copied = text);
  });
  await panel.getByText('无法读取此页面').waitFor();
  await panel.locator('#paste').evaluate((field) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData(
      'text/plain',
      '宽\t类\r\n2.5\t甲\r\n2.2\t\r\n2.1\t甲\r\n20.5\t=乙\r\n21.5\t\r\n22.5\t=乙\r\n90.5\t＝丙\r\n',
    );
    field.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  });
  await panel.getByRole('button', { name: '复制标签列' }).click();
  expect(await until(() => panel.evaluate(() => window.copied))).to.equal(
    "甲\n甲\n甲\n'=乙\n'=乙\n'=乙\n'＝丙",
  );
  expect(await panel.locator('main').innerText()).not.to.match(/[a-z]{2,} [a-z]{2,}/i);
});

it('says so when it may not read the page', async () => {
  const panel = await openPanel(`chrome-extension://${id}/panel.html?tab=1`);
  expect(await panel.getByText('cannot be read').innerText()).to.include('button again');
});

it('writes values into the empty cells of a measurement', async () => {
  const rows = [...priceTable(1, 60), { area: 100, distance: 5, price: '' }];
  const lines = [Object.keys(rows[0]), ...rows.map(Object.values)].map(
    (cells) => `<tr><td>${cells.join('<td>')}`,
  );
  server.routes.set('/flats.html', { body: `<!doctype html><table>${lines.join('')}</table>` });
  const { page, panel } = await openWithPanel('/flats.html');
  await panel.getByText('Rows with a label: 60. Rows without: 1.').waitFor();
  await panel.getByRole('button', { name: 'Show predictions' }).click();
  expect(parseFloat(await page.locator('mark').innerText())).to.be.closeTo(300_000, 20_000);
});

const tableOf = (rows) =>
  `<!doctype html><meta charset="utf-8"><table>${rows.map((cells) => `<tr><td>${cells.join('<td>')}`).join('')}</table>`;

async function openShown(path, body) {
  server.routes.set(path, { body });
  const { page, panel } = await openWithPanel(path);
  await panel.getByRole('button', { name: 'Show predictions' }).click();
  await page.locator('mark').first().waitFor();
  const configure = (options) =>
    panel.locator('knn-classifier').evaluate((each, given) => each.configure(given), options);
  /** Waits until the marks are these, up to their brackets. */
  const marksBecome = (...texts) =>
    until(async () => {
      const marks = await page.locator('mark').allInnerTexts();
      return marks.map((text) => text.split(' (predicted')[0]).join('|') === texts.join('|');
    });
  return { page, panel, configure, marksBecome };
}

it("writes amounts in their column's unit, and rewrites them when k or the label changes", async () => {
  const { page, panel, configure, marksBecome } = await openShown(
    '/rodents.html',
    tableOf([
      ['length', 'year', 'mass', 'Notes'],
      [10, 1995, '130 g', ''],
      [13, 1997, '290 g', 'Seen once'],
      [50, 1961, '2.5 kg', ''],
      [60, 1950, '4.1 kg', ''],
      [70, 1942, '7.3 kg', ''],
      [80, 1933, '9.6 kg', ''],
      [11, '?', 'TBD', ''],
    ]),
  );
  expect(await panel.locator('#label').inputValue()).to.equal('mass');
  await panel.locator('[part=columns]').getByRole('checkbox', { name: 'year' }).uncheck();
  await configure({ k: 2, weights: 'uniform' });
  await marksBecome('210 g');
  expect(await page.locator('mark').innerText()).to.include('130 g to 290 g');
  await panel.getByText(/error: [\d.]+ k?g on average/).waitFor();
  await configure({ k: 1 });
  await marksBecome('130 g');

  await panel.locator('#label').selectOption('year');
  await page.locator('td:nth-child(2) mark').waitFor();
  await panel.locator('[part=columns]').getByRole('checkbox', { name: 'mass' }).uncheck();
  await configure({ k: 1 });
  await marksBecome('1995');

  await panel.locator('#label').selectOption('length');
  await panel.getByText('Rows with a label: 7.').waitFor();
  await marksBecome();
  expect(await page.getByText('Estimated').count()).to.equal(0);
});

it('rewrites the marks when a column is left out, and removes them with another table', async () => {
  const { panel, configure, marksBecome } = await openShown(
    '/columns.html',
    `<!doctype html><table>${FRUIT}<tr><td>2<td>930<td>TBD</table><table>${FRUIT}<tr><td>2<td>9<td></table>`,
  );
  await configure({ k: 1 });
  const column = (name) => panel.locator('[part=columns]').getByRole('checkbox', { name });
  await column('mass').uncheck();
  await marksBecome('cherry');
  await column('mass').check();
  await column('width').uncheck();
  await marksBecome('melon');
  await panel.locator('#table').selectOption({ index: 1 });
  await marksBecome();
});

it('keeps marks in their rows when merged cells are split and sorted, and removes their copies', async () => {
  const { page, panel, marksBecome } = await openShown(
    '/split.html',
    `<!doctype html><table>${FRUIT}<tr id="a"><td>2.1<td>11<td rowspan="2"><tr id="b"><td>21<td>940</table>`,
  );
  await page.evaluate(() => {
    const [a, b] = document.querySelectorAll('#a, #b');
    a.cells[2].rowSpan = 1;
    b.append(a.cells[2].cloneNode(true));
    a.parentNode.rows[0].after(b);
  });
  await marksBecome('melon', 'cherry');
  expect(await page.locator('#b mark').innerText()).to.match(/^melon/);
  await page.evaluate(() => (document.body.innerHTML += ''));
  await panel.getByRole('button', { name: 'Remove them' }).click();
  await panel.getByText('are removed').waitFor();
  expect(await page.locator('mark, p').count()).to.equal(0);
});

it('removes the marks when the page changes a value', async () => {
  const { page, panel } = await openShown(
    '/live.html',
    `<!doctype html><table>${FRUIT}<tr><td id="width">2.1<td>11<td></table>`,
  );
  await page.locator('#width').evaluate((cell) => (cell.textContent = '21'));
  await panel.getByText('The table has changed').waitFor();
  expect(await page.locator('mark, p').count()).to.equal(0);
});

it('finds the row among titles, headings and totals, and predicts none of those', async () => {
  const { page, marksBecome } = await openShown(
    '/sections.html',
    `<!doctype html><table><tr><td>Harvest<td><td>${FRUIT.replaceAll('<th>', '<td>')}
      <tr><td colspan="2">Picked later<td><tr><td>width<td>mass<td>kind
      <tr><td colspan="2">No data<td>TBD<tr id="open"><td>21<td>940<td>Unknown</table>`,
  );
  await marksBecome('melon');
  await page.locator('#open td:nth-child(3) mark').waitFor();
});

it('finds the cell in a table with a margin, a line of units, a total and working beside it', async () => {
  const { page, marksBecome, configure } = await openShown(
    '/working.html',
    tableOf([
      ['', 'country', 'area', 'output', '', ''],
      ['', '', 'km²', 'EUR', '', ''],
      ['', 'World', 210, '2,100', '', ''],
      ['', 'Avalon', 60, '600.5', '', 'checked'],
      ['', 'Borland', 50, '499.5', '', ''],
      ['', 'Gondal', 41, '?', '', ''],
      ['', 'Cathay', 40, 400, '', ''],
      ['', 'Dorne', 30, 300, '', ''],
      ['', 'Elbonia', 20, 200, '', ''],
      ['', 'Freedonia', 10, 100, '', ''],
    ]),
  );
  await configure({ k: 1 });
  await marksBecome('400');
  await page.locator('tr:nth-child(6) td:nth-child(4) mark').waitFor();
});
