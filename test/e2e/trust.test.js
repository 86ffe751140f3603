/** Each number and sentence that the element shows is true of the model in force. */
import { it } from 'node:test';
import { NO_ADAPTER_FLAGS } from '../../scripts/browsers.js';
import { button, csvRows, file, unfoldAdvanced } from '../support/controls.js';
import { generator, times } from '../support/data.js';
import { expect, until } from '../support/expect.js';
import { SCRIPT, site } from '../support/pages.js';
import {
  asCsv,
  interactingTable,
  mixedTable,
  priceTable,
  randomWalks,
  surveyTable,
} from '../support/synthetic.js';
import { input } from '../support/tables.js';

const pages = site(NO_ADAPTER_FLAGS);

async function open(attributes) {
  const page = await pages.open(`${SCRIPT}<knn-classifier ${attributes}></knn-classifier>`);
  await page.locator('[part=neighbors]').waitFor();
  return page;
}

function show(rows, attributes = '') {
  pages.server.routes.set('/table.csv', { body: Array.isArray(rows) ? asCsv(rows) : rows });
  return open(`src="/table.csv" controls ${attributes}`);
}

const onElement = (page, use, argument) => page.locator('knn-classifier').evaluate(use, argument);
const textOf = (page, part) => page.locator(`[part=${part}]`).innerText();

async function headline(page) {
  await page.locator('[part=choice]', { hasText: 'On held-out examples' }).waitFor();
  return /gets ([\d.]+%) right \(±\s([\d.]+%)\)/.exec(await textOf(page, 'choice')).slice(1);
}

/** `shift` gives how far the second class is from the first in column j. */
function noiseTable(rows, columns, shift = () => 0) {
  const { gaussian } = generator(1);
  return times(rows, (i) => ({
    ...Object.fromEntries(
      times(columns, (j) => [`x${j}`, (gaussian() + (i % 2) * shift(j)).toFixed(2)]),
    ),
    label: 'ab'[i % 2],
  }));
}

for (const [name, rows] of Object.entries({
  'an embedding of 3,000 rows': interactingTable(1, 3000),
  '40 weak columns of 150': noiseTable(300, 150, (j) => (j < 40 ? 0.5 : 0)),
})) {
  it(`states one score, which is Evaluate’s, for ${name}`, async () => {
    const page = await show(rows);
    const [score, margin] = await headline(page);
    expect((await textOf(page, 'choice')).match(/% right/g)).to.have.length(1);
    await button(page, 'Evaluate').click();
    expect(await page.locator('.figure').innerText()).to.equal(score);
    expect(await textOf(page, 'evaluation')).to.include(`± ${margin}`);
  });
}

it('calls nonsense unknown by default, until that is switched off', async () => {
  const page = await open('src="/data/tickets.csv" controls');
  const box = page.locator('[part=inputs] textarea');
  await box.fill('where is my parcel');
  await page.locator('[part=label]', { hasText: 'delivery' }).waitFor();
  await until(async () =>
    /Where is my parcel/.test(await page.locator('[part=neighbors] tbody tr').first().innerText()),
  );
  await box.fill('asdf qwer zxcv');
  await page.locator('[part=label]', { hasText: 'Unknown' }).waitFor();
  await unfoldAdvanced(page);
  await page.getByLabel('Say unknown').selectOption({ index: 0 });
  await page.locator('[part=label]', { hasText: 'Unknown' }).waitFor({ state: 'detached' });
  const { confidence } = await onElement(page, (element) => element.classify('blah blah blah'));
  expect(confidence).to.be.within(0.1, 0.5);
});

it('promises nothing of a row out of range, or with coverage off', async () => {
  const page = await show(priceTable(1, 200));
  await page.getByText('holds the true value for 90%').waitFor();
  await page.getByRole('spinbutton', { name: 'area' }).fill('9000');
  await page.getByText('is far above').waitFor();
  expect(await page.getByText('holds the true value').count()).to.equal(0);
  await onElement(page, (element) => element.setAttribute('coverage', 'off'));
  const answer = await onElement(page, (element) => element.classify({ area: 70, distance: 5 }));
  expect(answer).not.to.have.property('interval');
});

it('says by time what an interval was measured to hold', async () => {
  const page = await show(input('sales-earlier.csv'));
  await page.getByText('of the latest examples').waitFor();
  const { coverage } = await onElement(page, (element) => element.evaluate());
  expect(await textOf(page, 'trust')).to.include(
    `for ${Math.round(100 * coverage)}% of the latest`,
  );
});

it('judges a rare class by what it catches, and writes its threshold into a download', async () => {
  const { gaussian } = generator(1);
  const rows = times(1500, (i) => {
    const fraud = i % 25 === 0;
    const [x, y] = times(2, () => (gaussian() + 1.6 * fraud).toFixed(3));
    return { x, y, label: fraud ? 'fraud' : 'fine' };
  });
  const page = await show(rows, `threshold='{"fraud":0.1}'`);
  await headline(page);
  const { confusion } = await onElement(page, (element) => element.evaluate());
  expect(await textOf(page, 'choice')).to.include(
    `It catches ${confusion[1][1]} of the 60 “fraud”, with ${confusion[0][1]} false alarms.`,
  );
  expect(await page.getByText('not clearly better').count()).to.equal(0);
  await page.setInputFiles('[name=queries]', file('x,y\n2,2\n0,-1'));
  const [header, row] = await csvRows(page);
  expect(row[header.indexOf('threshold')]).to.equal('fraud from 0.1');
});

it('lets every number follow the groups that the user names', async () => {
  const page = await show(input('repeated-subjects.csv'), 'features="a,b,c"');
  expect(parseFloat((await headline(page))[0])).to.be.above(90);
  await page
    .getByLabel('Do several rows come from one')
    .selectOption({ label: 'Yes, by “person”' });
  await until(async () => parseFloat((await headline(page).catch(() => ['100']))[0]) < 70);
  const [score] = await headline(page);
  await button(page, 'Evaluate').click();
  expect(await page.locator('.figure').innerText()).to.equal(score);
  const { confidence } = await onElement(page, (element) => element.classify([0.5, 0.5, 0.5]));
  expect(confidence).to.be.below(0.8);
});

it('drops the times of added rows when the user names groups instead', async () => {
  const rows = randomWalks(1, 300).map((row, i) => ({ shop: `shop ${i % 9}`, ...row }));
  const page = await show(rows, 'k="3" scale="standard"');
  await page.getByText('Going by “date”').waitFor();
  await onElement(page, (element, added) => element.add(added, [1, 2]), rows.slice(0, 2));
  await page.getByLabel('Do several rows come from one').selectOption({ label: 'Yes, by “shop”' });
  await page.getByText('Going by “date”').waitFor({ state: 'detached' });
  const { time, predictions } = await onElement(page, (element) => element.evaluate());
  expect([time, Object.keys(predictions.ids).length]).to.eql([undefined, 302]);
});

it('shows a pressed mistake with its held-out answer, under an embedding', async () => {
  const page = await show(interactingTable(1, 300), 'scale="embedding"');
  await button(page, 'Evaluate').click();
  const { mistakes } = await onElement(page, (element) => element.evaluate());
  const [{ id, predicted }] = mistakes;
  await page
    .getByRole('button', { name: new RegExp(`Row ${id + 2}\\b`) })
    .first()
    .click();
  await page.getByText(`This is Row ${id + 2}, predicted without`).waitFor();
  expect(await textOf(page, 'label')).to.include(predicted);
  await page.locator('[part=trust]', { hasText: 'held-out answers' }).waitFor();
});

for (const [name, rows] of Object.entries({
  'random labels on 500 columns': noiseTable(120, 500),
  'unrelated random walks': randomWalks(1, 600),
})) {
  it(`says that no column clearly matters for ${name}`, async () => {
    const page = await show(rows);
    await page.getByText('No column clearly matters').waitFor();
    expect(await page.locator('[part~=importances] li').count()).to.equal(0);
  });
}

it('has the earlier model back after Undo', async () => {
  const page = await show(mixedTable(1, 300));
  const state = () =>
    onElement(
      page,
      async (element, rows) => [await element.predictProba(rows), element.options.k],
      mixedTable(2, 30),
    );
  const before = await state();
  await onElement(page, (element) => element.relabel(3, 'other'));
  expect(await state()).not.to.eql(before);
  await button(page, 'Undo').click();
  await until(async () => (await onElement(page, ({ classes }) => classes.length)) === 2);
  expect(await state()).to.eql(before);
});

it('takes a relabelled row of a noisy table through a reload, and forgets it on Undo', async () => {
  const rows = surveyTable(1, 800);
  const page = await show(rows, 'storage-key="relabel"');
  const keys = rows.map(({ a, b, c }) => String([a, b, c]));
  const isLone = (key) => keys.indexOf(key) === keys.lastIndexOf(key);
  // Its neighbours outvote this row's own label, so they would not if it still counted as taught.
  const id = rows.findIndex(
    ({ a, b, label }, i) => a + b > 14 && label === 'no' && isLone(keys[i]),
  );
  const other = rows.findIndex(
    ({ a, b, label }, i) => a + b > 14 && label === 'yes' && isLone(keys[i]),
  );
  const answers = () =>
    onElement(page, (element, own) => element.predict(own), [rows[id], rows[other]]);
  expect(await answers()).to.eql(['yes', 'yes']);
  await onElement(page, (element, own) => element.relabel(own, ['yes', 'no']), [id, other]);
  expect(await answers()).to.eql(['yes', 'no']);
  await onElement(page, (element) => element.undo());
  expect(await answers()).to.eql(['yes', 'yes']);
  await onElement(page, (element) => element.redo());
  await page.reload();
  await page.locator('[part=neighbors]').waitFor();
  expect(await answers()).to.eql(['yes', 'no']);
});

/** The sums are those that release 0.3.0 stored for the same data. */
for (const [src, attributes, checksum] of [
  ['inputs/sales-earlier.csv', 'k="3" scale="standard"', -596269655],
  ['release-0.3.0/table-embedding.knn', '', 1655671735],
]) {
  it(`does not take ${src} for changed data, though it has a time or a new option now`, async () => {
    const page = await open(`src="/test/fixtures/${src}" storage-key="sum" ${attributes}`);
    const stored = await onElement(page, async (element) => {
      await element.remove(0);
      const settled = (request) =>
        new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await settled(indexedDB.open('knn-classifier'));
      const [entry] = await settled(
        database.transaction('entries').objectStore('entries').getAll(),
      );
      return entry.change.page.checksum;
    });
    expect(stored).to.equal(checksum);
  });
}

it('takes a change to the declared time column alone for changed data', async () => {
  const table = (sign) => mixedTable(1, 60).map((row, i) => ({ ...row, step: sign * i }));
  const page = await show(table(1), 'time="step" storage-key="time" k="3" scale="standard"');
  await onElement(page, (element) => element.relabel(0, 'other'));
  const mistakes = (own) => onElement(own, async (element) => (await element.evaluate()).mistakes);
  const before = await mistakes(page);
  pages.server.routes.set('/table.csv', { body: asCsv(table(-1)) });
  await page.reload();
  await page.locator('[part=neighbors]').waitFor();
  await button(page, 'Use the new data').click();
  await until(async () => (await mistakes(page)).every(({ id }) => id < 30));
  expect(before.filter(({ id }) => id >= 30)).to.eql(before).and.not.be.empty;
});

it('states one score after corrections, and has the same model after a reload', async () => {
  const page = await show(interactingTable(1, 200), 'storage-key="corrected"');
  const answers = () =>
    onElement(page, (element, rows) => element.predictProba(rows), interactingTable(3, 50));
  await onElement(
    page,
    async (element, rows) => {
      const predicted = await element.predict(rows);
      // The choice is made again after 40 of them.
      for (const row of rows.filter(({ label }, i) => label !== predicted[i]).slice(0, 45)) {
        await element.add(row, row.label);
        await element.predict(row);
      }
    },
    interactingTable(2, 1500),
  );
  const before = await answers();
  await page.reload();
  await page.getByText('The score leaves out 45 added examples').waitFor();
  expect(await answers()).to.eql(before);
  await button(page, 'Evaluate').click();
  await page
    .locator('[part=evaluation]')
    .getByText(/of 200 right/)
    .waitFor();
  await button(page, 'Tune').click();
  await button(page, 'Use the best').click();
  const { corrections, accuracy } = await onElement(page, (element) => element.evaluate());
  expect(corrections).to.equal(45);
  expect(await page.locator('[part=tuning]').innerText()).to.include(
    `${(100 * accuracy).toFixed(1)}%`,
  );
});
