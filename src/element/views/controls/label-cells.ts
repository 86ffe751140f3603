/** Writes a prediction as the label column of the model's table has its cells. */
import type { CallOptions } from '../../../base/call.js';
import type { Label } from '../../../model/label.js';
import { inBlocks } from '../../../base/scheduling.js';
import type { Examples } from '../../../model/examples/examples.js';
import { cellText, type Table } from '../../../features/table/table.js';
import type { CellTyper } from '../../../features/table/writers/typed-cells.js';
import type { WrittenCell } from '../../../features/table/writers/worksheet.js';

export type LabelWriter = (label: Label) => WrittenCell;

/** What a cell's value is multiplied by to give its label: nothing, per cent, and a day's hours, minutes or seconds. */
const SCALES = [1, 100, 24, 1440, 86_400];

const SEARCHED_EXAMPLES = 1000;

interface LabelSource {
  table: Table;
  column: number;
  cellAt: CellTyper;
}

/** A class is a copy of its first cell, unless two classes would then be one number, as 1.1 and 1.10 would. */
export async function classWriter(
  { table, column, cellAt }: LabelSource,
  classes: readonly Label[],
  textOf: (label: Label) => string,
  otherwise: LabelWriter,
  call: CallOptions,
): Promise<LabelWriter> {
  const wanted = new Map(classes.map((label) => [textOf(label), label]));
  const cells = new Map<Label, WrittenCell>();
  await inBlocks(table.size, 16, call, (start, end) => {
    for (let row = start; row < end && cells.size < wanted.size; row++) {
      const label = wanted.get(cellText(table.cell(row, column)));
      if (label !== undefined && !cells.has(label)) cells.set(label, cellAt(row, column));
    }
  });
  const values = [...cells.values()].map((cell) => (typeof cell === 'object' ? cell.value : cell));
  const distinct = new Set(values).size === values.length;
  return (label) => {
    const cell = cells.get(label);
    return distinct && typeof cell === 'object' ? cell : otherwise(label);
  };
}

/** An amount takes the format of the first example that has one, and goes back to that cell's scale. */
export function amountWriter(
  { column, cellAt }: LabelSource,
  examples: Examples,
  otherwise: LabelWriter,
): LabelWriter {
  for (let at = 0; at < Math.min(examples.cells.count, SEARCHED_EXAMPLES); at++) {
    const row = examples.cells.has(at) ? examples.sourceRowAt(at) : undefined;
    const cell = row === undefined ? '' : cellAt(row, column);
    if (typeof cell !== 'object' || typeof cell.value !== 'number' || !cell.format) continue;
    const { format } = cell;
    const ratio = (examples.labelAt(at) as number) / cell.value;
    const scale = SCALES.find((each) => Math.abs(ratio / each - 1) < 1e-3);
    if (!scale) continue;
    // As text, an amount keeps all its digits, which the format may round away.
    return (amount) => ({
      value: Number(((amount as number) / scale).toPrecision(15)),
      format,
      shown: `${otherwise(amount) as Label}${scale === 100 ? '%' : ''}`,
    });
  }
  return otherwise;
}
