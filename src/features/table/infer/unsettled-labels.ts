/** What people write in a label column where they have no label yet. */
import type { Table } from '../table.js';
import type { Categories } from './categories.js';
import { saysNoValue } from './missing.js';

/** Unlike `TBD`, these name a class in many data sets. */
const MAY_BE_CLASS = /^(unknown|missing|未知)$/i;

/**
 * The positions of the names that stand for no label, and of those that might but are taken for classes.
 * "Unknown" is a class where only one other is left, or where it is common: in a page or a sheet, which
 * have rows to fill in, as common as any other, and in a data file as common as the rarest.
 */
export function unsettledLabels(
  { origin }: Table,
  { names, codes }: Categories,
): { missing: number[]; kept: number[] } {
  const doubtful = [...names.keys()].filter((code) => saysNoValue(names[code]));
  if (doubtful.length === 0) return { missing: [], kept: [] };
  const sizes = new Uint32Array(names.length);
  for (const code of codes) if (code >= 0) sizes[code]++;
  const others = sizes.filter((_, code) => !saysNoValue(names[code])).sort();
  const common = origin.unit === 'Row' ? others.at(-1)! : others[0];
  const isMissing = (code: number): boolean =>
    others.length >= 2 && (!MAY_BE_CLASS.test(names[code]) || sizes[code] < common);
  // A dash beside a plus is a sign, and beside a single class it is the other one.
  const signs = others.length < 2 || names.some((name) => name.startsWith('+'));
  const candidates = doubtful.filter((code) => !signs || /\p{L}/u.test(names[code]));
  return {
    missing: candidates.filter(isMissing),
    kept: candidates.filter((code) => !isMissing(code)),
  };
}
