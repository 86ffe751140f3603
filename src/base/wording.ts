/** Puts a message's values into words. */

/** By code, the function that words a message. */
export type Catalogue = Record<string, (...values: never[]) => string | undefined>;

/** What the wording of one code takes, where that is a single object. */
export type ValuesOf<Text> = Text extends (...values: infer List) => unknown
  ? List extends [infer Values]
    ? Values
    : Record<string, never>
  : never;

/** Any message of a catalogue. Testing its `code` narrows its `values`. */
export type Message<Texts> = {
  [Code in keyof Texts]: { code: Code; values: ValuesOf<Texts[Code]> };
}[keyof Texts];

/** A message in the words of `texts`, if they have its code. A list of values is the wording's arguments. */
export function word<Code extends string>(
  message: { code: Code },
  texts: Record<Code, unknown>,
): string;
export function word(message: object, texts?: object): string | undefined;
export function word(message: object, texts: object = {}): string | undefined {
  const { code, values } = message as { code: string; values: unknown };
  return (texts as Partial<Catalogue>)[code]?.(...([values].flat() as never[]));
}

const MAX_LENGTH = 60;

/** Shows a value that was found, for an error message. */
export function quote(value: unknown): string {
  if (typeof value === 'string') {
    return `"${value.length > MAX_LENGTH ? `${value.slice(0, MAX_LENGTH)}…` : value}"`;
  }
  if (typeof value === 'bigint') return `the BigInt ${value}`;
  if (typeof value === 'function') return 'a function';
  if (Array.isArray(value)) return value.length === 0 ? 'an empty array' : 'an array';
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

export const number = (value: number): string => value.toLocaleString('en');

let plurals: Intl.PluralRules | undefined;

export function counted(count: number, one: string, other = `${one}s`): string {
  plurals ??= new Intl.PluralRules('en');
  return `${number(count)} ${plurals.select(count) === 'one' ? one : other}`;
}

const LISTED_COLUMNS = 12;

export function listed(names: readonly string[]): string {
  const shown = names.slice(0, LISTED_COLUMNS).map(quote).join(', ');
  return names.length > LISTED_COLUMNS ? `${shown} and more` : shown;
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

export const cite = ({ unit, position, column, text }: CellPlace): string =>
  `${unit} ${position}, column ${quote(column)} is ${quote(text)}`;

export interface AboutColumn {
  column: string;
}
