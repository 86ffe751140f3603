/** Weights that all rows have taught give other distances than a fold's. They are too few to learn a row by heart, so its distance is measured under them. */
import type { Run } from '../../model/run.js';
import { forEachHeldOut, searchHeldOut, type HeldOut } from '../selection/held-out.js';
import type { Split } from '../selection/split.js';
import { NEAREST, type Surroundings } from './surroundings.js';

/** With fewer rows than this for each weight, those in force may have drawn their own rows together. */
const ROWS_PER_WEIGHT = 10;

/** For each of `rows`, whose strangeness under the folds' weights is `inFolds`. On few rows it is the greater of the two. */
export async function strangenessInForce(
  run: Run,
  split: Split,
  rows: number[],
  inFolds: number[],
  around: Surroundings,
): Promise<number[]> {
  const found = new Map<number, number>();
  function measure(part: HeldOut): Promise<void> {
    const width = Math.min(NEAREST, part.available);
    return searchHeldOut(part, width, (row, ...neighbors) =>
      found.set(row, around.look(neighbors, width).strangeness()),
    );
  }
  await forEachHeldOut(
    { ...run, searcher: undefined, call: { signal: run.call.signal } },
    Uint32Array.from(rows),
    measure,
    { split },
  );
  const { size, encoding } = run.model.examples;
  const few = size < ROWS_PER_WEIGHT * encoding.features.length;
  return rows.map((row, i) => Math.max(found.get(row) ?? inFolds[i], few ? inFolds[i] : 0));
}
