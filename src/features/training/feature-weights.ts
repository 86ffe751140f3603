/** Neighbourhood components analysis with one weight per feature. */
import type { CallOptions } from '../../base/call.js';
import { abortable } from '../../base/scheduling.js';
import { roundUp } from '../../search/backends/wasm/arena.js';
import { descend, Parameters } from './descent.js';
import { openTrainingArena } from './kernels.js';
import { NcaLoss, type Supervision } from './nca.js';

/** A step compares this many queries with this many rows, or fewer beyond `FULL_WIDTH` columns. */
const QUERIES = 64;
const ROWS = 512;
const FULL_WIDTH = 200;

const RATE = 0.13;
const FLOOR = 0.1;

/** What a unit of weight costs. It takes a feature that does not help to 0. */
const penalty = (rows: number): number => 0.0002 + 0.15 / rows;

export interface Problem extends Supervision {
  /** Rows end to end, with all columns on one scale. */
  data: Float64Array;
  /** Per column, its feature. */
  featureOf: Uint32Array;
}

/** Improves the weights on the given rows. A weight that reaches 0 stays there. */
export async function learnWeights(
  problem: Problem,
  rows: Uint32Array,
  start: Float64Array,
  steps: number,
  call: CallOptions,
): Promise<Float64Array> {
  const { data, featureOf } = problem;
  const columns = featureOf.length;
  const shrink = Math.min(1, Math.sqrt(FULL_WIDTH / columns));
  const size = Math.min(rows.length, Math.max(QUERIES, Math.floor(ROWS * shrink)));
  const queries = Math.min(size, Math.ceil(QUERIES * shrink));
  const width = roundUp(columns, 8);
  const arena = await abortable(openTrainingArena(size * queries * width * steps), call.signal);
  const spare = width - columns;
  const loss = new NcaLoss(arena, problem, { size, queries, width, spare, floor: FLOOR });
  const moving = new Parameters(arena, 1, roundUp(start.length, 8));
  const [points, slopes] = [loss.points, loss.slopes].map((at) => arena.f32(at, size * width));
  const [moves, gradient] = [moving.values, moving.gradient].map((at) =>
    arena.f32(at, start.length),
  );
  const weights = start.slice();
  const byColumn = new Float64Array(columns);
  await descend(rows, size, steps, call, (batch, pace) => {
    const factors = byColumn.map((_, j) => weights[featureOf[j]]);
    for (let i = 0; i < size; i++) {
      for (let j = 0, from = batch[i] * columns; j < columns; j++) {
        points[i * width + j] = data[from + j] * factors[j];
      }
    }
    const total = loss.differentiate(batch) || 1;
    byColumn.fill(0);
    for (let i = 0; i < size; i++) {
      for (let j = 0, from = batch[i] * columns; j < columns; j++) {
        byColumn[j] += slopes[i * width + j] * data[from + j];
      }
    }
    gradient.fill(penalty(rows.length));
    featureOf.forEach((f, j) => (gradient[f] += byColumn[j] / total));
    moves.fill(0);
    moving.update(RATE * pace);
    // A large weight moves faster, so that a few features can come to outweigh many in few steps.
    weights.forEach((weight, f) => {
      if (weight > 0) weights[f] = Math.max(0, weight + moves[f] * (1 + weight / 2));
    });
  });
  return weights;
}
