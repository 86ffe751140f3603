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
