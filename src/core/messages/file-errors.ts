/** The errors of file formats. They load with their readers and writers, so a page seldom fetches them. */
import { errorMaker } from '../error.js';
import { listed } from './errors.js';
import { counted, number, quote } from './quote.js';

const FOREIGN_FILES = {
  zip: 'a ZIP archive, or a spreadsheet of another kind than .xlsx. Unpack it, or save the sheet as .xlsx or CSV.',
  xls: 'an old or password-protected Excel workbook. Save the sheet as .xlsx with no password, or as CSV.',
  pdf: 'a PDF document, not a table. Export the data as CSV.',
  binary:
    'binary, and no table of a kind that can be read here. Export the data as CSV, .xlsx or Parquet.',
  model: 'a saved model, not a table. Open it with load.',
  markup:
    'an HTML or XML page, not a table. It may be an error or sign-in page: check that the address leads to the raw file.',
};

export type ForeignFormat = keyof typeof FOREIGN_FILES;

const DAMAGE = {
  json: 'its header is not JSON',
  header: 'its header lacks a field, or has one of the wrong kind',
  checksum: 'its checksum does not match, so it was altered after saving',
  version: 'its format version does not exist',
  length: 'its length does not match its header',
  ids: 'its ids do not ascend',
  labels: 'a row has no label',
  payloads: 'its payloads are not valid',
  learned: 'its learned scaling is not valid',
};

export type Damage = keyof typeof DAMAGE;

const TYPE_ERRORS = {
  invalidModelSource: ({ value }: { value: unknown }) =>
    `The saved model is ${quote(value)}; expected a Uint8Array, an ArrayBuffer or a Blob.`,
  invalidRecord: ({ position, value }: { position: number; value: unknown }) =>
    `Record ${position} is ${quote(value)}; expected an object with a value per column.`,
  foreignFile: ({ format }: { format: ForeignFormat }) => `The file is ${FOREIGN_FILES[format]}`,
  wrongEncoding: ({ encoding, hasNul }: { encoding: string; hasNul: boolean }) =>
    `The file is not ${encoding.toUpperCase()} text: ${hasNul ? 'it holds NUL characters' : 'some of its bytes are not valid'}. Save it as CSV (UTF-8), or set encoding to the one it has, such as "windows-1252", "gbk" or "utf-16le".`,
  jsonNotTable: () =>
    'The JSON is not a table; expected an array of records, one record per line, or a layout of pandas. Open a saved model with load.',
  nestedTooDeeply: () => 'A value is nested too deeply to be a cell, or holds itself.',
  unsupportedArray: ({ type }: { type: string }) =>
    `The NumPy array's type is ${quote(type)}; expected little-endian numbers or booleans.`,
  unsupportedCodec: ({ codec, supported }: { codec: string; supported: readonly string[] }) =>
    `The Parquet file is compressed with ${codec}; expected one of ${supported.join(', ')}.`,
};

const RANGE_ERRORS = {
  recordsDiffer: ({ records, keys }: { records: number; keys: number }) =>
    `The first ${counted(records, 'record')} have ${counted(keys, 'different key')}, so they are no table; expected the same keys in each.`,
  unknownSheet: ({ sheet, sheets }: { sheet: string; sheets: readonly string[] }) =>
    `There is no sheet ${quote(sheet)}; the sheets are ${listed(sheets)}.`,
  tooManySpans: ({ limit }: { limit: number }) =>
    `The table's merged cells cover more than the limit of ${number(limit)} places.`,
  unpacksTooLarge: ({ limit }: { limit: number }) =>
    `The file unpacks to more than the limit of ${limit / 2 ** 20} MB. Use fewer rows or columns.`,
  sheetTooLarge: (limits: { rows: number; columns: number; characters: number }) =>
    `A workbook holds ${counted(limits.rows, 'row')}, ${counted(limits.columns, 'column')} and ${counted(limits.characters, 'character')} in a cell. Download CSV instead.`,
};

/** `detail` is the engine's own message. */
const SYNTAX_ERRORS = {
  invalidLine: ({ format, line, text }: { format: string; line: number; text: string }) =>
    `Line ${line} is not valid ${format}: ${quote(text)}.`,
  invalidJson: ({ line, detail }: { line?: number; detail: string }) =>
    `${line === undefined ? 'The file' : `Line ${line}`} is not valid JSON: ${detail}.`,
};

const OTHER_ERRORS = {
  damagedFile: ({ format }: { format: 'gzip' | 'xlsx' | 'parquet' | 'npy' }) =>
    `The ${format} file is truncated or damaged. Download or save it again.`,
  notModel: () =>
    'The file is not a saved model, or it is truncated or damaged; expected one from save(), ml5 or ml-knn.',
  truncatedModel: ({ bytes, expected }: { bytes: number; expected?: number }) =>
    `The saved model is truncated: it has ${expected ? `${bytes} of its ${expected}` : `only ${bytes}`} bytes.`,
  damagedModel: ({ damage }: { damage: Damage }) =>
    `The saved model is damaged: ${DAMAGE[damage]}.`,
  newerModel: ({ version, supported }: { version: number; supported: number }) =>
    `The saved model has format version ${version}, which is newer than the version ${supported} that this release reads. Upgrade knn-classifier.`,
  newerFeature: ({ feature }: { feature: string }) =>
    `The saved model needs ${quote(feature)}, which this release does not have. Upgrade knn-classifier.`,
  wrongTask: ({ task }: { task: string }) =>
    `The saved model is for ${task}. Load it with ${{ regression: 'KnnRegressor', search: 'NearestNeighbors' }[task] ?? 'KnnClassifier'}.`,
  emptyMl5Model: () => 'The ml5 model holds no examples; expected at least one.',
  damagedMl5Model: ({ key, length }: { key: string; length: number }) =>
    `The ml5 model is damaged: class ${key} has ${length} values, which does not match its shape.`,
  damagedMlKnnModel: () => 'The ml-knn model is damaged: a node of its tree has no row.',
  customMetric: () =>
    'The ml-knn model used a custom metric, which its file does not hold. To load its rows, set isEuclidean to true in the file, then configure the metric.',
};

export type FileMessages = typeof TYPE_ERRORS &
  typeof RANGE_ERRORS &
  typeof SYNTAX_ERRORS &
  typeof OTHER_ERRORS;

export const fileError = errorMaker<FileMessages>(
  TYPE_ERRORS,
  RANGE_ERRORS,
  SYNTAX_ERRORS,
  OTHER_ERRORS,
);
