import { KnnClassifier, KnnRegressor, readTable } from '../../src/core.ts';
import { likeliestLabel } from '../../src/extension/gaps.ts';
import { labelWriter } from '../../src/extension/label-style.ts';
import { expect } from '../support/expect.js';

/** What is written for a row halfway between the first two cells, or at the first if k is 1. */
async function written(cells, { k = 2, locale = 'en', Model = KnnRegressor } = {}) {
  const rows = cells.map((cell, i) => [i < 2 ? i : 10 * i, cell]);
  const table = await readTable([['x', 'y'], ...rows], { header: true, locale });
  const model = new Model({ k, weights: 'uniform', scale: 'none' });
  const report = await model.fitTable(table, { label: 'y' });
  const write = await labelWriter(table, report, Model === KnnRegressor);
  return write((await model.predict([{ x: 0.4 }]))[0]);
}

for (const [cells, expected, options] of [
  [['1995', '2004', '1961'], '1995', { k: 1 }],
  [['1995', '1998', '1961'], '1997'],
  [['130 g', '290 g', '500 g'], '210 g'],
  [['130 g', '290 g', '2 kg', '4.5 kg', '7 kg'], '210 g'],
  [['900 g', '2 kg', '3 kg'], '1.45 kg'],
  [['1,234 g', '2 kg', '3 kg'], '1,234 g', { k: 1 }],
  [['190 kg (420 lb)', '~220 kg', '60–80 kg'], '205 kg'],
  [['$1,200.50', '$1,300.50', '$8.00'], '$1,250.50'],
  [['$950', '$1,250', '$12,000'], '$1,100'],
  [['$1.2m', '$1.6m', '$900k'], '$1.4m'],
  [['$2.1 billion', '$2.5 billion', '$900 million'], '$2.3 billion'],
  [['$700 million', '$1.1 billion', '$3.5 billion'], '$900 million'],
  [['1.200,50 €', '1.300,10 €', '8,00 €'], '1.250,30 €'],
  [['1.200', '1.400', '950'], '1.300', { locale: 'de' }],
  [['1,250', '1,350', '2,125'], '1,300', { locale: 'de' }],
  [['12 000', '14 000', '950'], '13 000'],
  [['1,20,000', '1,40,000', '950'], '1,30,000'],
  [['12.5%', '13.1%', '40.0%'], '12.8%'],
  [['12', '14', '3.25'], '13'],
  [['0.00012', '0.00016', '0.5'], '0.00014'],
  [['123456789', '123456791', '5'], '123456790'],
  [['−4.5 °C', '−1.5 °C', '3.0 °C'], '−3.0 °C'],
  [['-$40', '-$20', '$5'], '-$30'],
  [['(40)', '(20)', '5'], '(30)'],
  [['-0.3', '0.26', '4.1', '5'], '-0.02'],
  [['1.2e-7', '1.6e-7', '3.0e-5'], '1.4e-7'],
  [['1,5', '2,0', '1,5'], '1,5', { k: 1, Model: KnnClassifier }],
  [['2.0', '1.5', '2.0'], '2.0', { k: 1, Model: KnnClassifier }],
]) {
  it(`writes ${expected} among ${cells.join('; ')}`, async () => {
    expect(await written(cells, options)).to.equal(expected);
  });
}

it('takes the last column with gaps for the label, but not remarks, names or ranks', async () => {
  const columns = {
    size: ['1', '2', '3', '4', '5', '7'],
    kind: ['a', 'b', 'a', 'b', 'a', 'b'],
    open: ['a', 'b', 'a', 'b', 'TBD', '?'],
    few: ['a', 'b', 'a', '', '', ''],
    Notes: ['old', 'new', 'old', 'new', '', ''],
    Other: ['', 'Sold early', '', '', 'Bruised', ''],
    Pos: ['G', 'F', 'G', 'C', '', 'F'],
    grade: ['A', 'B', 'C', '', '', ''],
    Rank: ['', '1', '2', '3', '4', '5'],
  };
  const labelOf = async (...names) => {
    const rows = columns.size.map((_, row) => names.map((name) => columns[name][row]));
    return likeliestLabel(await readTable([names, ...rows], { header: true }));
  };
  expect([
    await labelOf('size', 'open', 'kind'),
    await labelOf('size', 'few', 'kind'),
    await labelOf('size', 'open', 'Notes'),
    await labelOf('size', 'kind', 'Other'),
    await labelOf('Rank', 'kind', 'size'),
    await labelOf('size', 'Pos', 'kind'),
    await labelOf('size', 'grade', 'kind'),
  ]).to.eql(['open', 'few', 'open', 'kind', 'size', 'Pos', 'grade']);
});
