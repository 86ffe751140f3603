/** The map and the page around it, while the user edits. */
import { it } from 'node:test';
import { NO_ADAPTER_FLAGS } from '../../scripts/browsers.js';
import { button } from '../support/controls.js';
import { expect, until } from '../support/expect.js';
import { SCRIPT, site } from '../support/pages.js';

const pages = site(NO_ADAPTER_FLAGS);
const open = (attributes, children = '') =>
  pages.open(`${SCRIPT}<knn-classifier ${attributes}>${children}</knn-classifier>`);
const ticks = (page) => page.locator('.plot-axes text').allTextContents();

it('keeps a blank map’s range around its first points', async () => {
  const page = await open('controls k="1" scale="standard"');
  await button(page, /^Draw/).click();
  await page.locator('.plot-area').waitFor();
  for (const [i, x] of [200, 230].entries()) {
    await page.locator('.plot-area').click({ position: { x, y: x } });
    await page
      .getByText(`${i + 1} example`)
      .first()
      .waitFor();
  }
  await page.locator('canvas[data-cells]').waitFor();
  expect(await ticks(page)).to.include.members(['0', '10']);
});

it('keeps the zoom when its width changes', async () => {
  const page = await open('src="/data/iris.csv"');
  await page.locator('.plot-area').press('+');
  const width = async () => (await page.locator('.plot-area').boundingBox()).width;
  const before = await width();
  await page.setViewportSize({ width: 500, height: 800 });
  await until(async () => (await width()) !== before);
  expect(await page.locator('.plot-area.away').count()).to.equal(1);
});

it('says why a projection takes no clicks, and names what is added', async () => {
  const page = await open('controls src="/data/wine.csv"');
  await page.getByText('Adds', { exact: true }).click({ force: true });
  await page.getByText('a click adds nothing').waitFor();
  await button(page, 'Add your example').click();
  await page.getByText('Added 1').first().waitFor();
});

it('shows an embedding’s neighbours by their whole text, with no columns of numbers', async () => {
  const page = await open('');
  await page.locator('knn-classifier').evaluate((element) =>
    element.fit(
      [0, 1, 2].map((i) => Array(100).fill(i)),
      ['a', 'b', 'c'],
      { payloads: Array(3).fill('word '.repeat(30)) },
    ),
  );
  const name = page.locator('[part=neighbors] .name').first();
  expect(await name.evaluate((node) => node.scrollWidth - node.clientWidth)).to.equal(0);
  expect(await page.locator('[part=input], td.value').count()).to.equal(0);
});

it('follows `hidden` on a row of the child table', async () => {
  const page = await open(
    'k="1"',
    '<table><tr><th>x<th>label<tr><td>1<td>a<tr><td>2<td>a<tr id="row"><td>8<td>b<tr><td>9<td>b</table>',
  );
  await page.getByText('4 examples').waitFor();
  await page.evaluate(() => (document.getElementById('row').hidden = true));
  await page.getByText('3 examples').waitFor();
});
