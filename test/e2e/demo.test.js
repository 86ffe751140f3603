import { it } from 'node:test';
import { unfoldAdvanced } from '../support/controls.js';
import { visitDemo } from '../support/demo.js';
import { expect, until } from '../support/expect.js';
import { axeViolations, site } from '../support/pages.js';

const pages = site();

async function openDemo({ needed = ['penguins'], ...options } = {}) {
  const page = await pages.blank(options);
  await visitDemo(pages, page, needed);
  return page;
}

const answerIn = (element) =>
  element.evaluate(async (each) => {
    await each.ready;
    return [each.query, await each.classify(each.query)];
  });

/** Copies the HTML into a page beside `dist`, which must then give the same answer. Gives the HTML. */
async function pasteBesideDist(page) {
  await page
    .getByRole('button', { name: /Copy the HTML|Copied/ })
    .first()
    .click();
  const body = await page.evaluate(() => navigator.clipboard.readText());
  const pasted = await pages.open(body);
  await pasted.locator('[part=neighbors]').waitFor();
  expect(await answerIn(pasted.locator('knn-classifier'))).to.eql(
    await answerIn(page.locator('#playground')),
  );
  return body;
}

const CLIPBOARD = { permissions: ['clipboard-read', 'clipboard-write'] };

it('writes HTML that runs as pasted, for the chosen data and settings', async () => {
  const page = await openDemo(CLIPBOARD);
  expect(await pasteBesideDist(page)).to.include(
    'src="dist/data/penguins.csv" label-column="species">',
  );
  await page.getByRole('button', { name: 'Textbook' }).click();
  await page.locator('#playground').getByText('6 examples').waitFor();
  await unfoldAdvanced(page);
  await page.locator('[name=metric]').selectOption('minkowski');
  await page.locator('[name=p]').fill('3');
  await page.locator('[name=metric]').selectOption('manhattan');
  await page.locator('[name=backend]').selectOption('scan');
  await page.locator('#playground [name=x]').fill('6.5');
  await page.locator('#snippet').getByText('6.5').waitFor();
  expect(await pasteBesideDist(page)).to.include(
    'textbook.csv" label-column="label" k="3" metric="manhattan" backend="scan"',
  );
});

it("carries edits and the user's own file in the HTML, and offers the model", async () => {
  const page = await openDemo(CLIPBOARD);
  await page.getByLabel('Label to add').fill('Emperor');
  await page.getByRole('button', { name: 'Add your example' }).click();
  await page.getByRole('link', { name: 'Download the model' }).waitFor();
  expect(await pasteBesideDist(page)).to.include('src="data:');

  await page.getByRole('button', { name: 'Textbook' }).click();
  await page.locator('#snippet').getByText('textbook.csv').waitFor();
  const buffer = Buffer.from('x,y,label\n1,3,0\n5,5,0\n9,7,1\n4,8,1\n8,2,1\n7,3,0');
  await page
    .locator('[name=training]')
    .setInputFiles({ name: 'own.csv', mimeType: 'text/csv', buffer });
  await page.getByText('Your own data.').waitFor();
  expect(await pasteBesideDist(page)).to.include('src="data:');
});

it('names the cause when a data set or the clipboard fails', async () => {
  const page = await openDemo();
  await page.evaluate(() => (navigator.clipboard.writeText = () => Promise.reject(new Error())));
  await page.getByRole('button', { name: 'Copy the HTML' }).click();
  await page.getByText('No clipboard').waitFor();
  await page.route(/wine/, (route) => route.fulfill({ status: 503 }));
  await page.getByRole('button', { name: 'Wine' }).click();
  await page.getByText('no examples to put in a page').waitFor();
  expect(await page.getByRole('alert').innerText()).to.include('503');
  expect([
    await page.locator('[aria-pressed=true]').count(),
    await page.getByText('344').count(),
  ]).to.eql([0, 0]);
});

it('puts what was chosen in the column view into the snippet', async () => {
  const page = await openDemo();
  await page.getByRole('button', { name: 'Penguins' }).click();
  await page.getByRole('button', { name: /^Features: \d of [67]/ }).click();
  await page.getByRole('checkbox', { name: 'island' }).click();
  await page.locator('#snippet').getByText(`columns='{"island":"ignore"}'`).waitFor();
  expect(await page.locator('#snippet').innerText()).to.include('dist/data/penguins.csv');
});

it("puts the block, the quotes and a column's missing words into the snippet", async () => {
  const page = await openDemo();
  await page.getByRole('button', { name: 'Penguins' }).click();
  await page.getByRole('button', { name: /^Features: \d of [67]/ }).waitFor();
  await page
    .locator('knn-classifier')
    .first()
    .evaluate((element) =>
      Object.assign(element, { range: 'A1:G101', quotes: false, missingIn: { island: ['Dream'] } }),
    );
  await page.locator('#snippet').getByText(`missing-in='{"island":["Dream"]}'`).waitFor();
  expect(await page.locator('#snippet').innerText()).to.include('range="A1:G101" quotes="false"');
});

it("undoes a data set's chip, with the edits and the options before it", async () => {
  const page = await openDemo();
  await page.locator('[name=k]').fill('9');
  await page.getByRole('button', { name: 'Add your example' }).click();
  await page.getByText('345 examples').waitFor();
  for (const [chip, summary] of [
    ['Textbook', '6 examples'],
    ['Penguins', '344 examples'],
  ]) {
    await page.getByRole('button', { name: chip }).click();
    await page.locator('#playground').getByText(summary).waitFor();
    await page.locator('#playground').getByRole('button', { name: 'Undo' }).click();
    await page.getByText('345 examples').waitFor();
    await page.getByRole('button', { name: 'Penguins', pressed: true }).waitFor();
    expect([
      await page.locator('[name=k]').inputValue(),
      await page.locator('[aria-pressed=true]').innerText(),
    ]).to.eql(['9', 'Penguins']);
  }
});

it("opens a chip's data set after the user chose Haversine or Regression", async () => {
  const page = await openDemo();
  const element = page.locator('#playground');
  const press = async (chip, summary) => {
    await page.getByRole('button', { name: chip }).click();
    await element.getByText(summary).waitFor();
  };
  await press('Textbook', '6 examples');
  await unfoldAdvanced(element);
  await element.locator('[name=metric]').selectOption('haversine');
  await press('Wine', '178 examples');
  await element.getByLabel('Label column').selectOption('alcohol');
  await element.locator('[name=task]').selectOption('regression');
  await press('Iris', '150 examples');
  expect(await element.evaluate((each) => each.predict([5, 3.4, 1.5, 0.2]))).to.eql(['setosa']);
});

it('reads drawn digits', async () => {
  const page = await openDemo({ needed: ['digits'] });
  const reads = (digit) =>
    until(async () => (await page.locator('#reader [part=label]').innerText()).trim() === digit);
  for (const digit of '2376') {
    await reads(digit);
    await page.getByRole('button', { name: 'Draw one for me' }).click();
  }
  await page.locator('#reader .pad').scrollIntoViewIfNeeded();
  const { x, y } = await page.locator('#reader .pad').boundingBox();
  for (let step = 0; step <= 24; step++) {
    await page.mouse.move(
      x + 120 + 55 * Math.sin((step * Math.PI) / 12),
      y + 120 - 85 * Math.cos((step * Math.PI) / 12),
    );
    if (step === 0) await page.mouse.down();
  }
  await page.mouse.up();
  await reads('0');
  await until(async () => (await page.locator('#reader [part=neighbors] canvas').count()) === 5);
  await page.locator('#reader').getByRole('button', { name: 'Erase' }).click();
  await page.locator('#reader [part=label]').waitFor({ state: 'detached' });
});

it("reshapes the lesson's ball with its slider", async () => {
  const page = await openDemo({ needed: [] });
  await page.getByRole('button', { name: 'End', exact: true }).click();
  const width = async () => (await page.locator('#lesson .ball').boundingBox()).width;
  const round = await width();
  await page.getByRole('slider').fill('0');
  // The nearest point is 2.5 away by Manhattan's distance, and 1.8 by Euclid's.
  await until(async () => Math.abs((await width()) / round - 2.5 / 1.803) < 0.03);
});

it('races the backends to the same answers, and copies the figures', async () => {
  const page = await openDemo({ ...CLIPBOARD, needed: [] });
  await page.getByRole('button', { name: 'Start the race' }).click();
  await page.getByRole('button', { name: 'Copy the figures' }).click();
  await page.getByRole('button', { name: 'Copied' }).waitFor();
  expect(await page.locator('#lanes').innerText()).to.include('there is no adapter');
  expect(await page.evaluate(() => navigator.clipboard.readText())).to.match(
    /20,000 × 64.*CPU scan: [\d,]+ ms.*The 3 that finished agree.*Adapter: none/s,
  );
});

for (const colorScheme of ['light', 'dark']) {
  it(`has no axe violations in ${colorScheme}`, async () =>
    expect(
      await axeViolations(await openDemo({ colorScheme, needed: ['penguins', 'digits'] })),
    ).to.eql([]));
}
