import { doubtOf, type Findings } from '../messages.js';
import { note } from '../notes.js';

/** Says how many numbers of a training column are missing. Of lists of `length` numbers, the first tells. */
export function reportMissing(
  name: string,
  cells: Float64Array,
  findings: Findings,
  length = 1,
): void {
  let [sum, count] = [0, 0];
  for (let i = 0; i < cells.length; i += length) {
    if (Number.isNaN(cells[i])) continue;
    sum += cells[i];
    count++;
  }
  const missing = cells.length / length - count;
  if (missing > 0) findings.notes.push(note('filled', name, missing, sum / count || 0));
  if (missing > count) findings.warnings.push(doubtOf('mostlyMissing', { column: name }));
}
