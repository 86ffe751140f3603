import { OTHER_ERRORS, RANGE_ERRORS, SYNTAX_ERRORS, TYPE_ERRORS } from './messages/errors.js';
import { word, type Message, type ValuesOf } from './messages/message.js';

type ErrorTexts = typeof TYPE_ERRORS &
  typeof RANGE_ERRORS &
  typeof SYNTAX_ERRORS &
  typeof OTHER_ERRORS;

export type ErrorCode = keyof ErrorTexts;

/** What an error with this code has in `values`. */
export type ErrorValues<Code extends ErrorCode> = ValuesOf<ErrorTexts[Code]>;

/** An error that this package raises. Its `code` is stable, whereas its English `message` is not. */
export type KnnError = Error & Message<ErrorTexts>;

const KINDS = [
  [TypeError, TYPE_ERRORS],
  [RangeError, RANGE_ERRORS],
  [SyntaxError, SYNTAX_ERRORS],
  [Error, OTHER_ERRORS],
] as const;

export function knnError<Code extends ErrorCode>(
  code: Code,
  ...[values]: Parameters<ErrorTexts[Code]>
): KnnError {
  const [Kind, texts] = KINDS.find(([, each]) => code in each)!;
  const message = { code, values: values ?? {} };
  return Object.assign(new Kind(word(message, texts)), message) as KnnError;
}

export function hasCode(error: unknown, ...codes: ErrorCode[]): boolean {
  return codes.includes((error as KnnError | undefined)?.code as ErrorCode);
}
