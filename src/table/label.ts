export type Label = string | number;

export function isLabel(value: unknown): value is Label {
  return typeof value === 'string' || Number.isFinite(value);
}

/** Numbers ascending, then strings by code unit. */
export function compareLabels(a: Label, b: Label): number {
  if (typeof a !== typeof b) return typeof a === 'number' ? -1 : 1;
  return a < b ? -1 : a > b ? 1 : 0;
}
