/** Rows that have a table's shape but are no examples: totals, comments, and remarks at its end. */
import { inBlocks } from '../../core/scheduling.js';
import { note } from '../../core/messages/notes.js';
import { cellText, type Table } from '../table.js';
import { warning, type Findings } from '../../core/messages/warnings.js';
import { numberIn } from './quantities.js';

export const TOTAL =
  /^((grand |sub-? ?)?totals?|sum|summe|gesamt|average|mean|合计|总计|小计)\b.{0,40}$|^(合计|总计|小计)|^.{1,40} (sub-?)?total:?$/i;
const CERTAIN_TOTAL = /(grand |sub-? ?)total|小计|总计/i;

export const MAX_FOOTER_ROWS = 10;

/** How many leading columns are summed to check whether a row is a total. */
const SUMMED_COLUMNS = 12;

/** The sums of the rows so far, and of those since the last total. */
class RunningSums {
  readonly #table: Table;
  readonly #all = new Float64Array(SUMMED_COLUMNS);
  readonly #recent = new Float64Array(SUMMED_COLUMNS);
  #next = 0;

  constructor(table: Table) {
    this.#table = table;
  }

  /** Whether a row repeats the sums of those above it, in most of its numbers. Rows must ascend. */
  match(row: number): boolean {
    for (; this.#next < row; this.#next++) {
      this.#values(this.#next).forEach((value, j) => {
        this.#all[j] += value || 0;
        this.#recent[j] += value || 0;
      });
    }
    const values = this.#values(row);
    const near = (value: number, sum: number): boolean =>
      Math.abs(value - sum) <= Math.abs(sum) / 100;
    const matching = values.filter(
      (value, j) => value !== 0 && (near(value, this.#all[j]) || near(value, this.#recent[j])),
    );
    return row > 1 && matching.length > 0 && matching.length > values.filter(Boolean).length / 2;
  }

  /** Leaves a total out of the sums. */
  skip(row: number): void {
    this.#next = row + 1;
    this.#recent.fill(0);
  }

  #values(row: number): number[] {
    const table = this.#table;
    return Array.from({ length: Math.min(SUMMED_COLUMNS, table.columns.length) }, (_, j) =>
      numberIn(cellText(table.cell(row, j))),
    );
  }
}

/** The rows to train on. A table to classify keeps all of its rows, so this is not decided on reading. */
export async function withoutSummaries(
  table: Table,
  label: number,
  { notes, warnings }: Findings,
  signal?: AbortSignal,
): Promise<number[]> {
  const text = (row: number, column: number): string => cellText(table.cell(row, column));
  const alone = (row: number): boolean =>
    table.columns.every((_, j) => j === 0 || text(row, j) === '');
  const typed = table.origin.unit === 'Record' || !!table.origin.declared;
  const leads = new Set(
    Array.from({ length: Math.min(table.size - 1, 200) }, (_, row) => text(row, 0)),
  );

  let end = table.size;
  for (
    ;
    !typed && end > 1 && end > table.size - MAX_FOOTER_ROWS && table.columns.length > 2;
    end--
  ) {
    const lead = text(end - 1, 0);
    const remark = alone(end - 1) && /\s/.test(lead) && Number.isNaN(numberIn(lead));
    const total =
      /^((grand )?totals?|sum|合计|总计):?$/i.test(lead) && (end < table.size || !leads.has(lead));
    if (!remark && !total) break;
  }
  if (end < table.size) notes.push(note('footer', table.size - end, text(end, 0)));

  const kept: number[] = [];
  const sums = new RunningSums(table);
  const totals: string[] = [];
  let [comments, labelled] = [0, 0];
  await inBlocks(end, 8, { signal }, (from, to) => {
    for (let row = from; row < to; row++) {
      const lead = typed ? '' : text(row, 0) || text(row, 1);
      if (lead[0] === '#' && alone(row)) comments++;
      else if (lead > '9' && TOTAL.test(lead) && (sums.match(row) || CERTAIN_TOTAL.test(lead))) {
        sums.skip(row);
        totals.push(lead);
        if (label > 0 && text(row, label) !== '') labelled++;
      } else kept.push(row);
    }
  });
  if (comments > 0) notes.push(note('comments', comments));
  if (totals.length > 0) notes.push(note('totals', totals.length, totals[0]));
  if (labelled > 0) warnings.push(warning('totalsSkipped', { text: totals[0], count: labelled }));
  return kept;
}
