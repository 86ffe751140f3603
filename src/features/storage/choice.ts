import type { FitTableOptions } from '../table/fit-table.js';
import type { ReadTableOptions } from '../table/read.js';
import type { Table } from '../table/table.js';

/** How the user has chosen, in the controls, to read a table and to fit it. */
export interface Choice {
  read: ReadTableOptions;
  fit: FitTableOptions;
}

/** Whether a table is likely to be an earlier one after corrections: they share most of their columns. */
export function isVersionOf(table: Table, earlier: Table): boolean {
  const shared = earlier.columns.filter((name) => table.indexOf(name) >= 0).length;
  return 2 * shared > Math.max(table.columns.length, earlier.columns.length);
}

/** As much of `fit` as still applies, where a table has been read anew and may have other columns. */
export function adapted(table: Table, fit: FitTableOptions): FitTableOptions {
  const has = (name: string): boolean => table.indexOf(name) >= 0;
  const present = <Value>(byName?: Readonly<Record<string, Value>>): typeof byName =>
    byName && Object.fromEntries(Object.entries(byName).filter(([name]) => has(name)));
  const kept = (name?: string): typeof name => (name !== undefined && has(name) ? name : undefined);
  const label = kept(fit.label);
  const features = fit.features?.filter(
    (name) => has(name) && (label === undefined || table.indexOf(name) !== table.indexOf(label)),
  );
  return {
    ...fit,
    label,
    groups: kept(fit.groups),
    time: kept(fit.time),
    keep: fit.keep?.filter(has),
    features: features?.length ? features : undefined,
    columns: present(fit.columns),
    missingIn: present(fit.missingIn),
  };
}
