import { knnError, type Expected } from './error.js';

/** What an option takes, and the test of that. */
export type Rule = readonly [expected: Expected, accepts: (value: unknown) => boolean];

export const BOOLEAN: Rule = ['boolean', (value) => typeof value === 'boolean'];

/** For an option that the code which uses it checks, as that needs more than its value. */
export const CHECKED_LATER: Rule = ['values', () => true];

/** Throws unless `options` is an object whose keys are all `known`. */
export function checkKeys(options: unknown, known: readonly string[]): void {
  if (typeof options !== 'object' || options === null || Array.isArray(options)) {
    throw knnError('invalidOptions', { value: options });
  }
  const name = Object.keys(options).find((key) => !known.includes(key));
  if (name !== undefined) throw knnError('unknownOption', { name, known });
}

/** Throws unless every key of `options` has a rule, and its value passes that or is `undefined`. */
export function checkOptions<Options extends object>(
  options: Options,
  rules: Record<keyof Options, Rule>,
): void {
  checkKeys(options, Object.keys(rules));
  for (const [name, value] of Object.entries(options)) {
    const [expected, accepts] = rules[name as keyof Options];
    if (value !== undefined && !accepts(value)) {
      throw knnError('invalidOption', { name, value, expected });
    }
  }
}
