/** The extension as it is shipped, loaded unpacked, with its button pressed through DevTools. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, it } from 'node:test';
import { chromium } from 'playwright-core';
import { CHROME_FLAGS, findChrome, NO_ADAPTER_FLAGS } from '../../scripts/browsers.js';
import { serve } from '../../scripts/static-server.js';
import { expect, until } from '../support/expect.js';
import { ROOT } from '../support/pages.js';
import { priceTable } from '../support/synthetic.js';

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

after(async () => {
  await context.close();
  server.close();
});

const targets = async (filter) =>
  (await devtools.send('Target.getTargets', { filter })).targetInfos;

/** Playwright cannot drive a side panel, so the panel's own address is opened in a tab as well. */
async function openPanel(url) {
  const panel = await context.newPage();
  await panel.goto(url);
  return panel;
}

it('asks for three permissions and no host', () => {
  const manifest = JSON.parse(readFileSync(join(EXTENSION, 'manifest.json')));
  expect(manifest.permissions).to.eql(['activeTab', 'scripting', 'sidePanel']);
  expect(manifest).not.to.have.any.keys('host_permissions', 'content_scripts');
});

/** Opens a page, presses the extension's button there, and gives the page and the panel. */
async function openWithPanel(path) {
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
  return { page, panel: await openPanel(url) };
}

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
  await panel.locator('[part=evaluation]').waitFor();

  await panel.getByRole('button', { name: 'Show predictions' }).click();
  await page.locator('#large mark').waitFor();
  expect(
    await page.locator('#small td:nth-child(3), #large td:nth-child(3)').allInnerTexts(),
  ).to.eql(['cherry (predicted, 100%)', `${HOSTILE} (predicted, 100%)`]);
  expect(await page.locator('img').count()).to.equal(0);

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

it("fills in an encyclopedia's table inside a frame, once a stray word is mended by a button", async () => {
  const table = readFileSync(join(ROOT, 'test/fixtures/inputs/html-encyclopedia.html'), 'utf8');
  server.routes.set('/inner.html', { body: `<!doctype html>${table.replace('Unknown', 'Long')}` });
  server.routes.set('/outer.html', { body: '<!doctype html><iframe src="/inner.html"></iframe>' });
  const { page, panel } = await openWithPanel('/outer.html');
  await panel.getByRole('button', { name: 'Count it as missing' }).click();
  await panel.getByText('Rows with a label: 6. Rows without: 2.').waitFor();
  expect(await panel.locator('main').innerText()).not.to.include('list it under');
  await panel.getByRole('button', { name: 'Show predictions' }).click();
  const marks = page.frameLocator('iframe').locator('mark');
  await marks.first().waitFor();
  expect((await marks.allInnerTexts()).map((text) => text.split(' ')[0])).to.eql(['Rodent', 'Cat']);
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
