/** Decides each column's decimal mark, and with it the value of an ambiguous numeral such as `1,234`. */
import { doubtOf, tableError, type Findings } from '../messages.js';
import { note } from '../notes.js';
import type { DecimalMark } from '../table.js';
import type { Column } from './columns.js';
import { COMMA, COMMA_OR_GROUP, POINT, POINT_OR_GROUP } from './numerals.js';

/** How many of a column's numerals have each form. */
export type Numerals = Pick<Column, 'table' | 'counts'>;

/** The mark that the unambiguous cells show: `null` if they show both. */
export function detectDecimalMark(columns: Numerals[]): DecimalMark | null | undefined {
  const point = columns.some(({ counts }) => counts[POINT] > 0);
  const comma = columns.some(({ counts }) => counts[COMMA] > 0);
  return point && comma ? null : point ? '.' : comma ? ',' : undefined;
}

/**
 * Where nothing in the cells decides, the language or the separator may. Spreadsheets use commas
 * between cells only where the decimal mark is a point, and semicolons mostly where it is not.
 */
export function conventionalMark({ table, counts }: Numerals): DecimalMark | undefined {
  const { separator, usualDecimal } = table.origin;
  if (usualDecimal) return usualDecimal;
  return separator === ',' || (separator !== ';' && counts[COMMA_OR_GROUP] === 0) ? '.' : undefined;
}

function applyDecimalMark(column: Column, mark: DecimalMark | null | undefined): void {
  const { table, index, counts, forms, values } = column;
  const isAmbiguous = (form?: number): boolean =>
    form === POINT_OR_GROUP || form === COMMA_OR_GROUP;
  const firstWith = (test: (form?: number) => boolean): number =>
    forms.findIndex((form, row) => test(form) || test(column.adjustments.get(row)?.upper?.form));
  if (!mark && counts[POINT_OR_GROUP] + counts[COMMA_OR_GROUP] > 0) {
    const row = firstWith(isAmbiguous);
    const asDecimal = isAmbiguous(forms[row])
      ? values[row]
      : column.adjustments.get(row)!.upper!.value;
    throw tableError('ambiguousNumber', {
      ...table.cite(row, index),
      asDecimal,
      asGrouped: Math.round(asDecimal * 1000),
    });
  }
  const grouping = mark === '.' ? COMMA_OR_GROUP : POINT_OR_GROUP;
  const resolved = (value: number, form: number): number =>
    form === grouping ? Math.round(value * 1000) : value;
  if (counts[grouping] > 0) {
    column.groupedRow = firstWith((form) => form === grouping);
    for (let row = 0; row < forms.length; row++) values[row] = resolved(values[row], forms[row]);
  }
  for (const [row, { factor, upper }] of column.adjustments) {
    const middle = upper ? (values[row] + resolved(upper.value, upper.form)) / 2 : values[row];
    // Rounding to 15 digits makes 1.1 m exactly equal to 110 cm.
    values[row] = Number((middle * factor).toPrecision(15));
  }
}

/**
 * Applies and returns each column's decimal mark. In order of precedence: the `decimal` option, the
 * column's own cells, the other columns', the model's `savedMarks`, and the locale or separator.
 */
export function resolveDecimalMarks(
  columns: Column[],
  savedMarks: (DecimalMark | undefined)[],
  findings?: Findings,
): (DecimalMark | undefined)[] {
  const acrossColumns = detectDecimalMark(columns);
  let withCommas = 0;
  const marks = columns.map((column, c) => {
    const { table, name, counts, forms, values } = column;
    const own = detectDecimalMark([column]);
    const shown =
      table.origin.decimal ?? (own === undefined ? (acrossColumns ?? savedMarks[c]) : own);
    const mark = shown === undefined ? conventionalMark(column) : shown;
    applyDecimalMark(column, mark);
    if (counts[COMMA] > 0 || (mark === ',' && counts[COMMA_OR_GROUP] > 0)) withCommas++;
    const { groupedRow } = column;
    if (groupedRow >= 0) {
      findings?.notes.push(note('grouped', name, column.text(groupedRow), values[groupedRow]));
    }
    const { separator, usualDecimal } = table.origin;
    const row =
      !shown && !usualDecimal && separator && separator !== ','
        ? forms.indexOf(POINT_OR_GROUP)
        : -1;
    if (row >= 0) {
      const cell = { column: name, text: column.text(row), value: values[row] };
      findings?.warnings.push(doubtOf('decimalAssumed', cell));
    }
    return mark ?? undefined;
  });
  if (withCommas > 0) findings?.notes.unshift(note('decimalComma', withCommas));
  return marks;
}
