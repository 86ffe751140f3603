import { readHtmlTable } from '../src/html-table.ts';
import { expect } from './support/expect.js';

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
