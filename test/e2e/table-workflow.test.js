/** From a file to a column of predictions, as a person would do it. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { it } from 'node:test';
import { unfoldAdvanced } from '../support/controls.js';
import { expect, until } from '../support/expect.js';
import { further, QUICK_OPTIONS } from '../support/extent.js';
import { axeViolations, ROOT, SCRIPT, site } from '../support/pages.js';

const pages = site();
const file = (name, text) => ({ name, mimeType: 'text/csv', buffer: Buffer.from(text) });
const QUERIES = file(
  'new.csv',
  'note,petal_width,petal_length,sepal_width,sepal_length,@odd\n=1+1,0.2,1.4,3.5,5.1,-2.5\n"a, b",2.5,6,3.3,6.3,-A$1',
);
const withControls = (attributes = '', options) =>
  pages.open(`${SCRIPT}<knn-classifier controls ${attributes}></knn-classifier>`, options);
const property = (page, name) =>
  page.evaluate((key) => document.querySelector('knn-classifier')[key], name);
const button = (page, name) => page.getByRole('button', { name });

async function tabTo(page, target) {
  await target.waitFor();
  for (let presses = 0; presses < 80; presses++) {
    if (await target.evaluate((element) => element.matches(':focus'))) return;
    await page.keyboard.press('Tab');
  }
  expect.fail('the control cannot be reached by keyboard');
}

const HANDS = {
  mouse: {
    press: (_, target) => target.click(),
    async moveLeft(page) {
      await page.getByRole('application').scrollIntoViewIfNeeded();
      const { x, y, width, height } = await page.getByRole('application').boundingBox();
      await page.mouse.move(x + width / 2, y + height / 2);
      await page.mouse.down();
      await page.mouse.move(x + 20, y + height / 2, { steps: 4 });
      await page.mouse.up();
    },
  },
  keyboard: {
    press: (page, target) => tabTo(page, target).then(() => page.keyboard.press('Enter')),
    async moveLeft(page) {
      await tabTo(page, page.getByRole('application'));
      for (let i = 0; i < 12; i++) await page.keyboard.press('Shift+ArrowLeft');
    },
  },
};

async function choose(page, hand, name, files) {
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    hand.press(page, button(page, name)),
  ]);
  await chooser.setFiles(files);
}

async function downloaded(page, hand, name) {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    hand.press(page, button(page, name)),
  ]);
  return readFileSync(await download.path());
}

for (const [name, hand] of Object.entries(HANDS)) {
  it(`opens, explores, tunes, classifies and downloads by ${name}`, async () => {
    const page = await withControls();
    await choose(page, hand, 'Open a file', join(ROOT, 'data/iris.csv'));
    await page.getByText('150 examples').waitFor();
    await hand.moveLeft(page);
    await until(async () => Number(await page.locator('[name=petal_length]').inputValue()) < 1.5);

    await hand.press(page, button(page, 'Tune'));
    const [, k, accuracy] = /k = (\d+), ([\d.]+%)/.exec(
      await page.getByText('Best: k').innerText(),
    );
    await page.getByText('optimistic').waitFor();
    await hand.press(page, button(page, 'Use the best'));
    await hand.press(page, button(page, 'Evaluate'));
    expect([
      await page.locator('.figure').innerText(),
      await page.locator('[name=k]').inputValue(),
    ]).to.eql([accuracy, k]);

    await choose(page, hand, 'Classify a file', QUERIES);
    expect((await downloaded(page, hand, 'Download CSV')).toString().split('\r\n')).to.eql([
      "\ufeffnote,petal_width,petal_length,sepal_width,sepal_length,'@odd,prediction,confidence",
      "'=1+1,0.2,1.4,3.5,5.1,-2.5,setosa,1",
      '"a, b",2.5,6,3.3,6.3,\'-A$1,virginica,1',
      '',
    ]);

    await hand.press(page, button(page, 'Add your example'));
    await page.getByText('151 examples').waitFor();
    const model = await downloaded(page, hand, 'Save the model');
    await hand.press(page, button(page, 'Remove nearest'));
    await page.getByText('150 examples').waitFor();
    await choose(page, hand, 'Open a file', {
      name: 'model.knn',
      mimeType: 'application/octet-stream',
      buffer: model,
    });
    await hand.press(page, button(page, 'Replace'));
    await page.getByText('151 examples').waitFor();
  });
}

it('adds and removes points by clicks on the plot', async () => {
  const page = await withControls('src="/data/textbook.csv"');
  await page.getByLabel('Adds').check();
  await page.getByLabel('Label to add').fill('2');
  await page.getByRole('application').click({ position: { x: 30, y: 30 } });
  await page.getByText('7 examples').waitFor();
  expect(await property(page, 'classes')).to.eql([0, 1, 2]);
  await page.getByLabel('Removes').check();
  await page.locator('.neighbor').waitFor();
  await page.getByRole('application').click({ position: { x: 32, y: 28 } });
  await page.getByText('6 examples').waitFor();
  expect(await property(page, 'classes')).to.eql([0, 1]);
});

it('takes a dropped file, and classifies its unlabelled rows in its own dialect', async () => {
  const page = await withControls();
  await button(page, 'Open a file').waitFor();
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['x;kind\n1,5;low\n9,5;high\n8,0;'], 'table.csv'));
    return transfer;
  });
  await page.locator('knn-classifier').dispatchEvent('drop', { dataTransfer });
  await button(page, 'Classify the 1 unlabelled row').click();
  expect((await downloaded(page, HANDS.mouse, 'Download CSV')).toString()).to.equal(
    '\ufeffx;kind;prediction;confidence\r\n8,0;;high;1\r\n',
  );
});

it('lets the user choose the label and features, also to mend a refused file', async () => {
  const page = await withControls(`src="/data/penguins.csv" ${QUICK_OPTIONS}`);
  await page.getByLabel('Label column').selectOption('island');
  await until(async () => (await property(page, 'classes')).includes('Biscoe'));
  await choose(page, HANDS.mouse, 'Open a file', join(ROOT, 'test/fixtures/inputs/stray-word.csv'));
  expect([await page.getByRole('alert').innerText(), await property(page, 'size')].join()).to.match(
    /3\.2cm[^]*,344/,
  );
  await page.getByRole('checkbox', { name: 'sepal_width' }).click();
  await page.getByText('24 examples · 3 features').waitFor();
});

it('offers the encoding and the decimal mark for a file that needs them', async () => {
  const page = await withControls();
  await choose(page, HANDS.mouse, 'Open a file', {
    ...file('old.csv', ''),
    buffer: Buffer.from('x;kind\n1,200;caf\xe9\n2,500;th\xe9', 'latin1'),
  });
  await page.getByLabel('Encoding').selectOption('windows-1252');
  await page.getByText('could be 1.2 or 1200').waitFor();
  await page.getByLabel('Decimal mark').selectOption(',');
  await page.getByText('2 examples').waitFor();
  expect([await property(page, 'classes'), await page.locator('[name=x]').inputValue()]).to.eql([
    ['café', 'thé'],
    '2.5',
  ]);
});

it('drops a result when its settings change, and lets long work be cancelled', async () => {
  const page = await withControls(`src="/data/digits.csv" ${QUICK_OPTIONS}`);
  await button(page, 'Evaluate').click();
  await page.locator('.figure').waitFor();
  await unfoldAdvanced(page);
  await page.getByLabel('Metric', { exact: false }).first().selectOption('minkowski');
  await page.locator('.figure').waitFor({ state: 'detached' });
  await page.evaluate(() =>
    document
      .querySelector('knn-classifier')
      .fit(
        { data: Float32Array.from({ length: 9e6 }, Math.random), dimensions: 90 },
        new Uint8Array(1e5),
      ),
  );
  await button(page, 'Evaluate').click();
  await page.getByText('Evaluating…').waitFor();
  await button(page, 'Cancel').click();
  await page.getByRole('progressbar').waitFor({ state: 'detached' });
  expect([await page.locator('.figure').count(), await page.getByRole('alert').count()]).to.eql([
    0, 0,
  ]);
});

for (const [colorScheme, lang, width] of [
  ['light', 'en', 1100],
  ['dark', 'en', 360],
  ...further(['dark', 'zh', 1100], ['light', 'zh', 360]),
]) {
  it(`has no axe violations and no overflow: ${colorScheme}, ${lang}, ${width} px`, async () => {
    const others =
      '<knn-classifier controls></knn-classifier><knn-classifier src="/absent.csv"></knn-classifier><knn-classifier src="/data/iris.csv"></knn-classifier>';
    const page = await pages.open(
      `${SCRIPT}<knn-classifier controls k="5" src="/data/penguins.csv" label-column="species"></knn-classifier>${others}`,
      { colorScheme, lang, viewport: { width, height: 900 } },
    );
    for (const control of [
      '[part=evaluation] button',
      '[part=tuning] button',
      '.disclosure',
      '[part=report] summary',
    ]) {
      await page.locator(control).first().click();
    }
    await page.setInputFiles('[name=queries]', join(ROOT, 'data/penguins.csv'));
    for (const result of ['.confusion', '.curve', '.preview']) await page.locator(result).waitFor();
    expect(await axeViolations(page)).to.eql([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).to.equal(width);
  });
}
