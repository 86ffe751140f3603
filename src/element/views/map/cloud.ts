/** The examples as points of a plane. */
import { trainingSetOf } from '../../../model/examples/training-set.js';
import type { Run } from '../../../model/run.js';
import type { Label } from '../../../model/label.js';
import { inBlocks } from '../../../base/scheduling.js';

export type Pair = [number, number];

/** Where the row that starts at `values[at]` lies. */
export type Locator = (values: ArrayLike<number>, at?: number) => Pair;

export interface Cloud {
  /** Ascending. */
  ids: Uint32Array;
  labels: Label[];
  xs: Float64Array;
  ys: Float64Array;
  /** Per axis, the least and the greatest value: of all points, and of those that are no far outliers. */
  extents: [Pair, Pair];
  ranges: [Pair, Pair];
  outliers: number;
  locate: Locator;
}

const SAMPLE = 2000;

/** Fewer points than this have no outliers. */
const MIN_POINTS = 5;

/** A value is an outlier if it lies this many times the others' range beyond them. */
const FAR = 2;

/** The values between which no outlier lies. The others are all but the outer hundredths. */
function fences(values: Float64Array): Pair {
  const size = Math.min(values.length, SAMPLE);
  const sample = Float64Array.from(
    { length: size },
    (_, i) => values[Math.floor((i * values.length) / size)],
  ).sort();
  const cut = Math.ceil(size / 100);
  const [low, high] = [sample[cut], sample[size - 1 - cut]];
  // Small samples often have wide gaps, which are not outliers.
  const reach = (high - low) * Math.max(FAR, 60 / size);
  return size < MIN_POINTS || !(reach > 0) ? [-Infinity, Infinity] : [low - reach, high + reach];
}

function widen(range: Pair, value: number): void {
  if (value < range[0]) range[0] = value;
  if (value > range[1]) range[1] = value;
}

/** `cost` is about how many numbers it takes to locate a row. */
export async function cloudOf(
  { model: { examples }, call: { signal } }: Run,
  locate: Locator,
  cost: number,
): Promise<Cloud> {
  const { corpus } = await trainingSetOf(examples, signal);
  const rows = await corpus.rows(signal);
  const [xs, ys] = [new Float64Array(rows.length), new Float64Array(rows.length)];
  const labels: Label[] = [];
  await inBlocks(rows.length, 8 + cost, { signal }, (start, end) => {
    for (let i = start; i < end; i++) {
      [xs[i], ys[i]] = locate(corpus.data, rows[i] * corpus.dimensions);
      labels.push(examples.labelAt(rows[i]));
    }
  });
  const none = (): [Pair, Pair] => [
    [Infinity, -Infinity],
    [Infinity, -Infinity],
  ];
  const [extents, ranges] = [none(), none()];
  const bounds = [fences(xs), fences(ys)];
  let outliers = 0;
  await inBlocks(rows.length, 8, { signal }, (start, end) => {
    for (let i = start; i < end; i++) {
      let far = false;
      for (let axis = 0; axis < 2; axis++) {
        const value = (axis ? ys : xs)[i];
        widen(extents[axis], value);
        if (value >= bounds[axis][0] && value <= bounds[axis][1]) widen(ranges[axis], value);
        else far = true;
      }
      outliers += Number(far);
    }
  });
  const ids = await examples.idsAt(rows, signal);
  return { ids, labels, xs, ys, extents, ranges, outliers, locate };
}
