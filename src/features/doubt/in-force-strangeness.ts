/** Weights that all rows have taught give other distances than a fold's. They are too few to learn a row by heart, so its distance is measured under them. */
import type { Run } from '../../model/run.js';
import { heldOutOf, partsOf, searchHeldOut } from '../selection/held-out.js';
import type { Split } from '../selection/split.js';
import { NEAREST, type Surroundings } from './surroundings.js';

/** By row. */
export async function strangenessInForce(
  run: Run,
  split: Split,
  rows: Uint32Array,
  around: Surroundings,
): Promise<Map<number, number>> {
  const { signal } = run.call;
  const found = new Map<number, number>();
  for (const part of await partsOf(run.model.examples, split, rows, false, signal)) {
    const width = Math.min(NEAREST, part.available);
    const own = await heldOutOf({ ...run, call: { signal } }, part);
    await searchHeldOut(own, width, (query, ...neighbors) => {
      found.set(part.rows[query], around.look(neighbors, width).strangeness());
    });
  }
  return found;
}
