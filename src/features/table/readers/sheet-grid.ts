/** A sheet's cells as they show: with their number formats, merged cells and hidden rows. */
import type { CellValue, Sheet } from 'hucre';
import { format as formatted, isDateFormat, isPercentFormat } from 'numfmt';
import { MAX_SPANNED } from '../../../base/limits.js';
import type { Cell, Cells, TypedCell } from '../cells.js';
import { toCell } from './values.js';
import { hoursText } from '../infer/dates.js';
import { numeralOf } from '../infer/numerals.js';
import { DAY_MS } from '../plugin.js';
import type { Grid } from '../table.js';
import { formatError } from './messages.js';
import { realFormat } from './number-formats.js';

/** The instant that the library gives for day 0 of each date system. */
const DAY_ZERO: Record<string, number> = {
  1900: Date.UTC(1899, 11, 31),
  1904: Date.UTC(1904, 0, 1),
};

/** The 1900 system counts a 29 February 1900, which there never was. */
const FALSE_LEAP_DAY = 60;

/** Hours, minutes or seconds that run on past a day, as in `[h]:mm`. */
const ELAPSED = /\[(h+|m+|s+)\]/i;

/** A format such as `00000` or `000-0000` is for codes. */
const PADDED = /^00[0\\ -]*$/;

/** Strict workbooks write a date as text. */
const ISO_DATE = /^\d{4}-\d\d-\d\d(T\d\d:\d\d:[\d.]+Z?)?$/;

/** A spreadsheet shows no more. */
const DIGITS = 15;

function daysSince(zero: number, date: Date): number {
  const days = (date.getTime() - zero) / DAY_MS;
  return zero === DAY_ZERO[1900] && days >= FALSE_LEAP_DAY ? days + 1 : days;
}

class SheetCells implements Cells {
  readonly count: number;
  readonly #sheet: Sheet;
  readonly #dayZero: number;
  /** For a place under a merged cell, that cell's row. The key is the place's row and column. */
  readonly #covered = new Map<string, number>();
  /** Whether a column has a number whose format changes what it reads as. Most have none, and need no look-up. */
  readonly #formatted = new Set<number>();
  readonly #formats = new Map<string, string | undefined>();

  constructor(sheet: Sheet, dateSystem: string) {
    this.#sheet = sheet;
    this.#dayZero = DAY_ZERO[dateSystem];
    this.count = sheet.rows.length;
    for (const [key, { style }] of sheet.cells ?? []) {
      const format = this.#formatOf(style?.numFmt);
      if (format && (format.includes('%') || PADDED.test(format))) {
        this.#formatted.add(Number(key.slice(key.indexOf(',') + 1)));
      }
    }
    // A cell that is merged down holds for each of its rows. One that is merged across is a heading or a remark.
    for (const { startRow, endRow, startCol } of sheet.merges ?? []) {
      const value = sheet.rows[startRow]?.[startCol] ?? null;
      for (
        let row = startRow + 1;
        value !== null && row <= Math.min(endRow, this.count - 1);
        row++
      ) {
        (sheet.rows[row] ??= [])[startCol] = value;
        if (this.#covered.set(`${row},${startCol}`, startRow).size > MAX_SPANNED) {
          throw formatError('tooManySpans', { limit: MAX_SPANNED });
        }
      }
    }
  }

  width(row: number): number {
    return this.#sheet.rows[row]?.length ?? 0;
  }

  /** A number is exact, however it is rounded for show. A percentage, a code or a time is what a person reads. */
  at(row: number, column: number): Cell {
    const value = this.#valueAt(row, column);
    if (typeof value === 'boolean') return String(value).toUpperCase();
    if (value instanceof Date) {
      const days = daysSince(this.#dayZero, value);
      const format = this.#detailsAt(row, column).format ?? '';
      if (ELAPSED.test(format)) return hoursText(Math.round(days * DAY_MS) / 1000);
      const text = toCell(new Date(Math.round(value.getTime() / 1000) * 1000)) as string;
      return days >= 0 && days < 1 ? text.slice(11) || '00:00:00' : text;
    }
    if (typeof value !== 'number' || !this.#formatted.has(column)) return value ?? '';
    const { format = '' } = this.#detailsAt(row, column);
    if (PADDED.test(format) && Number.isInteger(value)) {
      return formatted(format, value, { throws: false });
    }
    return format.includes('%') && isPercentFormat(format) ? `${numeralOf(100 * value)}%` : value;
  }

  typed(row: number, column: number): TypedCell | undefined {
    let stored = this.#valueAt(row, column);
    if (stored === null || stored === '') return undefined;
    const details = this.#detailsAt(row, column);
    let { format } = details;
    if (typeof stored === 'string' && ISO_DATE.test(stored) && isDateFormat(format ?? '')) {
      stored = new Date(stored.includes('T') ? stored.replace(/Z?$/, 'Z') : stored);
    }
    if (!(stored instanceof Date) && typeof stored !== 'number') {
      return { value: stored, error: details.error, shown: String(this.at(row, column)) };
    }
    let value = Number(stored);
    if (stored instanceof Date) {
      const days = daysSince(this.#dayZero, stored);
      value = days < 1 || ELAPSED.test(format ?? '') ? days : daysSince(DAY_ZERO[1900], stored);
      format ??= days < 1 ? 'h:mm:ss' : days % 1 ? 'yyyy-mm-dd h:mm:ss' : 'yyyy-mm-dd';
    }
    const shown = format
      ? formatted(format, value, { throws: false, nbsp: false }).trim()
      : String(Number(value.toPrecision(DIGITS)));
    return { value, format, shown };
  }

  #valueAt(row: number, column: number): CellValue {
    return this.#sheet.rows[row]?.[column] ?? null;
  }

  #detailsAt(row: number, column: number): Pick<TypedCell, 'format' | 'error'> {
    const key = `${row},${column}`;
    const cell = this.#sheet.cells?.get(
      this.#covered.has(key) ? `${this.#covered.get(key)},${column}` : key,
    );
    return {
      format: this.#formatOf(cell?.style?.numFmt),
      error: cell?.type === 'error' || undefined,
    };
  }

  /** Nothing for the formats that leave a value as it is. */
  #formatOf(ofStyle = ''): string | undefined {
    if (!this.#formats.has(ofStyle)) {
      const format = realFormat(ofStyle);
      this.#formats.set(ofStyle, /^(general|@|)$/i.test(format) ? undefined : format);
    }
    return this.#formats.get(ofStyle);
  }
}

export function gridOf(sheet: Sheet, dateSystem: '1900' | '1904'): Grid {
  const rows = [...(sheet.rowDefs ?? [])].flatMap(([row, { hidden }]) => (hidden ? row : []));
  const columns = (sheet.columns ?? []).flatMap((each, column) => (each?.hidden ? column : []));
  return {
    cells: new SheetCells(sheet, dateSystem),
    unit: 'Row',
    hidden: { rows: new Set(rows), columns: new Set(columns) },
  };
}
