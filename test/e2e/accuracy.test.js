/** What the element chooses, what it says of that, and regression, as a user meets them. */
import { readFileSync } from 'node:fs';
import { it } from 'node:test';
import { KnnClassifier } from 'knn-classifier/core';
import { NO_ADAPTER_FLAGS } from '../../scripts/browsers.js';
import { expect, until } from '../support/expect.js';
import { QUICK_OPTIONS } from '../support/extent.js';
import { axeViolations, SCRIPT, site } from '../support/pages.js';
import { asCsv, mixedTable, priceTable } from '../support/synthetic.js';
import { input } from '../support/tables.js';

const pages = site(NO_ADAPTER_FLAGS);

function show(body, attributes = 'controls', options = {}) {
  pages.server.routes.set('/table.csv', { body });
  return pages.open(
    `${SCRIPT}<knn-classifier src="/table.csv" ${attributes}></knn-classifier>`,
    options,
  );
}

const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const onElement = (page, use, argument) => page.locator('knn-classifier').evaluate(use, argument);
const textOf = (page, part) => page.locator(`[part=${part}]`).innerText();

it('says what it chose, shows what matters, and saves the bytes that Node saves', async () => {
  const table = asCsv(mixedTable(1, 300));
  const page = await show(table, '');
  await page.getByText('On held-out examples').waitFor();
  expect(await textOf(page, 'choice')).to.match(/k = \d+ and (a )?learned .*% right \(±\s/);
  await page.locator('[part~=weights]').waitFor();
  const names = await page.locator('[part~=weights] .labelled').allInnerTexts();
  expect(names.slice(0, 2)).to.have.members(['signal', 'kind']);
  const knn = new KnnClassifier();
  await knn.fitTable(table);
  expect(await onElement(page, async (element) => [...(await element.save())])).to.eql([
    ...(await knn.save()),
  ]);
});

it('warns of a column that decides the distance, and of a model at the baseline', async () => {
  const page = await show(asCsv(mixedTable(1, 300)), 'k="1" scale="none"');
  await page.getByText('commonest class').waitFor();
  const warnings = await textOf(page, 'warnings');
  expect(warnings).to.include('“loud” makes up').and.include('commonest class');
  await onElement(page, (element) => element.removeAttribute('scale'));
  await page.locator('[part=warnings]').waitFor({ state: 'detached' });
});

it('answers with plain options when choosing is cancelled, and chooses when asked again', async () => {
  pages.server.routes.set('/table.csv', { body: asCsv(mixedTable(1, 3000)) });
  const page = await pages.open(SCRIPT);
  const session = await page.context().newCDPSession(page);
  await session.send('Emulation.setCPUThrottlingRate', { rate: 10 });
  await page.evaluate(() => {
    document.querySelector('main').innerHTML += '<knn-classifier src="/table.csv" controls>';
  });
  await page.getByText('Choosing k').waitFor();
  await press(page, 'Cancel');
  await session.send('Emulation.setCPUThrottlingRate', { rate: 1 });
  expect(await textOf(page, 'choice')).to.include('cancelled, so it uses k = 5 and standard');
  await onElement(page, (element) => element.configure({ k: 'auto', scale: 'auto' }));
  await page.getByText(/and (a )?learned/).waitFor();
});

it('corrects a mislabelled row from the mistakes, in one step that lasts through a reload', async () => {
  const table = mixedTable(2, 120);
  const id = table.findIndex(({ signal }) => signal > 1.8);
  table[id].label = 'no';
  const page = await show(asCsv(table), 'controls storage-key="mended"');
  const state = () =>
    onElement(page, async (element) => {
      const { ids, labels } = await element.examples();
      const yes = labels.filter((label) => label === 'yes').length;
      return { size: ids.length, last: ids.at(-1), yes, described: await element.describe() };
    });
  await press(page, 'Evaluate');
  const before = await state();
  // The header is row 1.
  await press(page, `Row ${id + 2}`);
  await page.getByText(`Row ${id + 2} is labelled “no”`).waitFor();
  expect(await page.getByRole('spinbutton', { name: 'signal' }).inputValue()).to.equal(
    String(table[id].signal),
  );
  await press(page, 'Label it “yes”');
  const after = await state();
  expect(after).to.include({ size: 120, last: 119, yes: before.yes + 1 });
  for (const [direction, expected] of [
    ['undo', before],
    ['redo', after],
  ]) {
    const steps = await onElement(
      page,
      async (element, name) => [await element[name](), await element[name]()],
      direction,
    );
    expect([steps, await state()]).to.eql([[true, false], expected]);
  }
  await page.reload();
  await page.locator('[part=label]').waitFor();
  expect(await state()).to.eql(after);
});

it('keeps corrected labels when a column is then left out', async () => {
  const table = mixedTable(2, 60);
  const page = await show(asCsv(table), `controls ${QUICK_OPTIONS}`);
  await onElement(page, (element) => element.relabel([3, 4], 'maybe'));
  await press(page, 'Features: 4 of 4');
  await page.getByRole('checkbox', { name: 'loud' }).click();
  await page.getByRole('button', { name: 'Features: 3 of 4' }).waitFor();
  const { labels } = await onElement(page, (element) => element.examples());
  expect(labels).to.eql(table.map(({ label }, i) => (i === 3 || i === 4 ? 'maybe' : label)));
});

it("keeps a person's rows together, and shows the baseline", async () => {
  const page = await show(
    input('repeated-subjects.csv'),
    'controls features="a,b,c" k="1" scale="none"',
  );
  await press(page, 'Evaluate');
  await page.locator('.figure', { hasText: '100' }).waitFor();
  await page
    .getByLabel('Do several rows come from one')
    .selectOption({ label: 'Yes, by “person”' });
  // The score goes once the table has been fitted again.
  await page.locator('.figure').waitFor({ state: 'detached' });
  await press(page, 'Evaluate');
  expect(parseFloat(await page.locator('.figure').innerText())).to.be.below(60);
  expect(await textOf(page, 'evaluation')).to.match(/commonest class\s+\d.*with its group/s);
});

it('tunes for a rare class', async () => {
  const page = await show(input('imbalanced-classes.csv'), `controls ${QUICK_OPTIONS}`);
  await page.getByLabel('Tune for').selectOption({ label: 'Balanced accuracy' });
  await press(page, 'Tune');
  await press(page, 'Use the best');
  const { balancedAccuracy } = await onElement(page, (element) => element.evaluate());
  expect(balancedAccuracy).to.be.at.least(0.68);
});

it('predicts a price, scores it, and writes it into a file', async () => {
  const page = await show(asCsv(priceTable(1, 200)), `controls ${QUICK_OPTIONS}`, {
    viewport: { width: 360, height: 700 },
  });
  await page.getByRole('spinbutton', { name: 'area' }).fill('60');
  await until(
    async () => Math.abs((await textOf(page, 'label')).replace(',', '') - 180_000) < 15_000,
  );
  expect(await textOf(page, 'prediction')).to.match(/[\d,]+ to [\d,]+/);
  await press(page, 'Evaluate');
  expect(Number(await page.locator('.figure').innerText())).to.be.within(0.97, 1);

  await page.locator('[part=batch] input[type=file]').setInputFiles({
    name: 'flats.csv',
    mimeType: 'text/csv',
    buffer: Buffer.from('distance,area\n100,120'),
  });
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: /CSV/ }).click(),
  ]);
  const [header, row] = readFileSync(await download.path(), 'utf8')
    .trim()
    .split(/\r?\n/);
  const [, , value, low, high] = row.split(',').map(Number);
  expect(header).to.equal('distance,area,prediction,low,high');
  expect(value).to.be.within(low, high).and.closeTo(360_000, 15_000);
  expect(await axeViolations(page)).to.eql([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).to.be.at.most(360);

  await page.getByLabel('Task').selectOption({ index: 1 });
  await page
    .getByText(QUICK_OPTIONS ? 'of the vote' : 'likely to be right')
    .first()
    .waitFor();
});
