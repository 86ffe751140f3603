/** The values of the picture column. Each is a thumbnail, which is for showing: no vector can be made of it. */
import { MAX_TEXT_LENGTH } from '../../base/limits.js';
import { pictureError } from './messages.js';

export const embeddable = false;

export function isValue(value: unknown): boolean {
  return typeof value === 'string' && value.length <= MAX_TEXT_LENGTH;
}

export function refusal(): Error {
  return pictureError('pictureNeeded');
}

export function readGiven(given: unknown, count: number): string[][] {
  const isRow = (row: unknown): boolean =>
    Array.isArray(row) && row.length === 1 && isValue(row[0]);
  if (!Array.isArray(given) || given.length !== count || !given.every(isRow)) throw refusal();
  return given.map(([thumbnail]: string[]) => [thumbnail]);
}
