/** What each press in the column view does to the options of `fitTable`. */
import type { FitTableOptions } from '../../../dataset/fit-table.js';
import { USUAL_MISSING } from '../../../table/infer/missing.js';
import type { ColumnType, Table } from '../../../table/table.js';

/** Gives a column a type, or with none leaves it to the guess. Where features are listed, the list follows. */
export function withType(
  table: Table,
  fit: FitTableOptions,
  name: string,
  type?: ColumnType,
): FitTableOptions {
  const isOther = (each: string): boolean => table.indexOf(each) !== table.indexOf(name);
  const columns = Object.entries(fit.columns ?? {}).filter(([each]) => isOther(each));
  const listed =
    fit.features &&
    (type === 'ignore' || !fit.features.every(isOther) ? fit.features : [...fit.features, name]);
  return {
    ...fit,
    features: listed,
    columns: Object.fromEntries(type ? [...columns, [name, type]] : columns),
  };
}

export function withMissing(fit: FitTableOptions, word: string): FitTableOptions {
  return { ...fit, missing: [...(fit.missing ?? USUAL_MISSING), word] };
}
