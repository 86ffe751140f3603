/** Each file has its own reading and controls, and the views name its rows and cells as it does. */
import { it } from 'node:test';
import { writeXlsx } from 'hucre/xlsx';
import { button, csvRows, file, trained } from '../support/controls.js';
import { times } from '../support/data.js';
import { expect, until } from '../support/expect.js';
import { axeViolations, site } from '../support/pages.js';

const pages = site();
const MODEL = file('x,y,label\n1,1,a\n9,9,b');
const batch = (page) => page.locator('[part=batch]');
const classify = (page, source) => page.setInputFiles('[name=queries]', source);
const property = (page, name) =>
  page.locator('knn-classifier').evaluate((element, key) => element[key], name);
const firstNeighbor = async (page) =>
  (await page.locator('[part=neighbors] tbody tr').first().innerText()).replace(/\s+/g, ' ');

async function type(field, text) {
  await field.fill(text);
  await field.press('Enter');
}

it("reads a second file by its own evidence, whatever was chosen for the model's", async () => {
  const page = await trained(
    pages,
    file('x;où;kind\n1,200;né;café\n250,500;né;thé', 't.csv', 'latin1'),
  );
  await page.getByLabel('Encoding').selectOption('windows-1252');
  await page.getByLabel('Decimal mark').selectOption(',');
  await classify(page, file('x,où,name\n1.251,né,Müller\n0.5,né,Öz'));
  expect((await csvRows(page))[1]).to.eql(['1.251', 'né', 'Müller', 'café', '1']);

  await classify(page, file('x;où\n1,300;né', 'old.csv', 'latin1'));
  await page.getByRole('alert').getByText('old.csv').waitFor();
  await batch(page).getByLabel('Encoding').selectOption('windows-1252');
  await page.getByText('1 row classified').waitFor();
  expect((await csvRows(page))[1]).to.eql(['1,300', 'né', 'café', '1']);
  expect(await batch(page).locator('.field > span').allInnerTexts()).to.eql([
    'Cells',
    'First row',
    'Separator',
    'Quotation marks',
    'Encoding',
    'Decimal mark',
    'Order in dates',
  ]);
  expect(await axeViolations(page)).to.eql([]);
});

it('lets a classified file have its own order in dates', async () => {
  const table = file('day,label\n13/01/2024,winter\n13/07/2024,summer');
  const page = await trained(pages, table, 'k="1" features="day"');
  await classify(page, file('day\n07/01/2024'));
  expect((await csvRows(page))[1][1]).to.equal('winter');
  await batch(page).getByLabel('Order in dates').selectOption('false');
  await page.locator('.preview').getByText('summer').waitFor();
});

it("classifies the sheet that has the model's columns", async () => {
  const page = await trained(pages, MODEL);
  const sheets = [
    { name: 'Prices', rows: [['item', 'price'], ...times(9, (i) => [`item ${i}`, i])] },
    {
      name: 'New',
      rows: [
        ['x', 'y'],
        [8, 8],
        [2, 1],
      ],
    },
  ];
  await classify(page, file(await writeXlsx({ sheets }), 'book.xlsx'));
  expect((await csvRows(page)).map((row) => row[2])).to.eql(['prediction', 'b', 'a']);
  await batch(page).getByLabel('Sheet').selectOption('Prices');
  await page.getByRole('alert').waitFor();
  await batch(page).getByLabel('Sheet').selectOption('New');
  await page.getByRole('alert').waitFor({ state: 'detached' });
});

it('names the file of a result, also after a second is cancelled', async () => {
  const page = await trained(pages, MODEL);
  await classify(page, file('x,y\n1,2', 'first.csv'));
  await page.getByText('1 row classified').waitFor();
  // The second file arrives only once it has been cancelled.
  await page.evaluate(() => {
    File.prototype.arrayBuffer = async function () {
      await new Promise((resolve) => (globalThis.deliver = resolve));
      return Blob.prototype.arrayBuffer.call(this);
    };
  });
  await classify(page, file('x,y\n1,2\n3,4', 'second.csv'));
  await page.getByText('How “second.csv” is read').waitFor();
  await button(page, 'Cancel').click();
  await page.evaluate(() => globalThis.deliver());
  await page.getByText('How “first.csv” is read').waitFor();
  expect(await batch(page).locator('[aria-live]').innerText()).to.match(/^first\.csv\s+1 row/);
});

it('classifies a file that is dropped on the panel, and keeps the model', async () => {
  const page = await trained(pages, MODEL);
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['x,y,label\n1,2,p\n8,8,q\n9,8,q'], 'more.csv'));
    return transfer;
  });
  await page.getByText('Predict more rows').dispatchEvent('dragover', { dataTransfer });
  expect(await page.locator('.drop').allInnerTexts()).to.eql(['Drop the file to predict its rows']);
  await page.getByText('Predict more rows').dispatchEvent('drop', { dataTransfer });
  await page.getByText('3 rows classified').waitFor();
  expect(await property(page, 'classes')).to.eql(['a', 'b']);
});

it('counts a word as missing in its column alone, and takes that back', async () => {
  const rows = times(12, (i) => [i === 4 ? 'none' : 1.5 * i, ['none', 'mild', 'severe'][i % 3]]);
  const page = await trained(pages, file(`dose,effect\n${rows.join('\n')}`));
  await button(page, 'Count it as missing').click();
  await page.getByText('12 examples ·').waitFor();
  expect(await property(page, 'classes')).to.have.members(['none', 'mild', 'severe']);
  expect(await axeViolations(page)).to.eql([]);
  await button(page, 'Stop counting "none" as missing in "dose"').click();
  await page.getByRole('alert').getByText('"none", which is not a number').waitFor();
});

it('shows the block that was read, and takes another', async () => {
  const page = await trained(pages, file('Fruit\n\nx,y,label\n1,5,a\n2,3,a\n8,4,b\n9,7,b'));
  const cells = page.getByLabel('Cells', { exact: true });
  expect(await cells.inputValue()).to.equal('A3:C7');
  await type(cells, 'B3:C6');
  await page.getByText('3 examples · 1 feature').waitFor();
  await type(cells, '');
  await page.getByText('4 examples · 2 features').waitFor();
  expect(await cells.inputValue()).to.equal('A3:C7');
});

it('offers to take quotation marks as text, where one is not closed', async () => {
  const page = await trained(pages, file('x,label\n1,"a"\n2,"a\n8,b\n9,b'));
  await page.getByRole('alert').waitFor();
  await page.getByLabel('Quotation marks').selectOption('false');
  await page.getByText('4 examples ·').waitFor();
});

it('names neighbours and mistakes by the rows of the file, with times and labels as typed', async () => {
  const rows = times(8, (i) => [
    `Person ${'ABCDEFGH'[i]}`,
    `2025-07-1${i} 23:17`,
    i < 4 || i === 7 ? '1.0' : '2.0',
  ]);
  const table = file(`Visits\n\nname,seen,group\n${rows.join('\n')}`);
  const page = await trained(pages, table, 'k="3" features="seen" label-column="group"');
  expect(await firstNeighbor(page)).to.match(/^Person D Row 7 1\.0 1\.000 2025-07-13 23:17 /);
  await button(page, 'Evaluate').click();
  expect(await page.locator('[part=mistakes] tbody').innerText()).to.match(
    /1\.0\s+2\.0\s+\S+\s+Person H\s+Row 11/,
  );
});

it('shows a label as it was typed after the model is saved and loaded', async () => {
  const page = await trained(pages, file('x,label\n1,1.0\n9,2.0'), 'k="1"');
  await page.getByText('2 examples ·').waitFor();
  await page.locator('knn-classifier').evaluate(async (each) => each.load(await each.save()));
  await page.locator('[part=label-column]').waitFor({ state: 'detached' });
  await classify(page, file('x\n8'));
  expect((await csvRows(page))[1][1]).to.equal('2.0');
  // The example on show is predicted from the other.
  expect((await page.locator('[part=label]').innerText()).trim()).to.equal('1.0');
});

it('measures by place in one press', async () => {
  const airports =
    'lon,lat,country,size\n10,60,NO,small\n14,60,SE,large\n10,50,NO,large\n18,50,SE,small';
  const page = await trained(pages, file(airports), 'k="2" scale="standard" label-column="size"');
  await button(page, 'Measure by place').click();
  await until(async () => (await property(page, 'options')).metric === 'haversine');
  await page
    .locator('knn-classifier')
    .evaluate((element) => element.classify({ lat: 60, lon: 10 }));
  await page.locator('[part=neighbors]').getByText('222.4 km').waitFor();
  expect((await property(page, 'report')).features).to.eql(['lat', 'lon']);
  expect(await page.getByRole('alert').count()).to.equal(0);
});
