/** `scale: 'rank'`: a quantile transform, which puts a value at its place among its column's values. */
import { inBlocks } from '../../base/scheduling.js';
import { sorted } from '../../base/sorting.js';
import { differByRounding } from '../../base/tolerance.js';
import type { Corpus } from '../../search/corpus.js';
import { identity, type Curves } from '../../search/metrics/transform.js';
import type { Scaler, ScalerInput } from './scalers.js';

/** Curves go to the workers with every batch, so all columns share about this many knots. */
const MAX_KNOTS = 1 << 17;
const MIN_STEPS = 8;

export interface Knots {
  from: number[];
  to: number[];
}

/**
 * A value's place runs from 0 for the least to 1 for the greatest, and equal values share the middle of
 * their places. Of more than `steps` different values, knots are kept about 1/steps apart.
 */
async function placesOf(values: Float64Array, steps: number, signal?: AbortSignal): Promise<Knots> {
  const { length } = values;
  const starts = new Uint32Array(length + 1);
  let count = 1;
  await inBlocks(length, 4, { signal }, (start, end) => {
    for (let i = start; i < end; i++) {
      if (!differByRounding(values[starts[count - 1]], values[i])) starts[count++] = i;
    }
  });
  starts[count] = length;
  const knots: Knots = { from: [], to: [] };
  const gap = count > steps ? 1 / steps : 0;
  let last = -Infinity;
  for (let i = 0; i < count; i++) {
    const place = (starts[i] + starts[i + 1] - 1) / 2 / (length - 1) || 0;
    if (place - last < gap && i < count - 1) continue;
    last = place;
    // Values that differ by rounding alone have one place, so the curve is level across them.
    for (const value of new Set([values[starts[i]], values[starts[i + 1] - 1]])) {
      knots.from.push(value);
      knots.to.push(place);
    }
  }
  return knots;
}

/** One-hot columns get no curve. `reshape` may change the knots of any other, given its sorted values. */
export async function rankCurves(
  { corpus, oneHot, usedWidth, signal }: ScalerInput,
  steps = Infinity,
  reshape?: (knots: Knots, values: Float64Array) => void,
): Promise<Curves> {
  const { data, dimensions } = corpus;
  const rows = await corpus.rows(signal);
  const affordable = Math.min(steps, Math.max(MIN_STEPS, MAX_KNOTS / usedWidth));
  const starts = new Uint32Array(dimensions + 1);
  const all: Knots = { from: [], to: [] };
  const column = new Float64Array(rows.length);
  for (let j = 0; j < dimensions; starts[++j] = all.from.length) {
    if (oneHot[j]) continue;
    await inBlocks(rows.length, 4, { signal }, (start, end) => {
      for (let i = start; i < end; i++) column[i] = data[rows[i] * dimensions + j] + 0;
    });
    const values = await sorted(column, signal);
    const knots = await placesOf(values, affordable, signal);
    reshape?.(knots, values);
    knots.from.forEach((value, i) => {
      all.from.push(value);
      all.to.push(knots.to[i]);
    });
  }
  return { starts, from: Float64Array.from(all.from), to: Float64Array.from(all.to) };
}

const kept = new WeakMap<Corpus, { edits: number; curves: Curves }>();

/** The curves are kept with the corpus until it is edited. */
export const rank: Scaler = async (input) => {
  const { corpus } = input;
  const edits = corpus.count + corpus.removed.length;
  if (kept.get(corpus)?.edits !== edits) {
    kept.set(corpus, { edits, curves: await rankCurves(input) });
  }
  return { ...identity(corpus.dimensions), curves: kept.get(corpus)!.curves };
};
