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
