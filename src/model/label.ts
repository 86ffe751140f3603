import { MAX_MAGNITUDE } from '../base/limits.js';

export type Label = string | number;

export function isLabel(value: unknown): value is Label {
  return typeof value === 'string' || Number.isFinite(value);
}

/** Whether a regression can average it. */
export function isTarget(label: Label): label is number {
  return typeof label === 'number' && Math.abs(label) <= MAX_MAGNITUDE;
}

/** Numbers ascending, then strings by code unit. */
export function compareLabels(a: Label, b: Label): number {
  if (typeof a !== typeof b) return typeof a === 'number' ? -1 : 1;
  return a < b ? -1 : a > b ? 1 : 0;
}

/** A classifier has little to learn from more classes than this with only a row or two each. */
export const MANY_CLASSES = 20;

/** The most fractional labels that are still classes: a rating from 0 to 5 in half stars has 11. */
const FRACTIONAL_CLASSES = 11;

/** In a smaller table, labels may all differ by chance. */
const MIN_ROWS = 5;

/** Among numbered classes, the commonest is at most this many times as common as the rarest. */
const MAX_IMBALANCE = 20;

/** Whether these different labels are amounts, and not the names of classes. `sizeOf` counts the rows with each. */
export function isMeasurement(
  labels: readonly Label[],
  sizeOf: (position: number) => number,
): boolean {
  if (!labels.every(isTarget)) return false;
  let [rows, low, high, rarest, commonest] = [0, Infinity, -Infinity, Infinity, 0];
  for (let i = 0; i < labels.length; i++) {
    rows += sizeOf(i);
    low = Math.min(low, labels[i]);
    high = Math.max(high, labels[i]);
    rarest = Math.min(rarest, sizeOf(i));
    commonest = Math.max(commonest, sizeOf(i));
  }
  const seldomRepeat = rows >= MIN_ROWS && labels.length > 0.7 * rows;
  if (!labels.every(Number.isInteger)) return seldomRepeat || labels.length > FRACTIONAL_CLASSES;
  const numbered =
    (low === 0 || low === 1) &&
    high - low + 1 === labels.length &&
    commonest <= MAX_IMBALANCE * rarest;
  return !numbered && (seldomRepeat || labels.length > MANY_CLASSES);
}
