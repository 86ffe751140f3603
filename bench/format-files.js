/** Made-up tables in the binary formats, and small files that stand for huge tables. */
import { strToU8, zipSync } from 'fflate';
import { parquetWriteBuffer } from 'hyparquet-writer';

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const value = (row, column) => Math.fround(Math.sin(row * 7919 + column * 104_729));
const labels = (rows) => ({ name: 'label', type: 'INT32', data: times(rows, (row) => row % 2) });
const parquet = (columnData, options) =>
  new Uint8Array(parquetWriteBuffer({ columnData, rowGroupSize: 1e6, ...options }));

function parquetLists(rows, list) {
  const schema = [
    { name: 'root', num_children: 2 },
    { name: 'vec', repetition_type: 'OPTIONAL', converted_type: 'LIST', num_children: 1 },
    { name: 'list', repetition_type: 'REPEATED', num_children: 1 },
    { name: 'element', repetition_type: 'OPTIONAL', type: 'FLOAT' },
    { name: 'label', repetition_type: 'REQUIRED', type: 'INT32' },
  ];
  const columns = [
    { name: 'vec', data: times(rows, list) },
    { name: 'label', data: labels(rows).data },
  ];
  return parquet(columns, { schema });
}

function npy(rows, columns) {
  const header = `{'descr': '<f4', 'fortran_order': False, 'shape': (${rows}, ${columns + 1}), }`;
  const data = new Float32Array(rows * (columns + 1)).map((_, i) => {
    const [row, column] = [Math.floor(i / (columns + 1)), i % (columns + 1)];
    return column < columns ? value(row, column) : row % 2;
  });
  const start = Buffer.from(`\x93NUMPY\x01\x00\x76\x00${header.padEnd(117)}\n`, 'latin1');
  return Buffer.concat([start, new Uint8Array(data.buffer)]);
}

const letters = (j) =>
  (j >= 26 ? letters(Math.floor(j / 26) - 1) : '') + String.fromCharCode(65 + (j % 26));

function sheetRow(number, cells, first = 0) {
  const written = cells.map((cell, j) => {
    const address = letters(first + j) + number;
    return typeof cell === 'number'
      ? `<c r="${address}"><v>${cell}</v></c>`
      : `<c r="${address}" t="inlineStr"><is><t>${cell}</t></is></c>`;
  });
  return `<row r="${number}">${written.join('')}</row>`;
}

function xlsx(rows, columns, below = '') {
  const base = 'http://schemas.openxmlformats.org';
  const kinds = `${base}/officeDocument/2006/relationships`;
  const main = `xmlns="${base}/spreadsheetml/2006/main"`;
  const type = 'application/vnd.openxmlformats';
  const link = (kind, target) =>
    `<Relationships xmlns="${base}/package/2006/relationships"><Relationship Id="rId1" Type="${kinds}/${kind}" Target="${target}"/></Relationships>`;
  const header = sheetRow(1, [...times(columns, (j) => `c${j}`), 'label']);
  const body = times(rows, (row) =>
    sheetRow(row + 2, [...times(columns, (j) => value(row, j)), 'ab'[row % 2]]),
  );
  const parts = {
    '[Content_Types].xml': `<Types xmlns="${base}/package/2006/content-types"><Default Extension="rels" ContentType="${type}-package.relationships+xml"/><Override PartName="/xl/workbook.xml" ContentType="${type}-officedocument.spreadsheetml.sheet.main+xml"/><Override PartName="/xl/worksheets/sheet1.xml" ContentType="${type}-officedocument.spreadsheetml.worksheet+xml"/></Types>`,
    '_rels/.rels': link('officeDocument', 'xl/workbook.xml'),
    'xl/_rels/workbook.xml.rels': link('worksheet', 'worksheets/sheet1.xml'),
    'xl/workbook.xml': `<workbook ${main} xmlns:r="${kinds}"><sheets><sheet name="Data" sheetId="1" r:id="rId1"/></sheets></workbook>`,
    'xl/worksheets/sheet1.xml': `<worksheet ${main}><sheetData>${header}${body.join('')}${below}</sheetData></worksheet>`,
  };
  const files = Object.entries(parts).map(([path, text]) => [path, strToU8(text)]);
  return zipSync(Object.fromEntries(files), { level: 1 });
}

/** Each takes the numbers of rows and of features. */
export const FORMATS = {
  '.xlsx': xlsx,
  Parquet: (rows, columns) =>
    parquet([
      ...times(columns, (j) => ({
        name: `c${j}`,
        type: 'FLOAT',
        data: times(rows, (row) => value(row, j)),
      })),
      labels(rows),
    ]),
  'Parquet lists': (rows, columns) =>
    parquetLists(rows, (row) => times(columns, (j) => value(row, j))),
  '.npy': npy,
};

export const SMALL_BUT_HUGE = {
  'A workbook with a stray cell at CZ1048576': () => xlsx(20, 3, sheetRow(1_048_576, ['x'], 103)),
  'Parquet with 10,000 lists of 1,000 zeros': () => {
    const zeros = Array(1000).fill(0);
    return parquetLists(10_000, () => zeros);
  },
  'Parquet with 1,000,000 × 10 zeros': () => {
    const data = new Int32Array(1e6);
    return parquet(times(10, (j) => ({ name: `c${j}`, type: 'INT32', data })));
  },
  'Parquet with 100 kB of text in each of 5,000 rows': () =>
    parquet(
      [
        { name: 'text', type: 'STRING', data: Array(5000).fill('é'.repeat(50_000)) },
        { ...labels(5000), name: 'x' },
        labels(5000),
      ],
      { statistics: false },
    ),
  'Sparse ARFF of 15,000 × 15,000': () =>
    `@relation r\n${times(15_000, (j) => `@attribute a${j} real\n`).join('')}@data\n${times(15_000, (i) => `{${i} 1}\n`).join('')}`,
  'LIBSVM of 15,000 × 15,000': () => times(15_000, (i) => `${i % 2} 1:1 ${i + 2}:1\n`).join(''),
};
