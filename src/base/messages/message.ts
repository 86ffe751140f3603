/**
 * Errors, warnings, notes and the backend's reasons are all a `code` and its `values`. This folder has
 * their English, and a locale words the same values in another language.
 */

/** By code, the function that words a message. */
export type Catalogue = Record<string, (...values: never[]) => string | undefined>;

/** What the wording of one code takes, where that is a single object. */
export type ValuesOf<Text extends Catalogue[string]> =
  Parameters<Text> extends [infer Values] ? Values : Record<string, never>;

/** Any message of a catalogue. Testing its `code` narrows its `values`. */
export type Message<Texts extends Catalogue> = {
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
