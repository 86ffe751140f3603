import { DAY_MS } from '../../features/table/plugin.js';
import type { NumberFeature } from '../../model/inspection.js';

/** A column of times with no dates lies within day 0, so it shows as fractions of a day. */
export function showsDates({ date, min, max }: NumberFeature): boolean {
  return !!date && (min < 0 || max >= 1);
}

/** A value as the feature's own column has it, where that is no number. Empty for one between two steps. */
export function valueText(feature: NumberFeature, value: number): string | undefined {
  if (feature.levels) return feature.levels[value] ?? '';
  if (!showsDates(feature)) return undefined;
  return Number.isInteger(value) ? (new Date(value * DAY_MS).toJSON()?.slice(0, 10) ?? '') : '';
}

/** A date with its time, or the time alone in a column that has no dates. Seconds show only if there are any. */
export function momentText(feature: NumberFeature, value: number): string | undefined {
  const moment = new Date(Math.round((value * DAY_MS) / 1000) * 1000).toJSON() as string | null;
  const text = moment?.replace('T', ' ').replace(/(:00)?\.000Z$/, '');
  return showsDates(feature) ? text : text?.split(' ')[1];
}
