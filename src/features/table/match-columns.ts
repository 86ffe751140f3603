import type { Examples } from '../../model/examples/examples.js';
import { tableError } from './messages.js';
import { cellText, type Table } from './table.js';

/** A column that a sparse file does not reach. It is all zeros. */
export const ABSENT = -1;

/** How many rows are looked at to tell where a table with no header has its labels. */
const SAMPLE = 1000;

/** Whether a column holds nothing but empty cells and labels that the examples have. */
function holdsLabels(table: Table, column: number, { labelCounts: { codeOf } }: Examples): boolean {
  for (let row = 0; row < Math.min(table.size, SAMPLE); row++) {
    const text = cellText(table.cell(row, column));
    if (text !== '' && text !== '?' && !codeOf.has(text) && !codeOf.has(Number(text))) return false;
  }
  return true;
}

/**
 * Each feature's position in a later table, by name. A table with no header has just the features, in
 * their order, or else the columns of the model's own table, with or without the label.
 */
export function matchColumns(table: Table, examples: Examples): number[] {
  const { features, layout, label } = examples.schema!;
  const { columns, origin } = table;
  if (origin.declared?.sparse) {
    return features.map(({ name }) =>
      /^\d+$/.test(name) ? table.indexOf(name) : table.find(name),
    );
  }
  const byName = (): number[] => features.map(({ name }) => table.find(name));
  if (origin.hasHeader) return byName();

  const inOrder = [...features.keys()];
  const spare = columns.length - features.length;
  if (spare === 0) return inOrder;
  const numbered = features.every(({ name }) => table.indexOf(name) >= 0);
  if (!layout || ![0, 1].includes(layout.width - columns.length)) {
    return spare === 1 && !numbered ? inOrder : byName();
  }

  const hasLabel = columns.length === layout.width;
  const asFitted = features.map(
    ({ position = 0 }) => position - Number(!hasLabel && position > layout.label),
  );
  // With one column to spare, it could as well be the features and then a last column of anything.
  const labelElsewhere = spare === 1 && hasLabel && layout.label < features.length && !numbered;
  if (
    labelElsewhere &&
    (!holdsLabels(table, layout.label, examples) || holdsLabels(table, features.length, examples))
  ) {
    throw tableError('ambiguousColumns', {
      label,
      position: layout.label + 1,
      features: features.length,
    });
  }
  return asFitted;
}
