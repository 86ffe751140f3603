/** The label and features that a user picks, as options for `fitTable`. */
import type { FittedTable } from '../../model/fitting.js';
import type { FitTableOptions } from '../../preprocess/training-set.js';
import { defaultLabelColumn } from '../../table/infer/labels.js';
import type { Table } from '../../table/table.js';

export interface ColumnChoice {
  table: Table;
  label: string;
  features: readonly string[];
  /** What to fit with. It lists features only if the page or the user has chosen them. */
  options: FitTableOptions;
  /** A chosen feature that is the label for now. It is a feature again once another column is. */
  displaced?: string;
}

function choiceOf(table: Table, options: FitTableOptions, displaced?: string): ColumnChoice {
  const label = options.label ?? table.columns[defaultLabelColumn(table)];
  const features = options.features ?? table.columns.filter((name) => name !== label);
  return { table, label, features, options, displaced };
}

export function choiceInForce({ table, options, report }: FittedTable): ColumnChoice {
  const { label, features } = report;
  return {
    table,
    label,
    features,
    options: { ...options, label, features: options.features && features },
  };
}

export function withLabel(choice: ColumnChoice, label: string): ColumnChoice {
  const { table, options, displaced } = choice;
  const chosen = new Set(
    options.features && [...options.features, ...(displaced ? [displaced] : [])],
  );
  const features = table.columns.filter((name) => chosen.has(name) && name !== label);
  return choiceOf(
    table,
    { ...options, label, features: features.length > 0 ? features : undefined },
    chosen.has(label) ? label : undefined,
  );
}

export function withToggled(
  { table, label, features, options, displaced }: ColumnChoice,
  toggled: string,
): ColumnChoice {
  const used = new Set(features);
  const next = table.columns.filter((name) => used.has(name) !== (name === toggled));
  return choiceOf(table, { ...options, label, features: next }, displaced);
}

/** For a table that has just been opened: the first of the `earlier` choices whose label it has. */
export function choiceFor(table: Table, earlier: (FitTableOptions | undefined)[]): ColumnChoice {
  const names = new Set(table.columns);
  const kept = earlier.find((options) => options?.label !== undefined && names.has(options.label));
  const features = kept?.features?.every((name) => names.has(name)) ? kept.features : undefined;
  return choiceOf(table, { ...kept, features });
}
