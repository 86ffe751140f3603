import type { KnnError } from '../core/error.js';

export { wordWarning } from '../core/messages/warnings.js';

/** An error in the words that `texts` has for its code, if any. */
export function wordError(error: Error, texts: object = {}): string | undefined {
  const { code, values } = error as KnnError;
  return (texts as Partial<Record<string, (given: unknown) => string | undefined>>)[code]?.(values);
}
