/** Makes a model from a table. It is also the way to the table's reader, which loads with it. */
import { subProgress, type CallOptions } from '../../base/call.js';
import { lazy } from '../../base/lazy.js';
import { Examples } from '../../model/examples/examples.js';
import { purposeOf, type Fit } from '../../model/fit.js';
import { checkTargets, type Purpose } from '../../model/vote/tasks.js';
import type { Metric } from '../../search/metrics/metrics.js';
import { recordsOfTable, type FitTableOptions, type TableRecords } from './fit-table.js';
import { warningsFor } from './messages.js';
import { asTable, type TableSource } from './read.js';
import { suspectsIn } from './suspects.js';
import type { Table } from './table.js';

const loadGroupsAndTimes = lazy(() => import('./groups-and-times.js'));

export { asTable, readTable, wantedBy } from './read.js';

export interface TableAttempt {
  table: Table;
  options: FitTableOptions;
}

export type FittedTable = TableAttempt & Pick<TableRecords, 'report' | 'omittedTypes'>;

export interface TableFit extends Fit {
  fitted?: FittedTable;
}

declare module '../../model/model.js' {
  interface Model {
    /** The table that was fitted, if some of its columns are no features. It is never saved. */
    readonly table?: Table;
  }
}

const attempts = new WeakMap<object, TableAttempt>();

/** The table that a fit was refused on, for an interface that offers to try it another way. */
export function attemptBehind(error: Error): TableAttempt | undefined {
  return attempts.get(error);
}

/** `metric` is the one that the user has set. Under haversine, two features are a place whatever they are called. */
export async function fitTable(
  source: Table | TableSource,
  options: FitTableOptions,
  task: Purpose | 'auto',
  call: CallOptions,
  metric?: Metric,
): Promise<Required<TableFit>> {
  const table = await asTable(source, call.signal);
  const attempt = { table, options: { ...options } };
  const { records, isRegression, ...facts } = await recordsOfTable(
    table,
    options,
    task,
    subProgress(call, 0, 0.9),
    metric,
  ).catch((error: unknown) => {
    if (error instanceof Error) attempts.set(error, attempt);
    throw error;
  });
  checkTargets(records.labels, task);
  let examples = await Examples.numbered(records, call.signal);
  const amounts =
    task === 'regression' ||
    (task === 'auto' && isRegression && examples.labelCounts.nonTarget === undefined);
  const labels = task === 'search' ? 'none' : amounts ? 'amounts' : 'classes';
  const suspects = await suspectsIn(examples, table, labels, call.signal);
  facts.report.warnings.push(...(await warningsFor(suspects, call.signal)));
  const dates = [...facts.omittedTypes].flatMap(([name, type]) => (type === 'date' ? name : []));
  dates.push(
    ...records.schema!.features.flatMap(({ name, type }) => (type === 'date' ? name : [])),
  );
  if (dates.length > 0 && task !== 'search' && (options.groups ?? options.time) === undefined) {
    const { withDrift } = await loadGroupsAndTimes(call.signal);
    const own = amounts ? 'regression' : 'classification';
    examples = await withDrift(examples, attempt, facts.report, dates, own, call.signal);
  }
  return {
    model: {
      examples,
      table: facts.report.ignored.length > 0 ? table : undefined,
      task: purposeOf(task, isRegression),
    },
    fitted: { ...attempt, ...facts },
  };
}
