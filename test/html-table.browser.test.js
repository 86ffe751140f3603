import { KnnClassifier } from '../src/core.ts';
import { readHtmlTable } from '../src/html-table.ts';
import { expect, rejects } from './support/expect.js';

function read(markup) {
  const { header, rows } = readHtmlTable(
    Object.assign(document.createElement('table'), { innerHTML: markup }),
  );
  return [header, ...rows];
}

it('joins stacked headers and repeats merged cells', () => {
  expect(
    read(
      '<tr><th rowspan=2>Kind<th colspan=2>Size<tr><th>min<th>max<tr><td rowspan=2>a<td colspan=2>1<tr><td>2<td>3',
    ),
  ).to.eql([
    ['Kind', 'Size min', 'Size max'],
    ['a', '1', '1'],
    ['a', '2', '3'],
  ]);
});

it('drops footnote marks and hidden text, but not powers', () => {
  const cells = [
    '12<sup><a href=#n>[1]</a></sup>',
    '13<sup>2</sup>',
    '14*',
    '15[a]',
    'A*',
    '<span style="display:none">007</span>7',
    '2 × 10<sup>3</sup>',
    '4 m<sup>2</sup>',
    '—',
  ];
  expect(read(`<tr><td>${cells.join('<td>')}`)[1]).to.eql([
    '12',
    '13',
    '14',
    '15',
    'A*',
    '7',
    '2e3',
    '4 m^2',
    '',
  ]);
});

it('leaves out inner headers, banners and the footer', () => {
  const markup =
    '<tr><th>x<th>y<tr><td>1<td>a<tr><td colspan=2>Section two<tr><th>x<th>y<tr><th>2<td>b<tfoot><tr><td>3<td>sum';
  expect(read(markup)).to.eql([
    ['x', 'y'],
    ['1', 'a'],
    ['2', 'b'],
  ]);
});

/** In the document, where stylesheets apply. */
function readInPage(markup, styles = '') {
  document.body.innerHTML = `<style>${styles}</style><table>${markup}</table>`;
  const { header, rows } = readHtmlTable(document.querySelector('table'));
  return [header, ...rows];
}

it('leaves out what is hidden or marked to be ignored, and keeps the columns in line', () => {
  const markup = `<tr><th>x<th class=gone>key<th data-knn-ignore>Actions<th>y
    <tr><td><span class=gone>007</span>7<td hidden>k<td>Edit<td><span class=reader>about</span>a
    <tr class=gone><td>0<td>0<td>0<td>filtered<tr data-knn-ignore><td>0<td>0<td>ad
    <tr><td data-knn-ignore>8<td class=gone>k<td>Edit<td>b<i style="visibility:hidden">pad</i>`;
  const styles = '.gone { display: none } .reader { position: absolute; clip: rect(0 0 0 0) }';
  expect(readInPage(markup, styles)).to.eql([
    ['x', 'y'],
    ['7', 'a'],
    ['', 'b'],
  ]);
});

it('reads names on sort buttons, icons by their text, and controls by their value', () => {
  const markup = `<tr><th><button>Area ▲</button><th><a href=#u>km<sup>2</sup></a><th>Open<th>Land<th>Done
    <tr><td>1 <button>Edit</button><td><input value=2.5><td><img alt=Yes><td><img alt=Flag> Peru<td><input type=checkbox checked>
    <tr><td>2<a href=#n><sup>3</sup></a><td>4<td><svg role=img><title>No</title></svg><td>Chile[nb 1]*<td><input type=checkbox>`;
  expect(readInPage(markup)).to.eql([
    ['Area', 'km^2', 'Open', 'Land', 'Done'],
    ['1', '2.5', 'Yes', 'Peru', 'yes'],
    ['2', '4', 'No', 'Chile', 'no'],
  ]);
});

it('reads a table in a frame of the same origin', () => {
  const { contentDocument } = document.body.appendChild(document.createElement('iframe'));
  contentDocument.body.innerHTML = '<table><tr><th>x<tr><td><b>1</b><sup>[2]</sup></table>';
  expect(readHtmlTable(contentDocument.querySelector('table')).rows).to.eql([['1']]);
});

it('is not held up by long runs of marks, or by huge spans', () => {
  const marks = '§'.repeat(5000);
  expect(read(`<tr><td>a${marks}x<td>a${marks}`)[1]).to.eql([`a${marks}x`, 'a']);
  expect(read(`<tr><td colspan=1000 rowspan=0>a<td>1${'<tr><td>2'.repeat(3000)}`).at(-1)).to.eql([
    'a',
    '2',
  ]);
  expect(() => read('<tr><td colspan=1000 rowspan=0>a'.repeat(3000))).to.throw('merged cells');
});

it('keeps the lines of a cell from running together as one number', () => {
  const cells = {
    '12<br>130': '12; 130',
    '12 <br> <b>130</b>': '12; 130',
    '<p>12</p><p>130</p>': '12; 130',
    '12<hr>130': '12; 130',
    '12<br>–130': '12; –130',
    '12<span style="display:block">130</span>': '12; 130',
    '<span style="white-space:pre-line">12\n130</span>': '12; 130',
    '<s>12</s> 130': '130',
    '12\n130': '12 130',
    '<div style="display:flex"><b>12</b><i>.5</i></div>': '12.5',
    '12<br>kg': '12 kg',
    'New<br>York': 'New York',
  };
  expect(readInPage(`<tr><td>${Object.keys(cells).join('<td>')}`)[1]).to.eql(Object.values(cells));
});

const FRUIT_HEADER = '<tr><th>name<th>width<th>mass<th>kind';
const FRUIT_ROWS = '<tr><td>Bing<td>2<td>10<td>cherry<tr><td>Galia<td>20<td>900<td>melon';
const FRUIT = [
  ['name', 'width', 'mass', 'kind'],
  ['Bing', '2', '10', 'cherry'],
  ['Galia', '20', '900', 'melon'],
];

it('takes words across columns of values for no value', () => {
  const rows = {
    '<td>Lost<td colspan=3>No data': ['Lost', '', '', ''],
    '<th>Lost<td colspan=3>Eaten in 2020': ['Lost', '', '', ''],
    '<td>Lost<td colspan=2>Not weighed<td>melon': ['Lost', '', '', 'melon'],
    '<td>Lost<td>3<td colspan=2>cherry': ['Lost', '3', '', 'cherry'],
    '<td colspan=2>Total<td>910<td>': ['Total', '', '910', ''],
    '<td><td colspan=2>5<td>': ['', '5', '5', ''],
  };
  for (const [markup, row] of Object.entries(rows)) {
    expect(read(`${FRUIT_HEADER}${FRUIT_ROWS}<tr>${markup}`), markup).to.eql([...FRUIT, row]);
  }
});

it('repeats a word that columns of words share, but not a remark across them', () => {
  const markup = `<tr><th>tool<th>a<th>b<th>c<tr><td>p<td>Yes<td>No<td>No
    <tr><td>q<td colspan=3>Yes<tr><td>r<td colspan=2>Partly<td>No
    <tr><td>s<td colspan=3>Discontinued<tr><td>t<td colspan=2>No data<td>No`;
  expect(read(markup).slice(2)).to.eql([
    ['q', 'Yes', 'Yes', 'Yes'],
    ['r', 'Partly', 'Partly', 'No'],
    ['s', '', '', ''],
    ['t', '', '', 'No'],
  ]);
});

it('takes a heading for neither the header nor a row, wherever it stands', () => {
  for (const heading of [
    '<th>Stone fruit',
    '<th>Stone fruit<td><td><td>',
    '<th colspan=2>Stone fruit',
    '<td>Stone fruit',
    '<td colspan=2>Stone fruit<td><td>',
    '<td><td colspan=2>Stone fruit',
    '<td colspan=2>2024<td colspan=2>',
    '<td colspan=2>Stone fruit<td colspan=2>(continued)',
  ]) {
    const row = `<tr>${heading}`;
    expect(read(row + FRUIT_HEADER + row + FRUIT_ROWS + row), heading).to.eql(FRUIT);
    expect(read(row + FRUIT_ROWS), heading).to.eql([undefined, ...FRUIT.slice(1)]);
  }
});

it('joins a lone group, a unit and years to the header, but not a total or a section', () => {
  const headerOf = (markup) => read(markup + FRUIT_ROWS)[0].join();
  expect([
    headerOf(`<tr><td><th colspan=2>Size<td>${FRUIT_HEADER}`),
    headerOf(`${FRUIT_HEADER}<tr><th><th><th>g<th>`),
    headerOf('<tr><th><th colspan=2>Crop<th><tr><th>name<th>2023<th>2024<th>kind'),
    headerOf(`${FRUIT_HEADER}<tr><th>All<th>22<th>910<th>`),
    headerOf(`${FRUIT_HEADER}<tr><th>Europe<th colspan=3>First harvest`),
  ]).to.eql([
    'name,Size width,Size mass,kind',
    'name,width,mass g,kind',
    'name,Crop 2023,Crop 2024,kind',
    'name,width,mass,kind',
    'name,width,mass,kind',
  ]);
});

it('keeps a name across columns of numbers in a header of plain cells', () => {
  const [, first] = read(`<tr><td>name<td colspan=2>size<td>kind${FRUIT_ROWS}`);
  expect(first).to.eql(['name', 'size', 'size', 'kind']);
});

it('keeps the name of a subtotal that stands beside a merged group', () => {
  const markup = `<tr><th>club<th>season<th>league<th>goals
    <tr><td rowspan=3>Rovers<td>spring<td>first<td>4<tr><td>autumn<td>first<td>5
    <tr><td colspan=2>Total<td>9`;
  expect(read(markup).at(-1)[1]).to.equal('Total');
  expect(read(markup.replace('first<td>4', '1<td>4').replace('first', '2')).at(-1)).to.eql([
    'Rovers',
    'Total',
    '',
    '9',
  ]);
});

it('gives a fit no number for two lines of numbers, and no class for "No data"', async () => {
  const model = new KnnClassifier({ k: 1 });
  const fit = (row) => model.fitTable(read(FRUIT_HEADER + FRUIT_ROWS + row), { label: 'kind' });
  expect((await fit('<tr><td>Lost<td colspan=3>No data')).unlabelled).to.equal(1);
  expect((await model.examples()).labels).to.eql(['cherry', 'melon']);
  await rejects(fit('<tr><td>Twin<td>3<td>12<br>130<td>cherry'), '"12; 130"');
});

it("takes a dash, a footnote mark or an editor's note alone for an empty cell", () => {
  const cells = ['[data missing]', '[<i>data missing</i>]', '[a]', '[3][4]', '−', '[red]'];
  expect(read(`<tr><td>x<td>${cells.join('<td>')}`)[1]).to.eql(['x', '', '', '', '', '', '[red]']);
});

it('keeps a row of <th> cells whose label is empty, unless it is a total', () => {
  const added = (markup) => read(`${FRUIT_HEADER}${FRUIT_ROWS}${markup}`).slice(3);
  expect(added('<tr><th>Fuji<th>8<th>200<td>')).to.eql([['Fuji', '8', '200', '']]);
  expect(added('<tr><th>Fuji<th>8<th>200<th>')).to.eql([['Fuji', '8', '200', '']]);
  expect(added('<tr><th>Total<th>22<th>910<th>')).to.eql([]);
  expect(read('<tr><th>a<th>b<th>c<tr><th>p<th>q<td><tr><th>r<th>s<td>yes')).to.eql([
    ['a', 'b', 'c'],
    ['p', 'q', ''],
    ['r', 's', 'yes'],
  ]);
});
