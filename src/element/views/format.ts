import type { NumberFeature } from '../../model/inspection.js';

export function percent(share: number, decimals = 0): string {
  const text = (100 * share).toFixed(decimals);
  // Rounding must not claim all or nothing.
  if (share < 1 && Number(text) === 100) return `>${(100 - 10 ** -decimals).toFixed(decimals)}%`;
  return share > 0 && Number(text) === 0 ? `<${(10 ** -decimals).toFixed(decimals)}%` : `${text}%`;
}

/** Four significant digits. */
export function short(value: number): string {
  const size = Math.abs(value);
  if (size === 0) return '0';
  return size >= 1e7 || size < 1e-4
    ? value.toExponential(2)
    : size >= 1000
      ? value.toFixed(0)
      : value.toPrecision(4);
}

/** A predicted value, with the digits that matter beside others in `range`, and at least three. */
export function amount(value: number, [low, high]: [number, number]): string {
  const digits =
    Math.floor(Math.log10(Math.abs(value))) -
    Math.floor(Math.log10(high - low || Math.abs(value))) +
    4;
  return String(Number(value.toPrecision(Math.min(15, Math.max(3, digits || 0)))));
}

export const DAY_MS = 86_400_000;

/** A column of times alone lies within the first day, and shows as parts of that. */
export function showsDates({ date, min, max }: NumberFeature): boolean {
  return !!date && (min < 0 || max >= 1);
}

/** A value as the feature's own column has it, where that is no number. Empty for one between two steps. */
export function valueText(feature: NumberFeature, value: number): string | undefined {
  if (feature.levels) return feature.levels[value] ?? '';
  if (!showsDates(feature)) return undefined;
  return Number.isInteger(value) ? (new Date(value * DAY_MS).toJSON()?.slice(0, 10) ?? '') : '';
}
