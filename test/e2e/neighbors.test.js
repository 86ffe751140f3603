/** The neighbours' table, the map and the lesson, as a user meets them. */
import { it } from 'node:test';
import { generator, times } from '../support/data.js';
import { expect, until } from '../support/expect.js';
import { axeViolations, SCRIPT, site } from '../support/pages.js';
import { asCsv } from '../support/synthetic.js';
import { centre, PHONE, touch } from '../support/touch.js';

const pages = site();
const HOSTILE = '<img src=x onerror=alert(1)>';
const FRUIT = `name,width,height,kind\nPip,1,1,cherry\nUnknown,5,5,\n${HOSTILE},2,1,cherry\nMoro,1,3,plum\nOpal,9,8,plum\nTsar,8,9,plum`;

async function show(body, attributes = '', options = {}) {
  pages.server.routes.set('/table.csv', { body });
  const page = await pages.open(
    `<meta name="viewport" content="width=device-width">${SCRIPT}<knn-classifier src="/table.csv" ${attributes}></knn-classifier>`,
    options,
  );
  await page.locator('.plot-area').waitFor();
  return page;
}

const onElement = (page, use, argument) => page.locator('knn-classifier').evaluate(use, argument);
const classify = (page, row) => onElement(page, (element, each) => element.classify(each), row);
const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const ticks = async (page) => (await page.locator('.plot-axes text').allTextContents()).join();
const values = (page) =>
  page.locator('[part=input]').evaluateAll((inputs) => inputs.map(({ value }) => value));
const cells = (page) =>
  page
    .locator('[part=neighbors] tbody tr')
    .evaluateAll((rows) =>
      rows.map(({ cells }) =>
        Array.from(cells, (cell) => cell.textContent.replace(/\s+/g, ' ').trim()),
      ),
    );

it('shows each neighbour as its own row, with the tied ones, and markup as text', async () => {
  const page = await show(FRUIT, 'k="2" scale="none" features="width,height" metric="manhattan"');
  expect(await values(page)).to.eql(['1', '3']);
  await classify(page, [2, 2]);
  await page.getByText('tied', { exact: true }).waitFor();
  expect(await cells(page)).to.eql([
    [`${HOSTILE} Row 4`, 'cherry', '1.000', '2', '1', 'height 100%'],
    ['Pip Row 2', 'cherry', '2.000', '1', '1', 'width 50%, height 50%'],
    ['Moro Row 5', 'plum', 'tied 2.000', '1', '3', 'width 50%, height 50%'],
  ]);
  expect([await page.locator('img').count(), await axeViolations(page)]).to.eql([0, []]);
  await press(page, 'Pick another');
  expect(FRUIT).to.include(`,${await values(page)},`);
});

it("shows a neighbour's missing cell as a dash, and R's row name only once", async () => {
  const table =
    '"","x","y","kind"\n"1",1,NA,"a"\n"2",5,2,"b"\n"3",9,7,"b"\n"4",7,4,"a"\n"5",8,3,"a"';
  const page = await show(table, 'k="1" scale="none"');
  await classify(page, [1, 4]);
  await until(async () => (await cells(page))[0]?.[2] === '0');
  expect(await cells(page)).to.eql([['Row 2', 'a', '0', '1', '–', 'no difference']]);
});

it('marks a neighbour on the map from the table, and the reverse', async () => {
  const page = await show(FRUIT, 'k="2" scale="none" features="width,height"', {
    viewport: { width: 1000, height: 1200 },
  });
  await classify(page, [7, 7]);
  await page.getByRole('row', { name: /Opal/ }).focus();
  await page.keyboard.press('ArrowDown');
  const at = await centre(page.locator('.mark'));
  await page.locator('[part=input]').first().focus();
  await page.locator('.mark').waitFor({ state: 'detached' });
  await page.mouse.move(...at);
  expect(await page.locator('.tip').innerText()).to.match(/Tsar.*plum.*width 8.*height 9/s);
  expect(await page.locator('.marked').innerText()).to.include('Tsar');
});

it('takes pictures and text from renderNeighbor', async () => {
  const page = await show(FRUIT, 'k="2" keep="name" features="width,height" scale="none"');
  await onElement(page, (element) => {
    element.renderNeighbor = ({ payload: { name } }) =>
      name === 'Pip' ? document.createElement('canvas') : name;
  });
  await classify(page, [1.2, 1]);
  await page.locator('[part=neighbors] canvas').waitFor();
  await until(async () => (await cells(page))[1][0] === HOSTILE);
  expect(await page.locator('img').count()).to.equal(0);
});

it('keeps payloads through storage, undo, a reload and a second tab', async () => {
  const context = await pages.browser.newContext();
  const attributes = 'keep="name" features="width,height" storage-key="fruit"';
  const tabs = [
    await show(FRUIT, attributes, { context }),
    await show(FRUIT, attributes, { context }),
  ];
  const names = (page) =>
    onElement(page, async (element) =>
      (await element.examples()).payloads.map(({ name }) => name).join(),
    );
  const all = `Pip,${HOSTILE},Moro,Opal,Tsar,Added`;
  await onElement(tabs[0], (element) =>
    element.add([3, 3], 'plum', { payloads: [{ name: 'Added' }] }),
  );
  await until(async () => (await names(tabs[1])) === all);
  await onElement(tabs[0], (element) => element.remove([0, 5]).then(() => element.undo()));
  await tabs[1].reload();
  expect([await names(tabs[0]), await names(tabs[1])]).to.eql([all, all]);
  expect((await classify(tabs[1], [9, 8])).neighbors[0]).to.include({ id: 3, row: 4 });
});

it('zooms, pans and goes back, by mouse and by keyboard', async () => {
  const page = await show(FRUIT, 'features="width,height"');
  const home = await ticks(page);
  const query = await values(page);
  const changes = async (act) => {
    const before = await ticks(page);
    await act();
    await until(async () => (await ticks(page)) !== before);
  };
  const [x, y] = await centre(page.locator('.plot-area'));
  await page.mouse.move(x, y);
  await page.keyboard.down('Control');
  await changes(() => page.mouse.wheel(0, -100));
  await page.keyboard.up('Control');
  await changes(async () => {
    await page.mouse.down();
    await page.mouse.move(x - 150, y + 100, { steps: 3 });
    await page.mouse.up();
  });
  await press(page, 'Back to the whole map');
  expect([await ticks(page), await values(page)]).to.eql([home, query]);

  await page.locator('.plot-area').focus();
  for (const keys of ['++', 'ddd', '--']) await changes(() => page.keyboard.type(keys));
  await page.keyboard.press('0');
  await page.keyboard.press('Enter');
  expect([await ticks(page), await page.locator('.tip strong').innerText()]).to.eql([home, 'Moro']);
});

it('zooms by a pinch, and removes by a tap but never by a swipe', async () => {
  const page = await show(FRUIT, 'features="width,height" controls', PHONE);
  await page.getByLabel('Removes').check();
  await page.locator('.plot-area').scrollIntoViewIfNeeded();
  const size = () => onElement(page, async (element) => (await element.examples()).ids.length);
  const query = () => centre(page.locator('.query .halo'));
  let [x, y] = await query();
  await touch(page, ...times(5, (i) => [[x, y + 12 * i]]));
  await until(async () => String([x, y]) === String(([x, y] = await query())));
  expect(await size()).to.equal(5);
  await page.touchscreen.tap(...(await query()));
  await until(async () => (await size()) === 4);

  const home = await ticks(page);
  [x, y] = await centre(page.locator('.plot-area'));
  await touch(page, ...times(6, (i) => [-1, 1].map((side) => [x + side * (20 + 15 * i), y])));
  await until(async () => (await ticks(page)) !== home);
  expect(await size()).to.equal(4);
});

it('leaves a far outlier out of its range, and brings a far query into view', async () => {
  const page = await show(
    `x,y,label\n${times(60, (i) => `${i},${(i * 7) % 50},${i % 2}`).join('\n')}\n1e9,5,0`,
    'scale="none"',
  );
  const largest = async () =>
    Math.max(...(await ticks(page)).split(',').map(Number).filter(Boolean));
  expect(await largest()).to.be.below(150);
  expect(await page.locator('figcaption').innerText()).to.include('1 far outlier');
  await classify(page, [5000, 0]);
  await until(async () => (await largest()) > 3000);
  expect(await page.locator('.query.outside').count()).to.equal(0);
  await classify(page, [5, 5]);
  await until(async () => (await largest()) < 150);
});

it('opens wide data on a projection that parts classes which no loud feature does', async () => {
  const { gaussian } = generator(1);
  const table = times(400, (i) => ({
    ...Object.fromEntries(
      times(14, (j) => [`f${j}`, (j < 4 ? 5 * gaussian() : gaussian() + 2 * (i % 2)).toFixed(2)]),
    ),
    label: 'ab'[i % 2],
  }));
  const page = await show(asCsv(table), 'scale="none" k="3"');
  expect(await page.locator('figcaption').innerText()).to.include('All 14 features, projected');
  const across = [[], []];
  for (let i = 0; i < 20; i++) {
    await classify(page, table[i]);
    across[i % 2].push((await centre(page.locator('.query .halo')))[0]);
  }
  const [left, right] = across.sort((a, b) => a[0] - b[0]);
  expect(Math.max(...left)).to.be.below(Math.min(...right));
  expect(await axeViolations(page)).to.eql([]);
  await page.getByLabel('Show', { exact: true }).selectOption({ label: 'Two features' });
  await page.locator('canvas[data-cells]').waitFor();
});

it('keeps the proportions of places, so that a distance in kilometres is a circle', async () => {
  const rows = times(40, (i) => `${59.5 + (i % 8) / 8},${10 + Math.floor(i / 8) / 2},${i % 3}`);
  const page = await show(`lat,lon,label\n${rows.join('\n')}`, 'metric="haversine" k="5"');
  await classify(page, [59.95, 11.1]);
  const { width, height } = await page.locator('.ball').boundingBox();
  expect(width / height).to.be.closeTo(1, 0.03);
  expect(await page.locator('.plot-foot').innerText()).to.include('lon');
});

it("keeps a class's colour when another is added or removed, and after a reload", async () => {
  const page = await show(FRUIT, 'features="width,height" storage-key="colours"');
  const plum = () =>
    page.locator('[part=legend] li', { hasText: 'plum' }).locator('svg').getAttribute('class');
  const before = await plum();
  await onElement(page, (element) => element.add([4, 4], 'apple'));
  await page.locator('[part=legend]').getByText('apple').waitFor();
  expect(await plum()).to.equal(before);
  await page.reload();
  expect(await plum()).to.equal(before);
  await onElement(page, (element) => element.removeClass('cherry'));
  await page.locator('[part=legend]').getByText('cherry').waitFor({ state: 'detached' });
  expect(await plum()).to.equal(before);
});

it("steps through the textbook's search", async () => {
  const page = await pages.open(
    `${SCRIPT}<knn-classifier src="/data/textbook.csv" view="tree"></knn-classifier>`,
    PHONE,
  );
  await classify(page, [3, 4.5]);
  const built = () => page.locator('.diagram .node:not(.unsplit)').count();
  expect(await built()).to.equal(0);
  await press(page, 'Next');
  expect(await page.locator('.step-text').innerText()).to.match(
    /Split 6 points on \w+\. The median is \(7, 2\).* 3 on the left and 2 on the right/,
  );
  expect([
    await built(),
    await page.locator('.split').count(),
    await page.locator('.diagram .axis').count(),
  ]).to.eql([1, 1, 1]);
  await press(page, 'Skip to the search');
  expect(await built()).to.equal(6);
  for (let i = 0; i < 3; i++) await press(page, 'Next');
  expect(await page.locator('.step-text').innerText()).to.include('Reach (4, 7)');
  await press(page, 'End');
  expect(await page.locator('[part=lesson]').innerText()).to.match(
    /Nearest first: \(2, 3\).*Examined 4 of 6.*dozens of points in a leaf/s,
  );
  await page.locator('.pruned').first().waitFor();
  expect([await page.locator('.split').count(), await axeViolations(page)]).to.eql([6, []]);
  await onElement(page, (element) => (element.src = '/data/iris.csv'));
  await page.getByText('up to 127 examples').waitFor();
});
