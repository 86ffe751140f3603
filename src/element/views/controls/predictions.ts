/** The classified rows of a table. */
import type { Warning } from '../../../base/error.js';
import { forEachInBlocks } from '../../../base/scheduling.js';
import type { Table } from '../../../features/table/table.js';
import type { Strings } from '../../../locales/en/element.js';
import { reworded } from '../../../locales/messages.js';
import { asVerdicts } from '../../../model/verdicts.js';
import { answer, queriesOf } from '../../../model/prediction.js';
import type { Run } from '../../../model/run.js';
import type { Verdict } from '../../../model/vote/voters.js';

export interface Predictions {
  table: Table;
  regression: boolean;
  /** One per row. */
  verdicts: Verdict[];
  warningsOf(row: number): Warning[];
  /** How many rows have a warning. */
  doubtful: number;
}

export async function predictRows(run: Run, table: Table): Promise<Predictions> {
  const queries = await queriesOf(run, table);
  const { rows } = queries;
  const { verdicts, warningsOf } = await answer(run, queries, asVerdicts);
  let doubtful = 0;
  await forEachInBlocks(rows.count, 16 + rows.dimensions, { signal: run.call.signal }, (row) => {
    if (warningsOf(row).length > 0) doubtful++;
  });
  return { table, regression: run.options.task === 'regression', warningsOf, doubtful, verdicts };
}

export function noteOf(
  { warningsOf }: Predictions,
  row: number,
  texts: Strings['warnings'],
): string {
  return warningsOf(row)
    .map((each) => reworded(each, texts))
    .join(' ');
}

/** Greater for a row that is less sure: one with no prediction, then one with a warning, by its vote or its interval. */
function doubtOf({ verdicts, warningsOf, doubtful }: Predictions, row: number): number[] {
  const { label, confidence, interval, range } = verdicts[row];
  // Where no interval is bounded, the voters' range tells the rows apart.
  const [low, high] = interval ?? range ?? [];
  const warned = doubtful > 0 && warningsOf(row).length > 0;
  return [
    Number(label === null),
    range ? Math.min(Number.MAX_VALUE, high! - low!) : -confidence || 0,
    range ? range[1] - range[0] : 0,
    Number(warned),
  ];
}

const orders = new WeakMap<Predictions, number[]>();

/** The rows in order of doubt. */
export function leastSure(predictions: Predictions): number[] {
  if (!orders.has(predictions)) {
    const doubts = predictions.verdicts.map((_, row) => doubtOf(predictions, row));
    const compare = (a: number, b: number): number =>
      doubts[a].reduce((order, each, i) => order || doubts[b][i] - each, 0);
    orders.set(predictions, [...doubts.keys()].sort(compare));
  }
  return orders.get(predictions)!;
}
