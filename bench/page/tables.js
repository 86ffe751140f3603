/** Reading and fitting a made-up table in each text format, at any size. */
import { KnnClassifier, readTable } from '/dist/knn-classifier.js';
import { timed, watched } from './measure.js';

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const value = (row, column) => ((row * 7919 + column * 104_729) % 9973) / 8;
const cells = (row, columns, write = String) => times(columns, (j) => write(value(row, j), j));
const names = (columns) => times(columns, (j) => `c${j}`);
const lines = (rows, make) => times(rows, (row) => make(row, 'ab'[row % 2])).join('\n');
const csv = (rows, columns, write) =>
  `${names(columns)},label\n${lines(rows, (row, label) => `${cells(row, columns, write)},${label}`)}`;
const gzip = (text) =>
  new Response(new Blob([text]).stream().pipeThrough(new CompressionStream('gzip'))).blob();

const FORMATS = {
  CSV: (rows, columns) => csv(rows, columns),
  'CSV with units': (rows, columns) => csv(rows, columns, (x) => `${x} ${x % 2 < 1 ? 'kg' : 'g'}`),
  'Text with no header': (rows, columns) =>
    lines(rows, (row, label) => `${cells(row, columns, (x) => 'pqr'[(8 * x) % 3])},${label}`),
  'JSON Lines': (rows, columns) =>
    lines(
      rows,
      (row, label) => `{${cells(row, columns, (x, j) => `"c${j}":${x}`)},"label":"${label}"}`,
    ),
  'JSON by column': (rows, columns) =>
    `{${times(columns, (j) => `"c${j}":{${times(rows, (row) => `"${row}":${value(row, j)}`)}}`)},"label":{${times(rows, (row) => `"${row}":${row % 2}`)}}}`,
  ARFF: (rows, columns) =>
    `@relation r\n${names(columns)
      .map((name) => `@attribute ${name} real\n`)
      .join(
        '',
      )}@attribute label {a,b}\n@data\n${lines(rows, (row, label) => `${cells(row, columns)},${label}`)}`,
  LIBSVM: (rows, columns) =>
    lines(rows, (row) => `${row % 2} ${cells(row, columns, (x, j) => `${j + 1}:${x}`).join(' ')}`),
  Orange: (rows, columns) =>
    csv(rows, columns).replace(
      '\n',
      `\n${'continuous,'.repeat(columns)}discrete\n${','.repeat(columns)}class\n`,
    ),
  'CSV in gzip': (rows, columns) => gzip(csv(rows, columns)),
};

const PAST_A_LIMIT = {
  'A file of 300 MB': () => new Uint8Array(300e6),
  'gzip that unpacks to 1 GB': () =>
    gzip(new Blob(Array(100).fill(new Blob(['1,a\n'.repeat(2.5e6)])))),
  'One line of 3,000,000 cells': () => '1,'.repeat(3e6),
  'JSON nested 100,000 deep': () => `[{"x":${'['.repeat(1e5)}${']'.repeat(1e5)}}]`,
  'JSON with a new key in each of 20,000 records': () =>
    JSON.stringify(times(20_000, (i) => ({ [`k${i}`]: 1 }))),
  'LIBSVM with an index of 2,000,000,000': () => '1 1:1 2000000000:1',
};

export const list = () => ({ formats: Object.keys(FORMATS), refusals: Object.keys(PAST_A_LIMIT) });

let file;

export async function hold({ format, rows, columns }) {
  const contents = await (FORMATS[format] ?? PAST_A_LIMIT[format])(rows, columns);
  file = typeof contents === 'string' ? new TextEncoder().encode(contents) : contents;
  globalThis.gc();
}

export async function measure() {
  const knn = new KnnClassifier({ k: 1, scale: 'none' });
  const work = async () => void (await knn.fitTable(await readTable(file)));
  const { time, stall, result } = await watched(() =>
    timed(() => work().catch(({ code }) => code ?? 'a raw error')),
  );
  return { time, stall, refusal: result };
}
