/** What a file declares outranks a guess. */
import { it } from 'node:test';
import { KnnRegressor, readTable } from 'knn-classifier/core';
import { times } from '../../support/data.js';
import { expect, rejects } from '../../support/expect.js';
import { fit, input, reloaded, written } from '../../support/tables.js';

const rowsOf = (table) => [table.columns, ...times(table.size, (row) => table.row(row))];
const encoded = async (knn, source) => [...(await knn.encode(await readTable(source))).data];

it("leaves pandas' named index out of the features, unless it is asked for", async () => {
  const table = await readTable(input('named-index-regression.parquet'));
  const report = await new KnnRegressor().fitTable(table, { label: 'rent' });
  expect([report.features, report.details.ignored[0].code]).to.eql([['area'], 'declared']);
  const asked = await new KnnRegressor().fitTable(table, { label: 'rent', features: ['flat'] });
  expect(asked.features).to.eql(['flat']);
});

it("reads a struct's fields as numbers", async () => {
  const { report, data } = await fit(input('struct-column.parquet'));
  expect(report.features).to.eql(['at.x', 'at.y']);
  expect(data).to.eql([0, 0, 1, 2, 2, 4, 3, 6, 4, 8, 5, 10]);
});

it('reads nested structs and lists, with gaps at each level', async () => {
  const source = written('nested.parquet');
  expect(rowsOf(await readTable(source))).to.eql([
    ['item.size.w', 'item.size.h', 'item.vec', 'item.parts', 'single', 'tags', 'label'],
    [1, 2.5, '[1,2]', '[{"a":1,"b":"x"}]', `[${Math.fround(0.1)},2]`, '["p","q"]', 'a'],
    ['', '', '', '[]', '[]', '[]', 'b'],
    ['', '', '', '', '[3,4]', '', 'a'],
    [3, '', '[5,6]', '', '[5,null]', '["r"]', 'b'],
  ]);
  expect((await fit(source, { features: ['item.vec'] })).data).to.eql([1, 2, 3, 4, 3, 4, 5, 6]);
  await rejects(fit(source, { features: ['single'] }), 'Record 4', 'a list of 2 numbers');
});

it("follows pandas' categoricals", async () => {
  const { knn, report } = await fit(written('categoricals.parquet'), { label: 'region' });
  expect(report.details.types).to.eql(['category', 'ordinal']);
  expect([knn.classes, report.unlabelled]).to.eql([['ASIA', 'Asia', 'NA'], 1]);
});

it("keeps ARFF's nominal values as declared, in features, labels and later rows", async () => {
  const { knn, warnings } = await fit(input('nominal.arff'));
  expect([knn.size, knn.classes, warnings]).to.eql([24, ['ASIA', 'EU', 'NA'], []]);
  expect(await encoded(await reloaded(knn), 'g,x\nNA,1\nYes,2\nnull,3\nyes,4')).to.eql([
    1, 0, 0, 0, 1, 0, 1, 0, 0, 2, 0, 0, 1, 0, 3, 0, 0, 0, 1, 4,
  ]);
  const byG = await fit(input('nominal.arff'), { label: 'g' });
  expect(byG.knn.classes).to.have.members(['yes', 'Yes', 'NA', 'null']);
});

const arff = (attribute, rows) =>
  `@relation r\n@attribute a ${attribute}\n@attribute c {p,q}\n@data\n${rows.map((cell, i) => `${cell},${'pq'[i % 2]}`).join('\n')}`;

it('takes a declared value that only a later file has for a new one', async () => {
  const kind = '{yes,Yes,NA,maybe}';
  const { knn } = await fit(arff(kind, ['yes', 'maybe']));
  await knn.add(await readTable(arff(kind, ['Yes', 'NA'])), ['p', 'q']);
  expect(knn.dimensions).to.equal(4);
});

it("keeps declared labels that look like gaps or like one number, but obeys the user's markers", async () => {
  const classes = async (values, options) =>
    (await fit(arff(`{${values}}`, values), { label: 'a', ...options })).knn.classes;
  expect(await classes(['1', '1.0', '2'])).to.eql(['1', '1.0', '2']);
  expect(await classes(['TBD', 'x', 'y'])).to.eql(['TBD', 'x', 'y']);
  expect(await classes(['NA', 'x', 'y'], { missing: ['NA'] })).to.eql(['x', 'y']);
});

for (const [pattern, cell, iso] of [
  ['dd/MM/yyyy', '01/02/2024', '2024-02-01'],
  ['MM.dd.yy', '01.02.24', '2024-01-02'],
  ['ddMMyyyyHHmm', '010220240930', '2024-02-01T09:30:00'],
  ['EEE, d MMM yyyy h:mm a', 'Thu, 1 Feb 2024 12:05 AM', '2024-02-01T00:05:00'],
  ["yyyy-MM-dd'T'HH:mm:ss.SSSZ", '2024-02-01T13:00:01.250+0100', '2024-02-01T13:00:01.250+0100'],
  ['HH.mm', '9.30', '09:30:00'],
  ["yyyy-'W'ww", '2024-W05', '2024-W05'],
]) {
  it(`reads ARFF's date pattern ${pattern}`, async () => {
    const table = await readTable(arff(`date "${pattern}"`, [`"${cell}"`, '?']));
    expect([table.cell(0, 0), table.cell(1, 0)]).to.eql([iso, '']);
  });
}

it("needs no dayFirst for ARFF's dates, and names one that breaks the pattern", async () => {
  const { data } = await fit(arff('date dd/MM/yyyy', ['01/02/1970', '02/01/1970']));
  expect(data).to.eql([31, 1]);
  await rejects(readTable(arff('date dd/MM/yyyy', ['1970-01-02'])), 'Line 5 is not valid ARFF');
});
