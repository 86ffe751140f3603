/** What the formats other than delimited text say. `detail` is the JavaScript engine's own message. */
import { errorMaker, ofKind, warningMaker } from '../../../base/error.js';
import { counted, listed, number, quote } from '../../../base/wording.js';

const ERRORS = {
  ...ofKind(TypeError, {
    jsonNotTable: () =>
      'The JSON is not a table; expected an array of records, one record per line, or a layout of pandas. Open a saved model with load.',
    unsupportedArray: ({ type }: { type: string }) =>
      `The NumPy array's type is ${quote(type)}; expected little-endian numbers or booleans.`,
    unsupportedCodec: ({ codec, supported }: { codec: string; supported: readonly string[] }) =>
      `The Parquet file is compressed with ${codec}; expected one of ${supported.join(', ')}.`,
  }),
  ...ofKind(RangeError, {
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
  }),
  ...ofKind(SyntaxError, {
    invalidLine: ({ format, line, text }: { format: string; line: number; text: string }) =>
      `Line ${line} is not valid ${format}: ${quote(text)}.`,
    invalidJson: ({ line, detail }: { line?: number; detail: string }) =>
      `${line === undefined ? 'The file' : `Line ${line}`} is not valid JSON: ${detail}.`,
  }),
  damagedFile: ({ format }: { format: 'gzip' | 'xlsx' | 'parquet' | 'npy' }) =>
    `The ${format} file is truncated or damaged. Download or save it again.`,
};

const WARNINGS = {
  otherSheets: ({ sheet, count }: { sheet: string; count: number }) =>
    `The sheet ${quote(sheet)} is read. There is a table in ${counted(count, 'other sheet')} too.`,
  oldWorkbook: () =>
    'An .xls file is read with its hidden rows and without its number formats, so 88% is 0.88. Save it as .xlsx to have it read as it shows.',
};

export const formatError = errorMaker(ERRORS);
export const formatWarning = warningMaker(WARNINGS);

declare module '../../../base/error.js' {
  interface ErrorTexts extends Readonly<typeof ERRORS> {}
  interface WarningTexts extends Readonly<typeof WARNINGS> {}
}
