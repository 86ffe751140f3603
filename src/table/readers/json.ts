import { knnError } from '../../errors/error.js';

function parseLine(line: string, number: number): unknown {
  try {
    return JSON.parse(line);
  } catch (error) {
    throw knnError('invalidJson', { line: number, detail: (error as Error).message });
  }
}

/**
 * Whether the text opens an array or a record, if need be after a comment or a Markdown fence, which
 * the parser will then name. A header such as `[mm],x` does not.
 */
export function looksLikeJson(head: string): boolean {
  return /^\s*((\/\/|\/\*|```).*\n\s*)?(\[\s*[[\]{]|\{\s*["'}])/.test(head);
}

/** Reads a JSON array, an object around one such array, or JSON Lines. */
export async function readJson(first: string, rest: AsyncIterable<string>): Promise<unknown[]> {
  let pending = first;
  const records: unknown[] = [];
  if (/^\s*\{.*\}[^\S\n]*\n\s*\{/.test(first)) {
    let number = 0;
    const consume = (lines: string[]): void => {
      for (const line of lines) {
        number++;
        if (line.trim()) records.push(parseLine(line, number));
      }
    };
    for await (const piece of rest) {
      const lines = pending.split('\n');
      pending = lines.pop() + piece;
      consume(lines);
    }
    consume(pending.split('\n'));
    return records;
  }

  for await (const piece of rest) pending += piece;
  let value: object;
  try {
    value = JSON.parse(pending) as object;
  } catch (error) {
    throw knnError('invalidJson', { detail: (error as Error).message });
  }
  if (Array.isArray(value)) return value as unknown[];
  const nested = Object.values(value).filter((field) => field instanceof Object);
  if (nested.length === 0) return [value];
  const lists = nested.filter(
    (field) => Array.isArray(field) && field[0] instanceof Object && !Array.isArray(field[0]),
  );
  if (lists.length === 1) return lists[0] as unknown[];
  throw knnError('jsonNotTable');
}
