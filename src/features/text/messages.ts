import { errorMaker, ofKind, warningMaker } from '../../base/error.js';
import { MAX_TEXT_LENGTH } from '../../base/limits.js';
import {
  cite,
  counted,
  number,
  quote,
  type AboutColumn,
  type CellPlace,
} from '../../base/wording.js';

const ERRORS = {
  ...ofKind(TypeError, {
    textNeeded: ({ column }: { column: string }) =>
      `The feature ${quote(column)} is text, which a row of numbers cannot hold; expected strings, records or a table.`,
  }),
  ...ofKind(RangeError, {
    textTooLong: (cell: CellPlace & { length: number; limit: number }) =>
      `${cite(cell)}, a text of ${counted(cell.length, 'character')}; the limit is ${number(cell.limit)}.`,
  }),
};

const WARNINGS = {
  unknownWords: ({ column }: AboutColumn) =>
    `The model knows hardly any of the words in ${quote(column)}, so they say little.`,
};

export const textError = errorMaker(ERRORS);
export const textWarning = warningMaker(WARNINGS);

export function tooLong(text: string, place: Omit<CellPlace, 'text'>): Error {
  const { length } = text;
  return textError('textTooLong', {
    ...place,
    text: text.slice(0, 100),
    length,
    limit: MAX_TEXT_LENGTH,
  });
}

declare module '../../base/error.js' {
  interface ErrorTexts extends Readonly<typeof ERRORS> {}
  interface WarningTexts extends Readonly<typeof WARNINGS> {}
}
