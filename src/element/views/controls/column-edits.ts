/** What each press in the column view does to the options of `fitTable`. */
import type { FitTableOptions } from '../../../features/table/fit-table.js';
import type { ColumnType, Table } from '../../../features/table/table.js';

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

/** The words that stand for a missing value in this column alone. */
export function missingWordsOf(table: Table, fit: FitTableOptions, name: string): string[] {
  return Object.entries(fit.missingIn ?? {}).flatMap(([each, words]) =>
    table.indexOf(each) === table.indexOf(name) ? words : [],
  );
}

/** Counts a word as missing in one column, or no longer does. */
export function withMissing(
  table: Table,
  fit: FitTableOptions,
  name: string,
  word: string,
  counts = true,
): FitTableOptions {
  const words = missingWordsOf(table, fit, name).filter((each) => each !== word);
  if (counts) words.push(word);
  const others = Object.entries(fit.missingIn ?? {}).filter(
    ([each]) => table.indexOf(each) !== table.indexOf(name),
  );
  const all = words.length > 0 ? [...others, [name, words] as const] : others;
  return { ...fit, missingIn: all.length > 0 ? Object.fromEntries(all) : undefined };
}

/** Makes these columns the only features, with the types that are guessed for them. */
export function withOnly(table: Table, fit: FitTableOptions, names: string[]): FitTableOptions {
  return { ...names.reduce((now, name) => withType(table, now, name), fit), features: names };
}
