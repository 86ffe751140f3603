/** Text in the element, as a user meets it. */
import { readFileSync } from 'node:fs';
import { it } from 'node:test';
import { button, csvRows, file } from '../support/controls.js';
import { times } from '../support/data.js';
import { expect, until } from '../support/expect.js';
import { axeViolations, ROOT, SCRIPT, site } from '../support/pages.js';
import { asCsv, interactingTable, madeUpWords, topicTexts } from '../support/synthetic.js';
import { PHONE } from '../support/touch.js';

const pages = site();
const TICKETS = readFileSync(`${ROOT}/data/tickets.csv`);
const HOSTILE = '<img src=x onerror=alert(1)> broken kettle';

async function show(body, attributes = '', { script = '', ...options } = {}) {
  pages.server.routes.set('/table.csv', { body });
  const page = await pages.open(
    `<meta name="viewport" content="width=device-width">${SCRIPT}<knn-classifier src="/table.csv" ${attributes}></knn-classifier><script type="module">${script}</script>`,
    options,
  );
  await page.locator('[part=neighbors] tbody tr').first().waitFor();
  return page;
}

const onElement = (page, use, argument) => page.locator('knn-classifier').evaluate(use, argument);
const predicts = (page, label) =>
  page.locator('[aria-busy=false] [part=label]', { hasText: label }).waitFor();
const nearest = (page) => page.locator('[part=neighbors] tbody .words').first();

it('classifies as you type, and shows whole texts with the shared words marked', async () => {
  const page = await show(TICKETS, 'controls storage-key="tickets"', PHONE);
  const box = page.getByRole('textbox', { name: 'message' });
  await box.fill('');
  await page.getByText('Type a text to see').waitFor();
  await box.pressSequentially('Reset my PASSWORD please');
  await predicts(page, 'account');
  await until(async () =>
    (await page.locator('tbody mark').allTextContents()).includes('password'),
  );
  for (const word of await page.locator('tbody mark').allTextContents()) {
    expect(word).to.match(/^(reset|my|password|please)$/i);
  }
  const cell = await nearest(page).boundingBox();
  expect(cell.x + cell.width).to.be.at.most(PHONE.viewport.width);
  expect(String(TICKETS)).to.include(`\n${(await nearest(page).innerText()).trim()},`);

  await onElement(page, (element, text) => element.add(text, 'repairs'), HOSTILE);
  await page.reload();
  await box.fill(HOSTILE);
  await until(async () => (await nearest(page).innerText()).trim() === HOSTILE);
  expect([await page.locator('img').count(), await axeViolations(page)]).to.eql([0, []]);
});

it('downloads the predictions for a file of texts, with formulas as text', async () => {
  const page = await show(TICKETS, 'controls');
  await page
    .locator('input[name=queries]')
    .setInputFiles(file('message\nWhere is my parcel now?\n"=1+1 invoice, please"\nxqzv'));
  const [header, first, second, third] = await csvRows(page);
  expect(header).to.eql(['message', 'prediction', 'confidence', 'note']);
  expect([first[1], second[0], second[1]]).to.eql(['delivery', "'=1+1 invoice, please", 'billing']);
  expect(third[3]).to.include('hardly any of the words');
});

it('gives each feature its part of the distance under an embedding', async () => {
  const rows = interactingTable(1, 300);
  const page = await show(asCsv(rows), 'k="1" scale="embedding"');
  await onElement(page, (element, row) => element.classify(row), {
    ...rows[0],
    b: rows[0].b + 0.001,
  });
  await page.locator('[part=neighbors] tbody').getByText('b 100%').waitFor();
  expect(await page.locator('figcaption').innerText()).not.to.include('dashed');
});

it('shades the map and adds an example beside a text', async () => {
  const [texts, labels] = topicTexts(1, 24, 2);
  const rows = texts.map((memo, i) => ({ memo, amount: i % 7, label: labels[i] }));
  const page = await show(asCsv(rows), 'controls k="1" scale="minmax"');
  await page.getByRole('textbox', { name: 'memo' }).fill('something new');
  await page.getByLabel('Label to add').fill('other');
  await button(page, 'Add your example').click();
  await predicts(page, 'other');
  await page.getByRole('spinbutton', { name: 'amount' }).fill('2.5');
  await page.locator('[part=neighbors] tbody').getByText('amount 100%').waitFor();
  await until(() =>
    page
      .locator('.plot-area canvas')
      .first()
      .evaluate(({ width }) => width > 1),
  );
  await button(page, 'Undo').click();
  await predicts(page, 'topic');
});

it('warns of a column that is left out although it would help, and takes it in on a press', async () => {
  const surnames = madeUpWords(1, 90).map((word) => word[0].toUpperCase() + word.slice(1));
  const table = (title) =>
    asCsv(
      times(90, (i) => ({
        name: `${title(i)} ${surnames[i]}`,
        age: 20 + (i % 5),
        label: 'fm'[i % 2],
      })),
    );
  const page = await show(
    table((i) => ['Madam', 'Sir'][i % 2]),
    'controls',
  );
  await page.getByText('"name" is left out, but').waitFor();
  await button(page, 'Use the column').click();
  await page.getByRole('textbox', { name: 'name' }).fill('Madam Nobody');
  await predicts(page, 'f');
  expect(await page.getByText('is left out, but').count()).to.equal(0);
});

it('uses an embedder that a script sets, and stores its vectors', async () => {
  const script = `
    window.embedded = [];
    document.querySelector('knn-classifier').embedder = {
      id: 'lengths',
      embed: (texts) => (embedded.push(...texts), texts.map(({ length }) => [length])),
    };`;
  const page = await show(
    'text,label\nso it is,short\nthis one is a good deal longer,long',
    'storage-key="vectors"',
    { script },
  );
  await page.getByRole('textbox').fill('x'.repeat(25));
  await predicts(page, 'long');
  await onElement(page, (element) => element.add('a middling one', 'middling'));
  await page.reload();
  await page.getByRole('textbox').fill('x'.repeat(15));
  await predicts(page, 'middling');
  expect(await page.evaluate(() => window.embedded)).to.eql(['x'.repeat(15)]);
});
