/** Weights that all rows have taught give other distances than a fold's. They are too few to learn a row by heart, so its distance is measured under them. */
import type { Run } from '../../model/run.js';
import { forEachHeldOut, searchHeldOut, type HeldOut } from '../selection/held-out.js';
import type { Split } from '../selection/split.js';
import { NEAREST, type Surroundings } from './surroundings.js';

/** By row. */
export async function strangenessInForce(
  run: Run,
  split: Split,
  rows: Uint32Array,
  around: Surroundings,
): Promise<Map<number, number>> {
  const found = new Map<number, number>();
  function measure(part: HeldOut): Promise<void> {
    const width = Math.min(NEAREST, part.available);
    return searchHeldOut(part, width, (row, ...neighbors) =>
      found.set(row, around.look(neighbors, width).strangeness()),
    );
  }
  await forEachHeldOut({ ...run, call: { signal: run.call.signal } }, rows, measure, { split });
  return found;
}
