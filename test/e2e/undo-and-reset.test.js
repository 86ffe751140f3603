/** No press loses work without a question or a way back, and the controls show the model in force. */
import { createServer } from 'node:http';
import { join } from 'node:path';
import { it } from 'node:test';
import { times } from '../support/data.js';
import { expect, until } from '../support/expect.js';
import { QUICK_OPTIONS } from '../support/extent.js';
import { axeViolations, ROOT, SCRIPT, site } from '../support/pages.js';

const pages = site();
const open = (attributes, options) =>
  pages.open(`${SCRIPT}<knn-classifier ${attributes}></knn-classifier>`, options);
const button = (page, name) => page.getByRole('button', { name, exact: true });
const file = (name, text) => ({ name, mimeType: 'text/csv', buffer: Buffer.from(text) });
const read = (page, get) => page.locator('knn-classifier').evaluate(get);
const ids = (page) => read(page, async (element) => [...(await element.examples()).ids]);
const features = (page) => read(page, ({ report }) => report.features.join());
const PENGUINS = `controls src="/data/penguins.csv" label-column="species" ${QUICK_OPTIONS}`;

const LARGE = `a,b,c,d,e,kind,label\n${times(400_000, (i) => [i % 97, i % 89, i % 83, i % 79, i % 73, 'xy'[i % 2], 'pqr'[i % 3]]).join('\n')}`;
async function openLarge() {
  pages.server.routes.set('/large.csv', { body: LARGE });
  const page = await open(`controls src="/large.csv" ${QUICK_OPTIONS}`);
  await page.getByText('400,000 examples').waitFor();
  return page;
}

it('brings a removed point back by the button and by the keyboard', async () => {
  const page = await open('controls src="/data/textbook.csv"');
  await page.locator('.neighbor').waitFor();
  await button(page, 'Remove nearest').click();
  await page.getByText('5 examples').waitFor();
  await button(page, 'Undo').click();
  await page.getByText('6 examples').waitFor();
  await page.keyboard.press('Control+Shift+Z');
  await page.getByText('5 examples').waitFor();
  await page.keyboard.press('Control+z');
  await page.getByText('6 examples').waitFor();
  expect(await ids(page)).to.eql([0, 1, 2, 3, 4, 5]);
});

it('leaves Ctrl+Z to a field that is being typed in', async () => {
  const page = await open('controls src="/data/textbook.csv"');
  await button(page, 'Add your example').click();
  await page.getByLabel('Label to add').pressSequentially('z');
  await page.keyboard.press('Control+z');
  expect([await page.getByLabel('Label to add').inputValue(), (await ids(page)).length]).to.eql([
    '',
    7,
  ]);
});

it('still hears Ctrl+Z once the last point has gone, with its tools', async () => {
  const page = await open('controls');
  await read(page, (element) => element.fit([[1, 1]], ['only']));
  await page.locator('.neighbor').waitFor();
  await button(page, 'Remove nearest').click();
  await page.getByText('0 examples').waitFor();
  await page.keyboard.press('Control+z');
  await page.getByText('1 example ').waitFor();
});

it('undoes the opening of a file, back to the chosen columns', async () => {
  const page = await open(PENGUINS);
  await page.getByRole('button', { name: 'Features' }).click();
  await page.getByRole('checkbox', { name: 'island' }).uncheck();
  await until(async () => !(await features(page)).includes('island'));
  const chosen = await features(page);
  await page.setInputFiles('[name=training]', join(ROOT, 'data/wine.csv'));
  await page.getByText('178 examples').waitFor();
  await button(page, 'Undo').click();
  await page.getByText('344 examples').waitFor();
  expect(await features(page)).to.equal(chosen);
});

it('keeps the chosen features through a change of label, and for a mended file', async () => {
  const page = await open('controls');
  const table = (cell) =>
    file('t.csv', `a,b,c,kind,label\n1.5,2.5,3.5,x,p\n2.5,${cell},1.5,y,q\n0.5,1.5,1.5,y,q`);
  await page.setInputFiles('[name=training]', table(7));
  await page.getByRole('button', { name: 'Features' }).click();
  await page.getByRole('checkbox', { name: 'a', exact: true }).uncheck();
  for (const [label, expected] of [
    ['kind', 'b,c,label'],
    ['label', 'b,c,kind'],
  ]) {
    await page.getByLabel('Label column').selectOption(label);
    await until(async () => (await read(page, ({ report }) => report.label)) === label);
    expect(await features(page)).to.equal(expected);
  }
  await page.setInputFiles('[name=training]', table('seven'));
  await page.getByText('was not opened').waitFor();
  await page.setInputFiles('[name=training]', table(8));
  await until(async () => (await read(page, (element) => element.examples())).data[4] === 8);
  expect(await features(page)).to.equal('b,c,kind');
});

it('takes all of three quick unticks on a large file', async () => {
  const page = await openLarge();
  await page.getByRole('button', { name: 'Features' }).click();
  await page
    .locator('.checks')
    .evaluate((checks) => [0, 1, 2].forEach((i) => checks.querySelectorAll('input')[i].click()));
  await page.getByText('3 features').waitFor();
  expect(await features(page)).to.equal('d,e,kind');
});

it('shows the label in force after a change of it is cancelled', async () => {
  const page = await openLarge();
  // Slow enough for the Cancel button to appear on any machine.
  await (
    await page.context().newCDPSession(page)
  ).send('Emulation.setCPUThrottlingRate', { rate: 8 });
  await read(page, (element) => {
    const root = element.shadowRoot;
    new MutationObserver(() => root.querySelector('[part=progress] button')?.click()).observe(
      root,
      { childList: true, subtree: true },
    );
  });
  await page.getByLabel('Label column').selectOption('kind');
  await until(async () => (await page.getByLabel('Label column').inputValue()) === 'label');
  expect(await read(page, ({ classes }) => classes)).to.eql(['p', 'q', 'r']);
});

it('keeps a refused file apart from the model that is evaluated', async () => {
  const page = await open(PENGUINS);
  await page.setInputFiles(
    '[name=training]',
    file('t.csv', 'a,b,grade\n1.5,2,p\n2.5,x,q\n3.5,4,q'),
  );
  await page.getByText('“t.csv” was not opened').waitFor();
  await button(page, 'Evaluate').click();
  await page.locator('.figure').waitFor();
  expect(await page.getByLabel('Label column').inputValue()).to.equal('species');
  expect(await axeViolations(page)).to.eql([]);
});

it('keeps earlier predictions when a file cannot be classified, and says why beside the button', async () => {
  const page = await open(`controls src="/data/iris.csv" ${QUICK_OPTIONS}`);
  await page.setInputFiles('[name=queries]', join(ROOT, 'data/iris.csv'));
  await page.getByText('150 rows classified').waitFor();
  await page.setInputFiles('[name=queries]', join(ROOT, 'data/wine.csv'));
  await page.locator('[part=batch]').getByText('There is no column').waitFor();
  expect([
    await page.getByText('150 rows classified').count(),
    await page.getByRole('alert').count(),
  ]).to.eql([1, 1]);
});

it('discards stored examples for the file as the server has it, not as the cache does', async (test) => {
  let body = 'x,label\n1,old';
  const server = createServer((_, response) =>
    response
      .writeHead(200, { 'cache-control': 'max-age=9999', 'access-control-allow-origin': '*' })
      .end(body),
  );
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  test.after(() => server.close().closeAllConnections());
  const page = await open(`storage-key="k" src="http://127.0.0.1:${server.address().port}/t.csv"`);
  await read(page, (element) => element.fit([[5]], ['mine']));
  body = 'x,label\n1,new';
  await page.reload();
  await button(page, 'Discard them').click();
  expect(await read(page, ({ classes }) => classes)).to.eql(['mine']);
  await button(page, 'Discard').click();
  await page.locator('[part=label]').getByText('new').waitFor();
});

it('asks the browser once not to evict the store, and only when it has stored something', async () => {
  const init = () => {
    window.asked = 0;
    navigator.storage.persist = async () => ++window.asked;
  };
  const page = await open('hidden storage-key="k" src="/data/textbook.csv"', { init });
  const counts = await read(page, async (element) => {
    await element.ready;
    const before = window.asked;
    for (const label of 'ab') await element.add([0, 0], label);
    return [before, window.asked];
  });
  expect(counts).to.eql([0, 1]);
});
