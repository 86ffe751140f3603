import { it } from 'node:test';
import { readTable } from 'knn-classifier/core';
import { times } from '../../support/data.js';
import { expect, rejects } from '../../support/expect.js';
import { fit, input } from '../../support/tables.js';

const CLEAN = input('clean.csv').toString();
const LINES = CLEAN.trim().split('\n');
const CELLS = LINES.slice(1).map((line) => line.split(','));
const RECORDS = JSON.parse(input('records.json'));

const SAME_AS_CLEAN = {
  ...Object.fromEntries(
    Object.entries({
      'clean.csv': '',
      'excel-german.csv': 'decimal mark',
      'title-above-header.csv': 'Iris survey',
      'pasted.tsv': '',
      'records.json': '',
      'no-header.data': 'no header',
      'pandas-index.csv': 'row numbers',
      'id-column.csv': 'row numbers',
      'typed-by-hand.csv': '"Setosa" is read as "setosa"',
    }).map(([name, said]) => [name, [input(name), said]]),
  ),
  'full-width letters and a final stop': [
    CLEAN.replace('setosa', 'ｓｅｔｏｓａ').replace('virginica', 'virginica.'),
    'is read as',
  ],
  'a Blob': [new Blob([CLEAN])],
  'JSON Lines': [RECORDS.map((record) => JSON.stringify(record)).join('\n')],
  'records inside an object': [JSON.stringify({ count: 24, data: RECORDS }, null, 2)],
  'carriage returns alone': [CLEAN.replaceAll('\n', '\r')],
  'a sep= line': [`sep=|\n${CLEAN.replaceAll(',', '|')}`],
  'columns lined up with spaces': [CLEAN.replaceAll(',', '   ').replaceAll('\n', '\n  ')],
  'quotes after spaces': [CLEAN.replace(/,([a-z]\w+)$/gm, ', "$1"')],
  'quoted decimal commas': [CLEAN.replace(/(\d)\.(\d)/g, '"$1,$2"'), 'decimal mark'],
  'a trailing separator': [CLEAN.replaceAll('\n', ',\n')],
  'a title with commas': [`Iris survey, spring, plot 4\n${CLEAN}`, 'above the table'],
  'a comment, a total and a source': [
    `${CLEAN.replace('\n7.0', '\n# second site\n7.0')}Total,139,76,92,28\nSource: field notes\n`,
    'below the table',
  ],
  'a repeated header': [
    [...LINES.slice(0, 9), LINES[0], ...LINES.slice(9)].join('\n'),
    'repeated the header',
  ],
  'numbers as column names': [['0,1,2,3,species', ...LINES.slice(1)].join('\n')],
  'a unit on every number': [CLEAN.replace(/(\d\.\d)/g, '$1 cm'), 'unit "cm"'],
  "R's row names": [
    LINES.map((line, i) => (i ? `"${i}"\t` : '') + line.replaceAll(',', '\t')).join('\n'),
    'row numbers',
  ],
  'dates, names and remarks': [
    LINES.map(
      (line, i) =>
        (i ? `2024-03-${i},P${i},seen by the gate ${i} times,` : 'day,code,remark,') + line,
    ).join('\n'),
    'identifiers',
  ],
};
for (const [name, [source, said = '']] of Object.entries(SAME_AS_CLEAN)) {
  it(`gives the clean model for ${name}`, async () => {
    const { data, labels, report } = await fit(source);
    expect(data).to.eql(CELLS.flatMap((cells) => cells.slice(0, 4).map(Number)));
    expect(labels).to.eql(CELLS.map((cells) => cells[4]));
    expect([...report.notes, ...report.ignored.map(({ reason }) => reason)].join(' ')).to.include(
      said,
    );
  });
}

const NUMBERS = [
  ['x,label\n"1,234",a\n"12,345.5",b', [1234, 12345.5]],
  ['x;label\n1.234;a\n12.345,5;b', [1234, 12345.5]],
  ['x;y;label\n1.234;0,5;a\n2.000;1;b', [1234, 0.5, 2000, 1]],
  ['x;label\n1,234;a\n0,5;b', [1.234, 0.5]],
  ['x,label\n1.234,a\n2.500,b', [1.234, 2.5]],
  ["x;label\n1 234,5;a\n1'000;b\n12,34,567.5;c", [1234.5, 1000, 1234567.5]],
  [
    'x,label\n−1.5,a\n(2),b\n1E-3,c\n+.5,d\n0.30000000000000004,e',
    [-1.5, -2, 0.001, 0.5, 0.30000000000000004],
  ],
  ['x,label\n"$1,200.50",a\n-$3,b', [1200.5, -3]],
];
for (const [text, expected] of NUMBERS) {
  it(`reads the numbers in ${JSON.stringify(text)}`, async () =>
    expect((await fit(text)).data).to.eql(expected));
}

const REFUSALS = {
  'a stray word': [input('stray-word.csv'), 'Line 4', 'sepal_width', '3.2cm'],
  'a stray word after quoted lines and gaps': [
    'x,label\n1,"a\nb"\n\n2,a\nthree,b\n4,b',
    'Line 6',
    'three',
  ],
  'a stray word in the first row': ['x,label\nabc,a\n1,a\n2,b\n3,b', 'Line 2', 'abc'],
  'an ambiguous number': ['x;label\n1,234;a\n2,500;b', 'Line 2', '1.234 or 1234', 'decimal'],
  'a short row': ['x,y,label\n1,2,a\n3,b\n4,5,b\n6,7,b', 'Line 3 has 2 cells'],
  'a long row': ['x,y,label\n1,2,a\n3,5,1,b\n4,5,b\n6,7,b', 'Line 3 has 4 cells'],
  'an open quote': ['x,label\n1,a\n2,"b\n3,c', 'Line 3', 'quote'],
  'a huge number': ['x,label\n1,a\n1e200,b', 'Line 3', 'too large'],
  'an old workbook': [Buffer.from('d0cf11e0a1b11ae1', 'hex'), 'workbook', 'CSV'],
  'an HTML page': ['\n<!DOCTYPE html><title>404</title>', 'HTML'],
  'Windows-1252 bytes': [Buffer.from('x,label\n1,caf\xe9\n', 'latin1'), 'not UTF-8', 'encoding'],
  'UTF-16 without a mark': [Buffer.from(CLEAN, 'utf16le'), 'not UTF-8', 'utf-16le'],
  'JSON in a Markdown fence': ['```json\n[{"x": 1}]\n```', 'not valid JSON'],
  'broken JSON': ['[{"x": 1,', 'not valid JSON'],
  'an empty file': ['\n', 'empty'],
  'a header alone': ['x,y,label\n', 'no rows'],
  'a single column': ['x\n1\n2', 'only the column'],
  'a file over the limit': [new Uint8Array(2 ** 28 + 1), 'limit is 256 MB'],
};
for (const [name, [source, ...patterns]] of Object.entries(REFUSALS)) {
  it(`names the cause for ${name}`, () => rejects(fit(source), ...patterns));
}

it('follows the options that a message offers', async () => {
  expect((await fit('x;label\n1,234;a\n2,500;b', {}, { decimal: '.' })).data).to.eql([1234, 2500]);
  expect(
    (await fit(Buffer.from('x,label\n1,caf\xe9\n', 'latin1'), {}, { encoding: 'windows-1252' }))
      .labels,
  ).to.eql(['café']);
  expect((await fit('x,label\n1,a\n-,NA\n-999,b\n3,b', { missing: ['-', '-999'] })).data).to.eql([
    1, 2, 2, 3,
  ]);
});

it('reads rows, line ends and characters that straddle its pieces', async () => {
  const { data, labels } = await fit(
    Buffer.from(`x,label\r\n${times(90_000, (i) => `${i % 7},"名\r\n${i % 3}"`).join('\r\n')}`),
  );
  expect(data).to.eql(times(90_000, (i) => i % 7));
  expect(labels).to.eql(times(90_000, (i) => `名\n${i % 3}`));
});

it('fills in, encodes and skips, and reports each', async () => {
  const { knn, data, report, notes } = await fit(
    'Class,size,colour\na,1,red\nb,NA,blue\n,100,green\na,3,?',
  );
  expect(data).to.eql([1, 0, 1, 2, 1, 0, 3, 0, 0]);
  expect(report).to.deep.include({ label: 'Class', features: ['size', 'colour'], unlabelled: 1 });
  expect(notes)
    .to.include('the mean, 2,')
    .and.include('2 0/1 columns')
    .and.include('a missing value counts as unlike any other');
  expect([
    ...(
      await knn.encode([
        { COLOUR: 'Blue', size: null },
        { size: '4', colour: 'green' },
      ])
    ).data,
  ]).to.eql([2, 1, 0, 4, 0, 0]);
  knn.configure({ scale: 'standard' });
  expect((await knn.classify({ size: 1, colour: 'green' })).neighbors[0].distance).to.equal(
    Math.SQRT2,
  );
});

it('keeps labels as they were meant', async () => {
  const labelsOf = async (names, options) =>
    (await fit(`x,label\n${names.map((name, i) => `${i},${name}`).join('\n')}`, options)).labels;
  expect(await labelsOf(['007', '7'])).to.eql(['007', '7']);
  expect(await labelsOf(['1', '2.0'])).to.eql([1, 2]);
  expect(await labelsOf(['e\u0301', '\u00e9'])).to.eql(['\u00e9', '\u00e9']);
  expect(await labelsOf(['1.1', '1.10'])).to.eql(['1.1', '1.10']);
  expect(await labelsOf(['a', 'A', 'Cat', 'cat', 'cat'])).to.eql(['a', 'A', 'cat', 'cat', 'cat']);
  expect(await labelsOf(['Cat', 'cat'], { matchCase: true })).to.eql(['Cat', 'cat']);
  expect(
    (
      await fit([
        { x: 1, label: '1' },
        { x: 2, label: '2' },
      ])
    ).labels,
  ).to.eql(['1', '2']);
  expect(
    (
      await fit([
        { x: 1, label: 1 },
        { x: 2, label: '1' },
        { x: 3, label: 'b' },
      ])
    ).labels,
  ).to.eql([1, '1', 'b']);
});

it("assumes a locale's decimal mark only where the cells leave it in doubt", async () => {
  const read = async (cells, locale) =>
    (await fit([['x', 'label'], ...cells.map((cell) => [cell, 'a'])], {}, { locale })).data;
  expect([
    await read(['1,900'], 'en'),
    await read(['1,900'], 'de'),
    await read(['1,900', '0,5'], 'en'),
  ]).to.eql([[1900], [1.9], [1.9, 0.5]]);
});

it('matches the columns of a second table by name', async () => {
  const { knn } = await fit(CLEAN);
  expect(
    await knn.predictTable(
      await readTable(
        'PETAL_WIDTH;note;petal_length;sepal_width;Sepal_Length\n0,2;x;1,4;3,5;5,1\n2,5;y;6;3,3;6,3',
      ),
    ),
  ).to.eql(['setosa', 'virginica']);
  expect(await knn.predictTable('5.1,3.5,1.4,0.2\n6.3,3.3,6,2.5')).to.eql(['setosa', 'virginica']);
  await rejects(knn.predictTable('sepal_length,sepal_width\n1,2'), 'no column "petal_length"');
});
