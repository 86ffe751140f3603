/** Every score and sentence on screen is true of the model in force. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { it } from 'node:test';
import { NO_ADAPTER_FLAGS } from '../../scripts/browsers.js';
import { generator, times } from '../support/data.js';
import { expect, until } from '../support/expect.js';
import { ROOT, SCRIPT, site } from '../support/pages.js';
import { asCsv, mixedTable } from '../support/synthetic.js';
import { input } from '../support/tables.js';

const pages = site(NO_ADAPTER_FLAGS);

function show(body, attributes = '') {
  pages.server.routes.set('/table.csv', { body });
  return pages.open(`${SCRIPT}<knn-classifier src="/table.csv" ${attributes}></knn-classifier>`);
}

const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const onElement = (page, use, argument) => page.locator('knn-classifier').evaluate(use, argument);
/** The percentage in the first text that matches. */
const percentIn = async (page, pattern) =>
  Number(pattern.exec(await page.getByText(pattern).first().innerText())[1]);

it('promises in Tune what Evaluate then shows', async () => {
  const page = await show(input('tune-25-rows.csv'), 'controls');
  await press(page, 'Tune');
  await page.getByRole('button', { name: 'Use the best' }).waitFor();
  const promised = /[\d.]+%/.exec(await page.locator('[part=tuning] [aria-live]').innerText());
  await press(page, 'Use the best');
  await press(page, 'Evaluate');
  expect(parseFloat(await page.locator('.figure').innerText())).to.equal(parseFloat(promised[0]));
});

it('gives the score of the examples as they are after contrary ones are added', async () => {
  const page = await show(readFileSync(join(ROOT, 'data/textbook.csv')));
  await page
    .getByText(/% right/)
    .first()
    .waitFor();
  const { accuracy } = await onElement(page, async (element) => {
    const { data, labels } = await element.examples();
    const rows = labels.map((_, i) => [data[2 * i] + 0.1, data[2 * i + 1]]);
    await element.add(
      rows,
      labels.map((label) => 1 - label),
    );
    return element.evaluate();
  });
  expect(accuracy).to.be.below(0.6);
  await page.getByText('not clearly better').waitFor();
  const shown = await page.getByText(/% right/).allInnerTexts();
  expect(shown.map((text) => Number(/([\d.]+)% right/.exec(text)[1]))).to.satisfy((scores) =>
    scores.every((score) => Math.abs(score - 100 * accuracy) <= 0.5),
  );
});

it('warns when a large k makes learned weights no better than the baseline', async () => {
  const page = await show(asCsv(mixedTable(1, 520)), 'scale="learned"');
  await page.locator('[part~=weights]').waitFor();
  await onElement(page, (element) => (element.k = 500));
  await page.getByText('not clearly better').waitFor();
});

const { uniform, gaussian } = generator(3);
const DOMINANT = /“x” makes up ([\d.]+)%/;

for (const [metric, power] of [
  ['euclidean', 2],
  ['manhattan', 1],
]) {
  it(`measures a column's share of the ${metric} distance among neighbours`, async () => {
    const rows = times(60, (i) => ({ x: 1000 * uniform(), y: gaussian(), label: 'ab'[i % 2] }));
    const parts = rows.flatMap((row) =>
      rows
        .filter((other) => other !== row)
        .map((other) => ['x', 'y'].map((name) => Math.abs(row[name] - other[name]) ** power))
        .sort((a, b) => a[0] + a[1] - b[0] - b[1])
        .slice(0, 5),
    );
    const share = parts.reduce((sum, [x, y]) => sum + x / (x + y), 0) / parts.length;
    const page = await show(asCsv(rows), `k="5" scale="none" metric="${metric}"`);
    expect(await percentIn(page, DOMINANT)).to.be.closeTo(100 * share, 1);
  });
}

for (const [name, attributes, rowAt] of [
  ['only spreads the rows into clusters', '', (i) => [1e4 * (i % 6) + gaussian(), gaussian()]],
  ['is long, under cosine', 'metric="cosine"', () => [1000 + 300 * uniform(), 20 * gaussian()]],
]) {
  it(`does not blame a column that ${name}`, async () => {
    const rows = times(120, rowAt).map(([x, y]) => ({
      x,
      y,
      label: 'ab'[Number(uniform() < 0.5)],
    }));
    const page = await show(asCsv(rows), `k="5" scale="none" ${attributes}`);
    // The score is the last part of a review to arrive.
    await page.getByText('not clearly better').waitFor();
    expect(await page.getByText(DOMINANT).count()).to.equal(0);
  });
}

it('shows a relabelled or added example with its name and a dash for its missing cell', async () => {
  const table = 'name,x,y,kind\nPip,1,,a\nMoro,5,2,b\nOpal,9,7,b\nTsar,7,4,a\nBing,8,3,a';
  const page = await show(table, 'k="1" scale="none" features="x,y"');
  const nearest = async (x) => {
    await onElement(page, (element, value) => element.classify([value, 4]), x);
    const cells = await page.locator('[part=neighbors] tbody tr > *').allInnerTexts();
    return cells
      .map((text) => text.replace(/\s+/g, ' ').trim())
      .slice(0, 5)
      .join('|');
  };
  await onElement(page, async (element) => {
    await element.relabel(0, 'c');
    await element.add({ name: 'Lapin', x: 20, y: null }, 'd');
  });
  await until(async () => (await nearest(1)) === 'Pip Row 2|c|0|1|–');
  await until(async () => /^Lapin.*\|d\|0\|20\|–$/.test(await nearest(20)));
});
