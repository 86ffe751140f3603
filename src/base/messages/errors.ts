/**
 * The English text of errors, by code. Values hold facts and never words, so that an interface
 * can word the same error in another language. Rows and columns of numbers count from 0.
 */
import { counted, number, quote } from './quote.js';

/** With no `value`, it is the features or their scaling that a metric cannot take. */
export interface OutsideDomain {
  metric: string;
  dimensions: number;
  column?: string | number;
  value?: number;
  /** One of the column's, if it has categories. */
  category?: string;
}

/** A place in a table's file, counting from 1. */
export interface Place {
  unit: 'Line' | 'Record' | 'Row';
  position: number;
}

export interface CellPlace extends Place {
  column: string;
  text: string;
}

/** A cell that is not of its column's type. `length` is that of the column's vectors. */
export interface StrayCell extends CellPlace {
  type: 'number' | 'date' | 'vector';
  length?: number;
}

export interface Coordinate {
  row: number;
  column: number;
  value: unknown;
}

const EXPECTED = {
  count: 'a positive integer',
  filter: 'a function that answers at once, not with a promise',
  payloads: 'an array with one JSON value per row',
  sampleWeights: 'an array with one number per row',
  neighborCount: 'a positive integer, or auto',
  featureWeights: 'a factor from 0 to 1e6 for each feature, in an array or by name, and not all 0',
  classWeights: 'balanced, or an object with a factor from 0 to 1e6 by label',
  groups: "a column's name, or an array with a string or number for each example",
  share: 'a number above 0 and below 1',
  threshold: 'an object with one label and a probability from 0 to 1, such as { "fraud": 0.3 }',
  times: "a column's name, or an array with a number or date for each example",
  order: 'a number from 1 up, or Infinity',
  distance: 'a number from 0 up',
  gpu: 'a GPU object, such as navigator.gpu',
  embedder: 'an object with a string id and a function embed',
  signal: 'an AbortSignal',
  function: 'a function',
  boolean: 'true or false',
  columnName: "a column's name",
  columnNames: 'an array of column names',
  columnPositions: 'an array of positions in a row',
  strings: 'an array of strings',
  wordsByColumn: 'an object that gives an array of strings by column name',
  range: 'a block of cells, such as "B3:F20"',
  values: 'at least one value, and not auto',
  group: 'a string or a number',
  modelName: "a model's name on the hub, or a folder",
  sheetName: "a sheet's name",
  columnTypes: 'an object that gives number, category, text, date, vector or ignore by column name',
  separator: 'text such as "," or ";"',
  decimalMark: '"." or ","',
  encoding: 'a name such as "utf-8" or "windows-1252"',
};

/** What an option takes: a kind of value, or a list of the allowed ones. */
export type Expected = keyof typeof EXPECTED | readonly string[];

const FOREIGN_FILES = {
  zip: 'a ZIP archive, or a spreadsheet of another kind than .xlsx. Unpack it, or save the sheet as .xlsx or CSV.',
  xls: 'a password-protected Excel workbook, one from before 1997, or another Office document. Save the sheet as .xlsx with no password, or as CSV.',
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

  fields: 'an example’s payload, weight or text is not valid',
  cells: 'a cell is not one of its column’s values',
  learned: 'its learned scaling is not valid',
};

export type Damage = keyof typeof DAMAGE;

const LISTED_COLUMNS = 12;

export const cite = ({ unit, position, column, text }: CellPlace): string =>
  `${unit} ${position}, column ${quote(column)} is ${quote(text)}`;

export const expectedCell = ({ type, length }: StrayCell): string =>
  type !== 'vector' ? `a ${type}` : `a list of ${length ? counted(length, 'number') : 'numbers'}`;

const at = ({ row, column, value }: Coordinate): string =>
  `Row ${row}, column ${column} is ${quote(value)}`;

export function listed(names: readonly string[]): string {
  const shown = names.slice(0, LISTED_COLUMNS).map(quote).join(', ');
  return names.length > LISTED_COLUMNS ? `${shown} and more` : shown;
}

/** A value of the wrong kind. */
export const TYPE_ERRORS = {
  invalidOptions: ({ value }: { value: unknown }) =>
    `The options are ${quote(value)}; expected an object.`,
  unknownOption: ({ name, known }: { name: string; known: readonly string[] }) =>
    `There is no option ${quote(name)}; expected one of ${known.join(', ')}.`,
  invalidRows: ({ value }: { value: unknown }) =>
    `The rows are ${quote(value)}; expected an array of numeric arrays or of strings, or { data, dimensions }.`,
  invalidRow: ({ row, value }: { row: number; value: unknown }) =>
    `Row ${row} is ${quote(value)}; expected an array of numbers.`,
  invalidNumber: (where: Coordinate) => `${at(where)}; expected a finite number.`,
  invalidText: ({ row, value }: { row: number; value: unknown }) =>
    `Row ${row} is ${quote(value)}; expected a string, as the others are texts.`,
  textNeeded: ({ column }: { column: string }) =>
    `The feature ${quote(column)} is text, which a row of numbers cannot hold; expected strings, records or a table.`,
  wrongVectorCount: ({
    id,
    found,
    value,
    expected,
  }: {
    id: string;
    found?: number;
    value: unknown;
    expected: number;
  }) =>
    `The embedder ${quote(id)} gave ${found === undefined ? quote(value) : counted(found, 'vector')} for ${counted(expected, 'input')}; expected an array with one vector for each.`,
  invalidVector: ({ id, value }: { id: string; value: unknown }) =>
    `The embedder ${quote(id)} gave ${quote(value)}; expected vectors of finite numbers, at most 1e15 in size.`,
  wrongVectorLength: ({
    id,
    length,
    expected,
    limit,
  }: {
    id: string;
    length: number;
    expected?: number;
    limit: number;
  }) =>
    `The embedder ${quote(id)} gave a vector of ${counted(length, 'number')}; expected ${expected ? `${number(expected)}, as in the others` : `from 1 to ${number(limit)}`}.`,
  invalidLabels: ({ value }: { value: unknown }) =>
    `The labels are ${quote(value)}; expected an array of strings or numbers.`,
  invalidLabel: ({ row, value }: { row?: number; value: unknown }) =>
    `The label${row === undefined ? '' : ` of row ${row}`} is ${quote(value)}; expected a string or a finite number.`,
  labelNotNumber: ({ value, limit }: { value: unknown; limit: number }) =>
    `The label ${quote(value)} cannot be averaged; regression expects numbers of at most ${limit} in size.`,
  invalidPayload: ({ row, value }: { row: number; value: unknown }) =>
    `The payload of row ${row} holds ${quote(value)}; expected only what JSON can keep.`,
  invalidId: ({ value }: { value: unknown }) =>
    `The id ${quote(value)} is not valid; expected an integer.`,
  noColumnNames: () =>
    'The examples have no column names, as they did not come from fitTable; expected rows of numbers.',
  invalidTableSource: ({ value }: { value: unknown }) =>
    `The table is ${quote(value)}; expected text, bytes, a Blob or an array of records.`,
  wordInExamples: (cell: StrayCell) =>
    `${cite(cell)}; expected ${expectedCell(cell)}. Correct it, list it under missingIn, or give the column another type under columns.`,
  cutVector: (cell: CellPlace) =>
    `${cite(cell)}, a list that NumPy cut short when it was written. Save the lists whole, with tolist() or as Parquet.`,
  wordInQueries: (cell: StrayCell) =>
    `${cite(cell)}; expected ${expectedCell(cell)}. Correct it, or leave it empty.`,
  wrongUnit: (cell: CellPlace & { expected?: string }) =>
    `${cite(cell)}; expected a number ${cell.expected ? `in ${quote(cell.expected)}` : 'with no unit'}, as in the examples.`,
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

/** A value of the right kind that is not allowed, or is past a limit. */
export const RANGE_ERRORS = {
  invalidOption: (option: { name: string; value: unknown; expected: Expected }) => {
    const { name, value, expected } = option;
    return `The option ${name} is ${quote(value)}; expected ${typeof expected === 'string' ? EXPECTED[expected] : `one of ${expected.join(', ')}`}.`;
  },
  kTooLarge: ({ k, available, heldOut }: { k: number; available: number; heldOut: number }) =>
    `The option k is ${k}; expected at most the ${counted(available, 'example')}${heldOut > 0 ? ' left to train on' : ''}.`,
  invalidFolds: ({ value, size, grouped }: { value: unknown; size: number; grouped?: boolean }) =>
    `The option folds is ${quote(value)}; expected an integer from 2 to the ${size} ${grouped ? 'groups' : 'examples'}.`,
  wrongWeightCount: ({ weights, features }: { weights: number; features: number }) =>
    `The option featureWeights has ${counted(weights, 'factor')}; expected one for each of the ${counted(features, 'feature')}.`,
  unknownGroups: ({ column, columns }: { column: string; columns: readonly string[] }) =>
    `The model has no column ${quote(column)} to group by${columns.length > 0 ? `; it has ${listed(columns)}` : ''}. A saved model keeps only its features, so give one value per example.`,
  wrongGroupCount: ({ groups, examples }: { groups: number; examples: number }) =>
    `The option groups has ${counted(groups, 'value')}; expected one for each of the ${counted(examples, 'example')}.`,
  missingGroup: ({ id, column }: { id: number; column: string }) =>
    `The example with id ${id} has no value in ${quote(column)}, so its group is not known. Give groups one value per example.`,
  ambiguousColumns: ({
    label,
    position,
    features,
  }: {
    label: string;
    position: number;
    features: number;
  }) =>
    `The table has no header, and one column more than the ${counted(features, 'feature')}. That could be the last, or column ${position}, where the examples had ${quote(label)}. Add a header, or leave that column out.`,
  unknownTime: ({ column, columns }: { column: string; columns: readonly string[] }) =>
    `The model has no column ${quote(column)} to order by${columns.length > 0 ? `; it has ${listed(columns)}` : ''}. A saved model keeps only its features, so give one value per example.`,
  missingTime: ({ id }: { id: number }) =>
    `The example with id ${id} has no time; expected a number or a date for each.`,
  oneTime: () => 'All examples have the same time, so none can be predicted from earlier ones.',
  timeWithGroups: () => 'The options time and groups are both given; expected one of them.',
  notTwoClasses: ({ classes }: { classes: number }) =>
    `The option threshold is for two classes; there are ${number(classes)}.`,
  tooManyToShuffle: ({ features, limit }: { features: number; limit: number }) =>
    `There are ${counted(features, 'feature')}; importances are limited to ${number(limit)}.`,
  oneGroup: () => 'All examples are in one group, so none can be predicted from another.',
  weightTooLarge: ({ limit }: { limit: number }) =>
    `The option featureWeights takes a value past ${limit}; expected a smaller factor.`,
  unknownWeight: ({ name, key, known }: { name: string; key: string; known: readonly string[] }) =>
    `The option ${name} names ${quote(key)}; expected one of ${listed(known)}.`,
  invalidDimensions: ({ value }: { value: unknown }) =>
    `dimensions is ${quote(value)}; expected a positive integer.`,
  partialRow: ({ length, dimensions }: { length: number; dimensions: number }) =>
    `data has ${counted(length, 'number')}; expected a multiple of its ${counted(dimensions, 'dimension')}.`,
  emptyRow: () => 'Row 0 is empty; expected at least one number.',
  raggedRow: ({ row, length, expected }: { row: number; length: number; expected: number }) =>
    `Row ${row} has ${counted(length, 'dimension')}; expected ${expected}, as in row 0.`,
  wrongDimensions: ({ dimensions, expected }: { dimensions: number; expected: number }) =>
    `Row 0 has ${counted(dimensions, 'dimension')}; expected ${expected}, as in the examples.`,
  numberTooLarge: (where: Coordinate & { limit: number; scaled: boolean }) =>
    `${at(where)}, which is too large for float64 distances${where.scaled ? ' once scaled' : ''}; expected at most ${where.limit} in size.`,
  wrongLabelCount: ({ labels, rows }: { labels: number; rows: number }) =>
    `Found ${counted(labels, 'label')} for ${counted(rows, 'row')}; expected one label per row.`,
  wrongPayloadCount: ({ payloads, rows }: { payloads: number; rows: number }) =>
    `Found ${counted(payloads, 'payload')} for ${counted(rows, 'row')}; expected one per row.`,
  wrongSampleWeightCount: ({ weights, rows }: { weights: number; rows: number }) =>
    `Found ${counted(weights, 'sample weight')} for ${counted(rows, 'row')}; expected one per row.`,
  invalidSampleWeight: ({ row, value, limit }: { row: number; value: unknown; limit: number }) =>
    `The sample weight of row ${row} is ${quote(value)}; expected a number from 0 to ${limit}.`,
  invalidWeightCell: (cell: CellPlace & { limit: number }) =>
    `${cite(cell)}; expected a sample weight from 0 to ${cell.limit}.`,
  payloadTooLarge: ({ row, limit }: { row?: number; limit: number }) =>
    `${row === undefined ? 'The payloads together are' : `The payload of row ${row} is`} over the limit of ${number(limit)} characters of JSON.`,
  textTooLong: (cell: CellPlace & { length: number; limit: number }) =>
    `${cite(cell)}, a text of ${counted(cell.length, 'character')}; the limit is ${number(cell.limit)}.`,
  tooMuchText: ({ limit }: { limit: number }) =>
    `The texts together are over the limit of ${number(limit)} characters.`,
  tooWideToWhiten: ({ dimensions, limit }: { dimensions: number; limit: number }) =>
    `The mahalanobis metric takes at most ${counted(limit, 'dimension')}; the rows have ${number(dimensions)}.`,
  notBits: ({ metric, column, value, category }: OutsideDomain) =>
    `The ${metric} metric expects unscaled features of 0 and 1; found ${column === undefined ? 'a scaling or weights' : `${value ?? quote(category)} in column ${quote(column)}`}.${typeof column === 'string' && value! > 0 && value! < 1 ? ' An empty cell counts as its column’s mean.' : ''}`,
  notPlaces: ({ dimensions, value }: OutsideDomain) =>
    `The haversine metric expects two unscaled features, latitude then longitude; found ${value !== undefined ? `a latitude of ${value}` : dimensions === 2 ? 'text, a scaling or weights' : counted(dimensions, 'dimension')}.`,
  missingPlace: (cell: CellPlace) =>
    `${cite(cell)}; expected degrees, as an example of a place needs both coordinates.`,
  nothingToFit: () => 'There are no examples in the rows; expected at least one.',
  nothingToScore: () => 'score was given no rows; expected at least one.',
  notOneRow: ({ rows }: { rows: number }) =>
    `classify was given ${counted(rows, 'row')}; expected one. Use predict for a batch.`,
  unknownId: ({ id }: { id: number }) => `There is no example with id ${id}.`,
  unknownClass: ({ label }: { label: string | number }) =>
    `There is no class ${JSON.stringify(label)}.`,
  unknownPosition: ({ value, dimensions }: { value: unknown; dimensions: number }) =>
    `There is no column ${quote(value)}; expected an integer from 0 to ${dimensions - 1}.`,
  unknownColumn: ({ column, columns }: { column: string; columns: readonly string[] }) =>
    `There is no column ${quote(column)}; the columns are ${listed(columns)}.`,

  emptyTable: () => 'The table is empty; expected a header and rows, or at least one record.',
  onlyHeader: () => 'The table has a header but no rows, so there are no examples.',
  oneColumn: ({ column }: { column: string }) =>
    `The table has only the column ${quote(column)}; expected a label and at least one feature, separated by commas, semicolons or tabs.`,
  noLabels: ({ column }: { column: string }) =>
    `No row has a label in column ${quote(column)}, so there are no examples.`,
  labelAsFeature: ({ column }: { column: string }) =>
    `The column ${quote(column)} is the label, so it cannot be a feature too.`,
  noFeatures: ({ ignored }: { ignored: readonly string[] }) =>
    `No column is left to be a feature once row numbers, identifiers, names, dates and empty columns are left out: ${listed(ignored)}. Give those to use a type under columns.`,
  wrongCellCount: (row: Place & { cells: number; expected: number; hasHeader: boolean }) =>
    `${row.unit} ${row.position} has ${counted(row.cells, 'cell')}; expected ${row.expected}, as in the ${row.hasHeader ? 'header' : 'first row'}. Look for a missing separator, or for one inside a cell that has no quotes.`,
  cellTooLarge: (cell: CellPlace & { limit: number }) =>
    `${cite(cell)}, which is too large for float64 distances; expected at most ${cell.limit} in size.`,
  ambiguousNumber: (cell: CellPlace & { asDecimal: number; asGrouped: number }) =>
    `${cite(cell)}, which could be ${cell.asDecimal} or ${cell.asGrouped}. Set decimal to "." or "," to say which is the decimal mark.`,
  ambiguousDate: (cell: CellPlace) =>
    `${cite(cell)}, in which the day or the month could come first. Set dayFirst to say which.`,
  noKnownValues: ({
    column,
    text,
    known,
  }: {
    column: string;
    text: string;
    known: readonly string[];
  }) =>
    `No value in column ${quote(column)} is one that the examples have: it has ${quote(text)}, and they have ${listed(known)}.`,

  tooManyColumns: ({ limit }: { limit: number }) =>
    `The table has more than the limit of ${number(limit)} columns.`,
  tooManyDimensions: ({ dimensions, limit }: { dimensions: number; limit: number }) =>
    `The rows have ${counted(dimensions, 'dimension')}; the limit is ${number(limit)}.`,
  tooManyNumbers: (size: { rows: number; dimensions: number; limit: number }) =>
    `${counted(size.rows, 'row')} of ${counted(size.dimensions, 'dimension')} are ${counted(size.rows * size.dimensions, 'number')}; the limit is ${number(size.limit)}.`,
  tooManyRows: ({ limit }: { limit: number }) =>
    `There are more than the limit of ${number(limit)} rows.`,
  tooManyClasses: ({ limit }: { limit: number }) =>
    `There are more than the limit of ${number(limit)} different labels.`,
  confusionTooLarge: ({ classes, limit }: { classes: number; limit: number }) =>
    `There are ${classes} classes; a confusion matrix is limited to ${limit}.`,
  answerTooLarge: (answer: { rows: number; bytes: number; limit: number; fitting: number }) =>
    `The answer for ${counted(answer.rows, 'row')} would take about ${number(Math.ceil(answer.bytes / 1e6))} MB; the limit is ${number(answer.limit / 1e6)} MB. Ask for at most ${counted(answer.fitting, 'row')} at a time.`,
  fileTooLarge: ({ bytes, limit }: { bytes: number; limit: number }) =>
    `The file is ${Math.ceil(bytes / 2 ** 20)} MB; the limit is ${Math.floor(limit / 2 ** 20)} MB. Use fewer rows or columns.`,
  idsUsedUp: () => 'The ids are used up; fit the examples afresh to start again at 0.',
  recordsDiffer: ({ records, keys }: { records: number; keys: number }) =>
    `The first ${counted(records, 'record')} have ${counted(keys, 'different key')}, so they are no table; expected the same keys in each.`,
  unknownSheet: ({ sheet, sheets }: { sheet: string; sheets: readonly string[] }) =>
    `There is no sheet ${quote(sheet)}; the sheets are ${listed(sheets)}.`,
  scatteredCells: ({ cells, last }: { cells: number; last: string }) =>
    `A sheet has ${counted(cells, 'cell')} scattered as far as ${last}, so it holds no table. Delete the stray ones, or set range.`,
  tooManySpans: ({ limit }: { limit: number }) =>
    `The table's merged cells cover more than the limit of ${number(limit)} places.`,
  unpacksTooLarge: ({ limit }: { limit: number }) =>
    `The file unpacks to more than the limit of ${limit / 2 ** 20} MB. Use fewer rows or columns.`,
  sheetTooLarge: (limits: { rows: number; columns: number; characters: number }) =>
    `A workbook holds ${counted(limits.rows, 'row')}, ${counted(limits.columns, 'column')} and ${counted(limits.characters, 'character')} in a cell. Download CSV instead.`,
};

/** Text that cannot be parsed. `detail` is the JavaScript engine's own message. */
export const SYNTAX_ERRORS = {
  unclosedQuote: ({ line }: { line: number }) =>
    `Line ${line} has a quote that is not closed. Close it, double a quote that is part of the text, or set quotes to false.`,
  invalidLine: ({ format, line, text }: { format: string; line: number; text: string }) =>
    `Line ${line} is not valid ${format}: ${quote(text)}.`,
  invalidJson: ({ line, detail }: { line?: number; detail: string }) =>
    `${line === undefined ? 'The file' : `Line ${line}`} is not valid JSON: ${detail}.`,
};

export interface WhichPicture {
  position: number;
  name?: string;
}

const picture = ({ position, name }: WhichPicture): string =>
  name ? `The file ${quote(name)}` : `Picture ${position}`;

const CAMERA_FAILURES = {
  refused:
    'The camera was not allowed. Allow it in the browser’s settings for this site, and try again.',
  missing: 'No camera was found. Connect one, and try again.',
  insecure: 'A browser lends its camera only to pages on HTTPS or localhost.',
  busy: 'The camera is not responding. Another program may be using it.',
};

export const OTHER_ERRORS = {
  invalidPicture: ({ position }: { position: number; value: unknown }) =>
    `Item ${position} is not a picture; expected a Blob, ImageData, or an image, canvas or video.`,
  wrongPixelCount: (which: WhichPicture) =>
    `${picture(which)} does not have four bytes for each of its width × height pixels.`,
  unreadablePicture: (which: WhichPicture) =>
    `${picture(which)} is damaged, empty or of a kind that this browser cannot read. Try a JPEG or PNG.`,
  foreignPicture: (which: WhichPicture) =>
    `${picture(which)} is from another site, which has not allowed it to be read through CORS.`,
  pictureTooLarge: (values: WhichPicture & { bytes: number; pixels: number }) =>
    `${picture(values)} is beyond the limit of ${values.bytes / 2 ** 20} MB or ${values.pixels / 1e6} megapixels.`,
  noPictureDecoder: () =>
    'Only a browser can decode a picture. Give its pixels as { data, width, height }.',
  pictureNeeded: () => 'The examples are pictures, so a row must be a picture too.',
  notPictures: () => 'The examples are not pictures, so a picture cannot be compared with them.',
  noPictures: () => 'The folder has no pictures.',
  cameraFailed: ({ reason }: { reason: keyof typeof CAMERA_FAILURES }) => CAMERA_FAILURES[reason],
  noExamples: () => 'There are no examples; fit, add or load some first.',
  noClasses: () => 'The task is regression, so there are no classes to give probabilities for.',
  embedderFailed: ({ id, detail }: { id: string; detail: string }) =>
    `The embedder ${quote(id)} failed (${detail}). Nothing was changed.`,
  wrongEmbedder: ({ id, given }: { id: string; given?: string }) =>
    `The examples’ vectors are from the embedder ${JSON.stringify(id)}, but ${given === undefined ? 'none is set' : `the one that is set is ${JSON.stringify(given)}`}. Set that embedder, or fit again.`,
  webgpuFailed: ({ detail }: { detail: string }) =>
    `The webgpu backend cannot run: ${detail}. Use backend "auto" to fall back to the CPU.`,

  fetchFailed: ({ url, status }: { url: string; status: number }) =>
    `Could not load ${url}: ${status ? `the server answered ${status}` : 'the network failed, or CORS or the page’s policy forbids it'}.`,
  storageFull: ({ key }: { key: string }) =>
    `Could not use the storage for key "${key}": the browser’s storage is full. Nothing was changed.`,
  storageRefused: ({ key, detail }: { key: string; detail: string }) =>
    `Could not use the storage for key "${key}": the browser refused (${detail}). Nothing was changed.`,
  editsDoNotFit: ({ edits }: { edits: number }) =>
    `The page’s data now has another label or other features, so the ${counted(edits, 'added or corrected example')} cannot move to it. Nothing was changed; reset gives them up.`,
  replacedElsewhere: () =>
    'Another tab has replaced the examples, so these ids no longer mean the same rows. Nothing was changed.',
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
