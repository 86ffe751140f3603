import { OTHER_ERRORS, RANGE_ERRORS, SYNTAX_ERRORS, TYPE_ERRORS } from './messages.js';

type Messages = typeof TYPE_ERRORS &
  typeof RANGE_ERRORS &
  typeof SYNTAX_ERRORS &
  typeof OTHER_ERRORS;

export type ErrorCode = keyof Messages;

/** What an error with this code has in `values`. */
export type ErrorValues<Code extends ErrorCode> =
  Parameters<Messages[Code]> extends [infer Values] ? Values : Record<string, never>;

/** An error that this package raises. Its `code` is stable, whereas its English `message` is not. */
export type KnnError = {
  [Code in ErrorCode]: Error & { code: Code; values: ErrorValues<Code> };
}[ErrorCode];

const KINDS: [ErrorConstructor, Partial<Messages>][] = [
  [TypeError, TYPE_ERRORS],
  [RangeError, RANGE_ERRORS],
  [SyntaxError, SYNTAX_ERRORS],
  [Error, OTHER_ERRORS],
];

export function knnError<Code extends ErrorCode>(
  code: Code,
  ...[values]: Parameters<Messages[Code]>
): KnnError {
  const [Kind, messages] = KINDS.find(([, each]) => code in each)!;
  const word = messages[code] as (given: unknown) => string;
  return Object.assign(new Kind(word(values)), { code, values: values ?? {} }) as KnnError;
}

export function hasCode(error: unknown, ...codes: ErrorCode[]): boolean {
  return codes.includes((error as KnnError | undefined)?.code as ErrorCode);
}
