/** Reads the columns that say which rows belong together, and when each happened. */
import { forEachInBlocks } from '../../base/scheduling.js';
import { Examples } from '../../model/examples/examples.js';
import type { Fields } from '../../model/examples/fields.js';
import type { Schema } from '../../model/examples/schema.js';
import type { Label } from '../../model/label.js';
import type { Task } from '../../model/vote/tasks.js';
import { drifts } from '../selection/drift.js';
import type { Cell } from './cells.js';
import { readDates } from './columns/date.js';
import type { TableReport } from './fit-table.js';
import type { TableAttempt } from './fit.js';
import { looksLikeDate } from './infer/dates.js';
import { Missing } from './infer/missing.js';
import { numberIn } from './infer/quantities.js';
import { tableError } from './messages.js';
import { note, noteText } from './notes.js';
import { cellText, type Table } from './table.js';

/** A later date of birth is no later row. */
const NO_TIME = /birth|born|^dob$|expir/i;

/** It tries this many columns of dates, each of which must have one in this share of the rows. */
const MAX_TRIED = 3;
const FILLED = 0.9;

/** The group that a cell names, if any. */
export function groupIn(cell: Cell, missing: Missing): Label | undefined {
  const text = cellText(cell);
  // `NA` may be a country or a pair of initials.
  if (text !== 'NA' && missing.asText(text)) return undefined;
  return String(Number(text)) === text ? Number(text) : text;
}

/** Numbers as they are, and dates in days. Any other cell is NaN, and is `unread` unless it is missing. */
export async function readTimes(
  table: Table,
  column: number,
  schema: Pick<Schema, 'missing' | 'timeDayFirst'> = {},
  chosen = table.origin.options?.dayFirst,
  signal?: AbortSignal,
): ReturnType<typeof readDates> {
  const missing = new Missing(schema.missing);
  const textAt = (row: number): string => cellText(table.cell(row, column));
  if (
    Array.from({ length: Math.min(1000, table.size) }, (_, row) => textAt(row)).some(looksLikeDate)
  ) {
    return readDates(table, column, { missing, chosen, remembered: schema.timeDayFirst }, signal);
  }
  const [values, unread] = [new Float64Array(table.size).fill(NaN), [] as number[]];
  await forEachInBlocks(table.size, 64, { signal }, (row) => {
    if (!missing.fillsGap(textAt(row)) && Number.isNaN((values[row] = numberIn(textAt(row))))) {
      unread.push(row);
    }
  });
  return { values, unread };
}

/** A row with no time counts as the latest. */
const orLatest = (times: Float64Array): Float64Array =>
  times.map((time) => (Number.isNaN(time) ? Infinity : time));

/** The fields that the schema's `groups` and `time` give, as far as this table has those columns. `dayFirst` is how its dates were read. */
export async function readGroupsAndTimes(
  table: Table,
  schema: Schema,
  chosen?: boolean,
  signal?: AbortSignal,
): Promise<Pick<Fields, 'group' | 'time'> & { dayFirst?: boolean }> {
  const [groups, time] = [schema.groups, schema.time].map((name) =>
    name === undefined ? -1 : table.indexOf(name),
  );
  if (time >= 0) {
    const { values, unread, dayFirst } = await readTimes(table, time, schema, chosen, signal);
    if (unread.length > 0) throw tableError('invalidTimeCell', table.cite(unread[0], time));
    return { time: orLatest(values), dayFirst: dayFirst ?? chosen };
  }
  if (groups < 0) return {};
  const [missing, group] = [new Missing(schema.missing), [] as (string | undefined)[]];
  await forEachInBlocks(table.size, 64, { signal }, (row) => {
    group.push(JSON.stringify(groupIn(table.cell(row, groups), missing)));
  });
  return { group };
}

/** The examples with the first of these columns of dates as their `time`, by which later rows are clearly harder to predict. The report then says so. */
export async function withDrift(
  examples: Examples,
  { table, options: { dayFirst: chosen } }: TableAttempt,
  report: TableReport,
  columns: string[],
  task: Task,
  signal?: AbortSignal,
): Promise<Examples> {
  const { schema, cells, labels, fields, lineage } = examples;
  const own = table.select([...fields.sourceRow!]);
  for (const name of columns.filter((each) => !NO_TIME.test(each)).slice(0, MAX_TRIED)) {
    // Dates that cannot be read are no fault, as nobody has asked for them.
    const read = await readTimes(own, own.indexOf(name), schema, chosen, signal).catch(() =>
      signal?.throwIfAborted(),
    );
    if (!read || read.values.filter(Number.isFinite).length < FILLED * own.size) continue;
    const time = orLatest(read.values);
    if (await drifts(examples, time, task, signal)) {
      report.details.notes.push(note('drift', name));
      report.notes.push(noteText(note('drift', name)));
      const timed = { ...schema!, time: name, timeDayFirst: read.dayFirst ?? chosen };
      return Examples.of(
        { schema: timed, cells, labels, fields: { ...fields, time } },
        lineage,
        signal,
      );
    }
  }
  return examples;
}
