/** Reads a spreadsheet's names for columns and blocks. */
import { knnError } from '../../base/error.js';
import type { Block } from './address.js';

export function columnOf(letters: string): number {
  let column = 0;
  for (const letter of letters) column = 26 * column + letter.charCodeAt(0) - 64;
  return column - 1;
}

/** `B3:F20`, or with an open end `B3:F` or `B:F`. */
export function parseRange(range: unknown): Block {
  const text = typeof range === 'string' ? range.toUpperCase().replace(/[$\s]/g, '') : '';
  const [, from, first = '1', to, last] =
    /^([A-Z]{1,4})([1-9]\d*)?:([A-Z]{1,4})([1-9]\d*)?$/.exec(text) ?? [];
  const block = from && {
    top: Number(first) - 1,
    left: columnOf(from),
    bottom: Number(last ?? Infinity) - 1,
    right: columnOf(to),
  };
  if (block && block.top <= block.bottom && block.left <= block.right) return block;
  throw knnError('invalidOption', { name: 'range', value: range, expected: 'range' });
}
