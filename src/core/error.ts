import type { FileMessages } from './messages/file-errors.js';
import { OTHER_ERRORS, RANGE_ERRORS, SYNTAX_ERRORS, TYPE_ERRORS } from './messages/errors.js';

type CommonMessages = typeof TYPE_ERRORS &
  typeof RANGE_ERRORS &
  typeof SYNTAX_ERRORS &
  typeof OTHER_ERRORS;

type Messages = CommonMessages & FileMessages;

export type ErrorCode = keyof Messages;

/** What an error with this code has in `values`. */
export type ErrorValues<Code extends ErrorCode> =
  Parameters<Messages[Code]> extends [infer Values] ? Values : Record<string, never>;

/** An error that this package raises. Its `code` is stable, whereas its English `message` is not. */
export type KnnError = {
  [Code in ErrorCode]: Error & { code: Code; values: ErrorValues<Code> };
}[ErrorCode];

const KINDS = [TypeError, RangeError, SyntaxError, Error];

/** Takes the messages of type, range, syntax and other errors, in that order. */
export function errorMaker<Known extends Partial<Messages>>(...byKind: Partial<Known>[]) {
  return <Code extends keyof Known & ErrorCode>(
    code: Code,
    ...[values]: Parameters<Messages[Code]>
  ): KnnError => {
    const kind = byKind.findIndex((messages) => code in messages);
    const word = byKind[kind][code] as (given: unknown) => string;
    return Object.assign(new KINDS[kind](word(values)), { code, values: values ?? {} }) as KnnError;
  };
}

export const knnError = errorMaker<CommonMessages>(
  TYPE_ERRORS,
  RANGE_ERRORS,
  SYNTAX_ERRORS,
  OTHER_ERRORS,
);

export function hasCode(error: unknown, ...codes: ErrorCode[]): boolean {
  return codes.includes((error as KnnError | undefined)?.code as ErrorCode);
}
