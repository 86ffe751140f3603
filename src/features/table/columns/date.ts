/** Reads dates and times as days since 1970. One with no zone counts as UTC, so machines agree. */
import { forEachInBlocks } from '../../../base/scheduling.js';
import { MONTH, SPREADSHEET_EPOCH, WEEKDAY } from '../infer/dates.js';
import type { Missing } from '../infer/missing.js';
import { tableError } from '../messages.js';
import { note } from '../notes.js';
import { DAY_MS, type DateSpec } from '../plugin.js';
import { cellText, type Table } from '../table.js';
import { oneByOne, reportMissing, type ColumnParser, type ColumnReader } from './column-type.js';

const TIME =
  /(?:^|[T ]|, | at )(\d{1,2}):(\d{2})(?::(\d{2}(?:\.\d+)?))? ?([ap]m)? ?(?:Z|UTC|GMT)?(?:([+-])(\d{2}):?(\d{2})?)?$/i;

const YEAR_FIRST =
  /^(\d{4})[-/.年](\d{1,2})(?:月|[-/.月](\d{1,2})日?)?$|^([12]\d{3})([01]\d)([0-3]\d)$/;

const YEAR_LAST = /^(\d{1,2})([-/.]) ?(\d{1,2})[-/.] ?(\d{4}|\d{2})$/;

const DAY_MONTH = new RegExp(`^(?:(\\d{1,2})[a-z]{0,2}[-. ]+)?${MONTH}[-, ]+(\\d{4}|\\d{2})$`, 'i');

const MONTH_DAY = new RegExp(`^${MONTH}[- ](\\d{1,2})[a-z]{0,2}[-, ]+(\\d{4})$`, 'i');

const LEADING_WEEKDAY = new RegExp(`^${WEEKDAY}`, 'i');

function monthOf(name: string): number {
  return 'janfebmaraprmayjunjulaugsepoctnovdec'.indexOf(name.slice(0, 3).toLowerCase()) / 3 + 1;
}

/** Two digits are a year from 1969 to 2068, as in POSIX. NaN for a day that does not exist. */
function dayOf(year: string, month: number, day: number): number {
  const full = Number(year) + (year.length > 2 ? 0 : Number(year) < 69 ? 2000 : 1900);
  const time = new Date(0).setUTCFullYear(full, month - 1, day);
  return new Date(time).getUTCMonth() === month - 1 && month <= 12 ? time / DAY_MS : NaN;
}

/** A bare number is a year, a spreadsheet's day, or seconds or milliseconds since 1970, by its size. */
function dayOfNumber(value: number): number {
  const size = Math.abs(value);
  if (Number.isInteger(value) && value >= 1000 && value < 3000) return dayOf(String(value), 1, 1);
  return size < 1e6 ? value - SPREADSHEET_EPOCH : (value * (size < 1e11 ? 1000 : 1)) / DAY_MS;
}

function dayOfDate(text: string, dayFirst: boolean): number {
  let parts: RegExpExecArray | null;
  if ((parts = YEAR_FIRST.exec(text))) {
    const [year, month, day = '1'] = parts.slice(1).filter(Boolean);
    return dayOf(year, Number(month), Number(day));
  }
  if ((parts = YEAR_LAST.exec(text))) {
    const [a, b] = [Number(parts[1]), Number(parts[3])];
    return dayFirst ? dayOf(parts[4], b, a) : dayOf(parts[4], a, b);
  }
  if ((parts = MONTH_DAY.exec(text))) return dayOf(parts[3], monthOf(parts[1]), Number(parts[2]));
  if ((parts = DAY_MONTH.exec(text))) {
    return dayOf(parts[3], monthOf(parts[2]), Number(parts[1] ?? 1));
  }
  return /^-?\d{1,15}(\.\d+)?$/.test(text) ? dayOfNumber(Number(text)) : NaN;
}

/** The date of a cell, and the part of a day that its time adds. */
function splitTime(cell: string): [date: string, fraction: number] {
  const text = cell.length > 60 ? '?' : cell.replace(LEADING_WEEKDAY, '');
  const time = TIME.exec(text);
  if (!time) return [text, 0];
  const [, hour, minute, second = 0, half, sign, zoneHours = 0, zoneMinutes = 0] = time;
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  const zone = (sign === '-' ? -1 : 1) * (60 * Number(zoneHours) + Number(zoneMinutes));
  const seconds = (60 * hours + Number(minute) - zone) * 60 + Number(second);
  return [text.slice(0, time.index), hours > 24 || Number(minute) > 59 ? NaN : seconds / 86_400];
}

/** Whether the day comes first, if this date shows it. Only day-first countries write dots. */
function detectDayFirst(date: string): boolean | undefined {
  const [, a, mark, b] = YEAR_LAST.exec(date) ?? [];
  return Number(a) > 12 ? true : Number(b) > 12 ? false : mark === '.' ? true : undefined;
}

interface Dates {
  /** NaN where a cell is missing, or is no date. */
  values: Float64Array;
  /** The rows that are no date. */
  unread: number[];
  /** Set if some dates have the year last. */
  dayFirst?: boolean;
}

/**
 * Whether the day comes first is decided by `chosen` (the user's option), then the cells, then
 * `remembered` (the model's).
 */
export async function readDates(
  table: Table,
  column: number,
  { missing, chosen, remembered }: { missing: Missing; chosen?: boolean; remembered?: boolean },
  signal?: AbortSignal,
): Promise<Dates> {
  const eachCell = (use: (row: number, date: string, fraction: number) => void): Promise<void> =>
    forEachInBlocks(table.size, 128, { signal }, (row) => {
      const text = cellText(table.cell(row, column));
      if (!missing.fillsGap(text)) use(row, ...splitTime(text));
    });
  let shown: boolean | undefined;
  let ambiguousRow = -1;
  await eachCell((row, date) => {
    shown ??= detectDayFirst(date);
    const [, a, , b] = YEAR_LAST.exec(date) ?? [];
    if (ambiguousRow < 0 && a && Number(a) !== Number(b)) ambiguousRow = row;
  });
  const dayFirst = ambiguousRow < 0 ? undefined : (chosen ?? shown ?? remembered);
  if (ambiguousRow >= 0 && dayFirst === undefined) {
    throw tableError('ambiguousDate', table.cite(ambiguousRow, column));
  }
  const dates: Dates = { values: new Float64Array(table.size).fill(NaN), unread: [], dayFirst };
  await eachCell((row, date, fraction) => {
    dates.values[row] = (date === '' ? 0 : dayOfDate(date, !!dayFirst)) + fraction;
    if (Number.isNaN(dates.values[row])) dates.unread.push(row);
  });
  return dates;
}

export const dateParser: ColumnParser & ColumnReader<DateSpec> = {
  async fit({ column: { table, index, name } }, { missing, dayFirst: given, findings, signal }) {
    const chosen = given ?? table.origin.options?.dayFirst;
    const { values, unread, dayFirst } = await readDates(table, index, { missing, chosen }, signal);
    if (unread.length > 0) {
      throw tableError('wordInExamples', { ...table.cite(unread[0], index), type: 'date' });
    }
    findings.notes.push(note('days', name));
    reportMissing(name, values, findings);
    return { spec: { type: 'date', dayFirst: dayFirst ?? chosen }, cells: values };
  },

  read: oneByOne(async ({ spec, index }, { table, missing, signal }) => {
    const rules = { missing, chosen: table.origin.options?.dayFirst, remembered: spec.dayFirst };
    const { values, unread } = await readDates(table, index, rules, signal);
    return { spec, cells: values, unread };
  }),

  refuse: (cell) => tableError('wordInQueries', { ...cell, type: 'date' }),
};
