/** Gives a table's cells the types that a spreadsheet has. A workbook's keep their own. */
import type { CallOptions } from '../../../base/call.js';
import { hasCode } from '../../../base/error.js';
import { forEachInBlocks } from '../../../base/scheduling.js';
import type { TypedCell } from '../cells.js';
import { readDates } from '../columns/date.js';
import { SPREADSHEET_EPOCH } from '../infer/dates.js';
import { conventionalMark, detectDecimalMark, type Numerals } from '../infer/decimal-marks.js';
import { Missing } from '../infer/missing.js';
import { FORMS } from '../infer/numerals.js';
import { cellText, type DecimalMark, type Table } from '../table.js';
import { amountIn, GENERAL_LENGTH, typedNumeral } from './typed-numeral.js';
import type { WrittenCell } from './worksheet.js';

const TIME = /(^|[T ]|, )([01]?\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d{1,3})?)?( ?[AP]M)?(Z?)$/i;

/** With dots or hyphens, a short year needs a padded day and month, as 1.2.10 is a version. */
const YEAR_LAST = /^\d\d?([-/.])\d\d?\1\d{4}$|^\d\d?\/\d\d?\/\d\d$|^\d\d([-.])\d\d\2\d\d$/;
const YEAR_FIRST = /^\d{4}([-/.])\d\d?\1\d\d?$|^\d{4}年\d\d?月\d\d?日$/;
const DAY_MONTH = /^\d\d?[- ][a-z]{3,9}[- ](\d\d){1,2}$/i;
const MONTH_DAY = /^[a-z]{3,9} \d\d?,? \d{4}$/i;

const MAX_LENGTH = 40;

/** The letters of a date's three fields, in their order. */
function fieldsOf(date: string, dayFirst: boolean): string | undefined {
  if (YEAR_FIRST.test(date)) return 'ymd';
  if (YEAR_LAST.test(date)) return dayFirst ? 'dmy' : 'mdy';
  if (/sept\b/i.test(date)) return undefined;
  return DAY_MONTH.test(date) ? 'dmy' : MONTH_DAY.test(date) ? 'mdy' : undefined;
}

function timeFormat([, gap, hour, seconds, fraction = '', half, zone]: RegExpExecArray): string {
  return [
    gap.replace(/\S/, '"$&"'),
    `${'h'.repeat(hour.length)}:mm`,
    seconds && `:ss${fraction.replace(/\d/g, '0')}`,
    half?.replace(/\S+/, 'AM/PM'),
    zone && '"Z"',
  ].join('');
}

/**
 * The spreadsheet's format that shows a date or a time as it was typed. Nothing for other text, and for
 * what no format can show, such as a zone's offset.
 */
function dateFormat(text: string, dayFirst: boolean): string | undefined {
  if (text.length > MAX_LENGTH) return undefined;
  const time = TIME.exec(text);
  const date = text.slice(0, time?.index);
  const fields = fieldsOf(date, dayFirst);
  if (!fields) return time && !date ? timeFormat(time) : undefined;
  let field = 0;
  // A bare slash would show as the separator of the reader's language.
  const day = date.replace(/(\d+|[a-z]+)|[^- ]/gi, (part, isField) =>
    isField ? fields[field++].repeat(Math.min(part.length, 4)) : `\\${part}`,
  );
  return day + (time ? timeFormat(time) : '');
}

/** Spreadsheets disagree on the days before 1900-03-01. */
const FIRST_DAY = 61;

/** How far down a sheet its header is looked for. */
const HEADER_ROWS = 100;

/** How a model reads one of its features. The download must not read it in another way. */
export interface Reading {
  type: string;
  decimal?: DecimalMark;
  dayFirst?: boolean;
}

export type CellTyper = (row: number, column: number) => WrittenCell;

interface Evidence extends Numerals {
  /** Whether its numerals are all bare digits, of which some have a leading zero or all are long. */
  codes: boolean;
  dates: boolean;
}

async function evidenceOf(table: Table, column: number, call: CallOptions): Promise<Evidence> {
  const [counts, lengths] = [new Uint32Array(FORMS), new Set<number>()];
  let [bare, padded, dates] = [true, false, false];
  await forEachInBlocks(table.size, 64, call, (row) => {
    const text = cellText(table.cell(row, column));
    const amount = amountIn(text);
    if (amount) {
      counts[amount.form]++;
      lengths.add(text.length);
      bare &&= /^\d+$/.test(text);
      padded ||= /^0\d/.test(text);
    } else dates ||= !!dateFormat(text, false);
  });
  const long = lengths.size === 1 && Math.min(...lengths) > GENERAL_LENGTH;
  return { table, counts, codes: bare && (padded || long), dates };
}

/** Nothing if the order of day and month is in doubt, or if some cells of a date's shape are none. */
async function datesOf(
  table: Table,
  column: number,
  remembered: boolean | undefined,
  signal?: AbortSignal,
): Promise<((row: number, shown: string) => TypedCell | undefined) | undefined> {
  const rules = { missing: new Missing(), chosen: table.origin.options?.dayFirst, remembered };
  const dates = await readDates(table, column, rules, signal).catch((error: Error) => {
    if (!hasCode(error, 'ambiguousDate')) throw error;
  });
  const hasShape = (row: number): boolean =>
    /^\d+([-/.:]\d+){1,2}$/.test(cellText(table.cell(row, column)));
  if (!dates || dates.unread.some(hasShape)) return undefined;
  return (row, shown) => {
    const format = dateFormat(shown, !!dates.dayFirst);
    const hasDay = !!format?.includes('y');
    const value = dates.values[row] + (hasDay ? SPREADSHEET_EPOCH : 0);
    return format && value >= (hasDay ? FIRST_DAY : 0) ? { value, format, shown } : undefined;
  };
}

/** A header with the types that its sheet gave it, such as years or dates. One that was joined from two rows is text. */
export function typedHeader({ origin: { cells, header } }: Table): readonly WrittenCell[] {
  for (let row = 0; cells.typed && row < Math.min(cells.count, HEADER_ROWS); row++) {
    if (header.every((name, column) => cellText(name) === cellText(cells.at(row, column)))) {
      return header.map((name, column) => cells.typed!(row, column) ?? name);
    }
  }
  return header;
}

/** The cells as they are stored, with no guess made about text. */
export function storedCells(table: Table): CellTyper {
  return (row, column) => table.typed(row, column) ?? table.cell(row, column);
}

/** `features` are by their place in this table. */
export async function typedCells(
  table: Table,
  features: ReadonlyMap<number, Reading>,
  { signal }: CallOptions,
): Promise<CellTyper> {
  const { origin } = table;
  if (origin.cells.typed) return storedCells(table);
  const columns: Evidence[] = [];
  for (const column of table.columns.keys()) {
    columns.push(await evidenceOf(table, column, { signal }));
  }
  const isNumber = (column: number): boolean => features.get(column)?.type === 'number';
  const inFeatures = detectDecimalMark(columns.filter((_, column) => isNumber(column)));
  const inAll = detectDecimalMark(columns);
  const inModel = [...features.values()].find(({ decimal }) => decimal)?.decimal;

  const typers: ((row: number, text: string) => TypedCell | undefined)[] = [];
  for (const [column, evidence] of columns.entries()) {
    const feature = features.get(column);
    const mark =
      origin.decimal ??
      detectDecimalMark([evidence]) ??
      inFeatures ??
      feature?.decimal ??
      inAll ??
      conventionalMark(evidence) ??
      inModel;
    // Records have numbers of their own, so their text is meant as text.
    const amounts = isNumber(column) || !(evidence.codes || origin.unit === 'Record');
    const dates = evidence.dates && (await datesOf(table, column, feature?.dayFirst, signal));
    typers.push(
      (row, text) =>
        (amounts ? typedNumeral(text, mark) : undefined) ?? (dates ? dates(row, text) : undefined),
    );
  }
  return (row, column) => {
    const cell = table.cell(row, column);
    return typeof cell === 'number' ? cell : (typers[column](row, cellText(cell)) ?? cell);
  };
}
