/**
 * Errors and warnings are a `code` and its `values`, with an English `message`. The values hold facts and never
 * words, so that a locale can word them in another language. Each feature has a catalogue of its own, in `messages.ts`.
 */
import type { Lazy } from './lazy.js';
import {
  counted,
  number,
  quote,
  word,
  type Catalogue,
  type Message,
  type ValuesOf,
} from './wording.js';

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
  embedder: "a model's name, or an object with a string id and a function embed",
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

/** Every catalogue adds its codes to these two. */
export interface ErrorTexts extends Readonly<typeof ERRORS> {}
export interface WarningTexts {}

export type ErrorCode = keyof ErrorTexts;

/** What an error with this code has in `values`. */
export type ErrorValues<Code extends ErrorCode> = ValuesOf<ErrorTexts[Code]>;

/** An error that this package raises. Its `code` is stable, whereas its English `message` is not. */
export type KnnError = Error & Message<ErrorTexts>;

/** What makes a model or an answer doubtful. */
export type Warning = Message<WarningTexts> & { message: string };

type Maker<Texts extends Catalogue, Made> = <Code extends keyof Texts & string>(
  code: Code,
  ...values: Parameters<Texts[Code]>
) => Made;

/** Marks errors as a `TypeError` for a value of the wrong kind, a `RangeError` for one that is not allowed, or a `SyntaxError`. */
export function ofKind<Texts extends Catalogue>(kind: ErrorConstructor, texts: Texts): Texts {
  for (const text of Object.values(texts)) Object.assign(text, { kind });
  return texts;
}

/** Gives the function that makes a catalogue's errors. */
export function errorMaker<Texts extends Catalogue>(texts: Texts): Maker<Texts, Error> {
  return (code, ...[values = {}]: unknown[]) => {
    const { kind = Error } = texts[code] as { kind?: ErrorConstructor };
    return Object.assign(new kind(word({ code, values }, texts)), { code, values });
  };
}

/** By error, the arrival of its words. */
const awaited = new WeakMap<object, Promise<void>>();

/**
 * The same for a large catalogue, whose words are fetched with its first error. Until `worded` has resolved for
 * an error, and for good if they cannot be had, its message is its code and its values.
 */
export function lazyErrorMaker<Texts extends Catalogue>(
  load: Lazy<{ ERRORS: Texts }>,
): Maker<Texts, Error> {
  return (code, ...given) => {
    const [values = {}]: unknown[] = given;
    const facts = Object.entries(values!).map(([name, value]) => ` ${name}: ${quote(value)}`);
    const error = Object.assign(
      new Error(`${code}${facts.length > 0 ? ` (${facts.join().trim()})` : ''}`),
      { code, values },
    );
    const reword = ({ ERRORS: texts }: { ERRORS: Texts }): void => {
      const whole = errorMaker(texts)(code, ...given);
      error.stack = error.stack?.replace(String(error), () => String(whole));
      Object.setPrototypeOf(error, Object.getPrototypeOf(whole)).message = whole.message;
    };
    awaited.set(
      error,
      load().then(reword, () => {}),
    );
    return error;
  };
}

/** Resolves to the error once it has its words and its kind. Every error passes through here on its way to a user. */
export async function worded(error: unknown): Promise<Error> {
  await awaited.get(error as object);
  return error as Error;
}

export function warningMaker<Texts extends Catalogue>(texts: Texts): Maker<Texts, Warning> {
  return (code, ...[values = {}]: unknown[]) =>
    ({ code, values, message: word({ code, values }, texts) }) as Warning;
}

export function hasCode(error: unknown, ...codes: ErrorCode[]): boolean {
  return codes.includes((error as KnnError | undefined)?.code as ErrorCode);
}

const ERRORS = {
  ...ofKind(TypeError, {
    invalidOptions: ({ value }: { value: unknown }) =>
      `The options are ${quote(value)}; expected an object.`,
    unknownOption: ({ name, known }: { name: string; known: readonly string[] }) =>
      `There is no option ${quote(name)}; expected one of ${known.join(', ')}.`,
  }),
  ...ofKind(RangeError, {
    invalidOption: (option: { name: string; value: unknown; expected: Expected }) => {
      const { name, value, expected } = option;
      return `The option ${name} is ${quote(value)}; expected ${typeof expected === 'string' ? EXPECTED[expected] : `one of ${expected.join(', ')}`}.`;
    },
    payloadTooLarge: ({ row, limit }: { row?: number; limit: number }) =>
      `${row === undefined ? 'The payloads together are' : `The payload of row ${row} is`} over the limit of ${number(limit)} characters of JSON.`,
    tooMuchText: ({ limit }: { limit: number }) =>
      `The texts together are over the limit of ${number(limit)} characters.`,
    tooManyColumns: ({ limit }: { limit: number }) =>
      `The table has more than the limit of ${number(limit)} columns.`,
    tooManyDimensions: ({ dimensions, limit }: { dimensions: number; limit: number }) =>
      `The rows have ${counted(dimensions, 'dimension')}; the limit is ${number(limit)}.`,
    tooManyNumbers: (size: { rows: number; dimensions: number; limit: number }) =>
      `${counted(size.rows, 'row')} of ${counted(size.dimensions, 'dimension')} are ${counted(size.rows * size.dimensions, 'number')}; the limit is ${number(size.limit)}.`,
    tooManyRows: ({ limit }: { limit: number }) =>
      `There are more than the limit of ${number(limit)} rows.`,
    answerTooLarge: (answer: { rows: number; bytes: number; limit: number; fitting: number }) =>
      `The answer for ${counted(answer.rows, 'row')} would take about ${number(Math.ceil(answer.bytes / 1e6))} MB; the limit is ${number(answer.limit / 1e6)} MB. Ask for at most ${counted(answer.fitting, 'row')} at a time.`,
    fileTooLarge: ({ bytes, limit }: { bytes: number; limit: number }) =>
      `The file is ${Math.ceil(bytes / 2 ** 20)} MB; the limit is ${Math.floor(limit / 2 ** 20)} MB. Use fewer rows or columns.`,
  }),
  webgpuFailed: ({ detail }: { detail: string }) =>
    `The webgpu backend cannot run: ${detail}. Use backend "auto" to fall back to the CPU.`,
  codeNotLoaded: ({ detail }: { detail: string }) =>
    `A part of knn-classifier did not load (${detail}). Nothing was changed. Check the connection, and try again.`,
};

export const knnError = errorMaker(ERRORS);

export async function rethrowWorded(error: unknown): Promise<never> {
  throw await worded(error);
}
