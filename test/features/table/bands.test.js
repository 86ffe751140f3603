import { it } from 'node:test';
import { readTable } from 'knn-classifier/core';
import { expect } from '../../support/expect.js';
import { column, fit, input } from '../../support/tables.js';

const twice = (cells) => column([...cells, ...cells]);
const typeOf = async (cells) => (await fit(twice(cells))).report.details.types[0];
const encoded = async (knn, cells) => [
  ...(await knn.encode(await readTable(cells.map((x) => ({ x }))))).data,
];

it("reads a survey's four bands in order", async () => {
  const { report, data, warnings } = await fit(input('time-bands.csv'));
  expect([report.details.types, warnings]).to.eql([['number', 'ordinal'], []]);
  expect(data.slice(-8)).to.eql([16, 0, 17, 1, 18, 2, 19, 3]);
});

for (const bands of [
  ['Under 18', '18-24', '25-34', '65+'],
  ['Less than 6 months', '6 months to 1 year', '1-3 years', '10+ years'],
  ['None', '1-2', '3 to 5', '6 or more'],
  ['0', '1-2', '3-5', '>5'],
  ['Under $9,000', '$9,000 - $19,999', '$20k–$50k', '$1M+'],
  ['(-inf, 2.5]', '(2.5, 10.0]', '(10.0, inf]'],
  ['[0-10)', '[10-20)', '[100-110)'],
  ['<500 g', '500 g - 2 kg', 'over 2 kg'],
]) {
  it(`orders ${bands.join(', ')}`, async () => {
    const { report, data, warnings } = await fit(twice(bands.toReversed()));
    expect([report.details.types, warnings]).to.eql([['ordinal'], []]);
    expect(data.slice(0, bands.length)).to.eql([...bands.keys()].reverse());
  });
}

it('keeps numbers with a few bounds, and ranges that were measured, as numbers', async () => {
  expect(await typeOf(['<10', '12', '15', '31', '40-45'])).to.equal('number');
  expect(await typeOf(['180–210 cm', '150–200 cm', '90–160 cm'])).to.equal('number');
});

it('takes bands that have no order for plain categories', async () => {
  expect(await typeOf(['18-24', '25-34', '65+', 'Prefer not to say'])).to.equal('category');
  expect(await typeOf(['1-3 years', '2-5 years', '6 months to 2 years'])).to.equal('category');
});

it('takes a placeholder among bands for a gap, and two spellings for one band', async () => {
  const { data } = await fit(twice(['18-24', '25-34', '65+', 'Unknown', '25 – 34']));
  expect(data.slice(0, 5)).to.eql([0, 1, 2, 1, 1]);
});

it('gives the middles of bands that are declared to be numbers', async () => {
  const { data } = await fit(twice(['10-19', '20-29', '65+']), { columns: { x: 'number' } });
  expect(data.slice(0, 3)).to.eql([14.5, 24.5, 65]);
});

it('finds the band of a later spelling or amount', async () => {
  const { knn } = await fit(twice(['18-24', '25-34', '65+']));
  expect(await encoded(knn, ['18 to 24', 30, '65 and over', 80])).to.eql([0, 1, 2, 2]);
});

it('keeps the order when bands are added and removed', async () => {
  const { knn } = await fit(twice(['5-9', '20-29', '100+']));
  await knn.add([{ x: '10-19' }], ['a']);
  expect(await encoded(knn, ['5-9', '10-19', '20-29', '100+'])).to.eql([0, 1, 2, 3]);
  await knn.remove([0, 3]);
  expect(await encoded(knn, ['10-19', '20-29', '100+'])).to.eql([0, 1, 2]);
});
