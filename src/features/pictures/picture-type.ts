/** The values of the picture column. Each is a thumbnail, which is for showing: no vector can be made of it. */
import { isRawValue } from '../../model/examples/column-types.js';
import { pictureError } from './messages.js';

export const embeddable = false;

export function refusal(): Error {
  return pictureError('pictureNeeded');
}

export function readGiven(given: unknown, count: number): string[][] {
  const isRow = (row: unknown): boolean =>
    Array.isArray(row) && row.length === 1 && isRawValue(row[0]);
  if (!Array.isArray(given) || given.length !== count || !given.every(isRow)) throw refusal();
  return given.map(([thumbnail]: string[]) => [thumbnail]);
}
