/** Editing on the map by finger, mouse and keyboard, and pasting cells. */
import { it } from 'node:test';
import { times } from '../support/data.js';
import { expect, until } from '../support/expect.js';
import { axeViolations, SCRIPT, site } from '../support/pages.js';
import { centre, PHONE, touch } from '../support/touch.js';

const pages = site();
const SMALL_PHONE = { ...PHONE, viewport: { width: 375, height: 560 } };
const TEXTBOOK = 'src="/data/textbook.csv" controls k="1"';

async function show(attributes, options) {
  const page = await pages.open(
    `<meta name="viewport" content="width=device-width">${SCRIPT}<knn-classifier ${attributes}></knn-classifier>`,
    options,
  );
  if (attributes.includes('src')) await page.locator('.neighbor').first().waitFor();
  return page;
}

const onElement = (page, use, argument) => page.locator('knn-classifier').evaluate(use, argument);
const labels = (page) => onElement(page, async (element) => (await element.examples()).labels);
const query = (page) => onElement(page, (element) => element.query);
const button = (page, name) => page.getByRole('button', { name, exact: true });
const scrolled = (page) => page.evaluate(() => scrollY);
const toTop = (page, below) =>
  page
    .locator('.plot-area')
    .evaluate((area, gap) => scrollBy(0, area.getBoundingClientRect().top - gap), below);

for (const tool of ['Moves', 'Adds', 'Removes']) {
  it(`scrolls by a swipe across the map, and changes nothing, with "${tool}" chosen`, async () => {
    const page = await show(TEXTBOOK, SMALL_PHONE);
    await page.getByLabel(tool, { exact: true }).check();
    await toTop(page, 200);
    const [before, top] = [await query(page), await scrolled(page)];
    const [x, y] = await centre(page.locator(tool === 'Moves' ? '.plot-area' : '.neighbor'));
    await touch(page, ...times(20, (i) => [[x + (tool === 'Moves' ? 90 : 0), y - 6 * i]]));
    await until(async () => (await scrolled(page)) > top + 50);
    expect([(await labels(page)).length, await query(page)]).to.eql([6, before]);
  });
}

it('drags the query up at the first try, with the map still and the prediction in view', async () => {
  pages.server.routes.set('/ties.csv', {
    body: `x,y,label\n${times(36, (i) => `${i % 3},${Math.floor(i / 3) % 6},c${(i % 3) + Math.floor(i / 6)}`).join('\n')}`,
  });
  const page = await show('src="/ties.csv" k="3" scale="none" features="x,y"', SMALL_PHONE);
  await onElement(page, (element) => element.classify([1, 0.6]));
  await page.locator('[part=neighbors]').waitFor();
  await toTop(page, 40);
  await page.locator('.plot-area').evaluate((area) => {
    window.tops = new Set();
    const note = () => (
      window.tops.add(area.getBoundingClientRect().top),
      requestAnimationFrame(note)
    );
    note();
  });
  const first = await page.locator('[part=pinned]').innerText();
  const [x, y] = await centre(page.locator('.grip'));
  await touch(page, ...times(25, (i) => [[x, y - 6 * i]]));
  await until(async () => (await page.locator('[part=pinned]').innerText()) !== first);
  expect((await query(page))[1]).to.be.above(3);
  expect([
    await page.evaluate(() => window.tops.size),
    (await page.locator('[part=pinned]').boundingBox()).y,
  ]).to.eql([1, 0]);
});

it('takes a double click for one press, and Enter for a click', async () => {
  const page = await show(TEXTBOOK);
  const size = async (count) => {
    await page.getByText(`${count} examples`).waitFor();
    expect(await labels(page)).to.have.length(count);
  };
  await button(page, 'Remove nearest').dblclick();
  await size(5);
  await button(page, 'Add your example').dblclick();
  await size(6);
  await page.getByLabel('Adds').check();
  await page.locator('.plot-area').dblclick({ position: { x: 50, y: 50 } });
  await size(7);
  await page.locator('.plot-area').press('Enter');
  await size(8);
  expect(await page.getByRole('alert').count()).to.equal(0);
});

it('keeps the map and its tools when the last point is removed', async () => {
  const page = await show(TEXTBOOK.replace('"1"', '"3"'));
  const ticks = () => page.locator('.plot-axes text').allTextContents();
  const before = await ticks();
  for (let i = 0; i < 7; i++) await button(page, 'Remove nearest').press('Enter');
  await page.getByText('0 examples').waitFor();
  await page.getByLabel('Adds').check();
  await page.locator('.plot-area').click();
  await page.getByText('It takes 3 examples').waitFor();
  expect([await ticks(), await page.getByRole('alert').count()]).to.eql([before, 0]);
});

it('lets a blank map be drawn on', async () => {
  const page = await show('controls');
  await button(page, 'Draw points').click();
  for (const [label, x] of [
    ['cat', 100],
    ['dog', 500],
  ]) {
    await page.getByLabel('Label to add').fill(label);
    await page.locator('.plot-area').click({ position: { x, y: 200 } });
    await page.locator('[part=label]').getByText(label).waitFor();
  }
  expect(
    await onElement(page, (element) =>
      element.predict([
        [0, 5],
        [10, 5],
      ]),
    ),
  ).to.eql(['cat', 'dog']);
  expect(await axeViolations(page)).to.eql([]);
});

it("takes a spreadsheet's range as the table, and as rows to predict", async () => {
  const page = await show('controls', { permissions: ['clipboard-read', 'clipboard-write'] });
  const paste = async (name, text) => {
    await page.evaluate((cells) => navigator.clipboard.writeText(cells), text);
    await page.getByLabel(name).press('Control+v');
  };
  await paste(
    'Paste a table',
    'width\tmass\tkind\r\n2,1\t10\tcherry\r\n2,4\t12\tcherry\r\n20,5\t900\tmelon\r\n22,5\t950\tmelon\r\n',
  );
  await page.getByText('4 examples').waitFor();
  await paste('Paste rows', '21,5\t930\r\n');
  expect(await page.locator('.preview tbody').innerText()).to.include('melon');
});
