/**
 * Two directions that separate the classes: Fisher's linear discriminants, among a sample's principal components.
 * There are far fewer of those than rows, so that the discriminants cannot overfit noise.
 */
import { trainingSetOf } from '../../../model/examples/training-set.js';
import type { Run } from '../../../model/run.js';
import { spaceOf } from '../../../model/scaling/space.js';
import { randomSequence, spread } from '../../../base/sampling.js';
import { transformRow } from '../../../search/metrics/space.js';
import { forEachInBlocks, yieldIfDue } from '../../../base/scheduling.js';
import type { Locator } from './cloud.js';

const MAX_ROWS = 1500;
const MAX_NUMBERS = 1 << 20;
const MAX_COMPONENTS = 24;
const ROWS_PER_COMPONENT = 8;

/** A regression's labels are cut into this many bands, which stand in for classes. */
const BANDS = 8;

export interface MapProjection {
  locate: Locator;
  /** False where too few rows share a label to learn from. */
  byLabels: boolean;
}

type DenseVector = Float64Array<ArrayBuffer>;

function dot(a: DenseVector, b: DenseVector): number {
  let sum = 0;
  for (let j = 0; j < a.length; j++) sum += a[j] * b[j];
  return sum;
}

function addTo(sum: DenseVector, factor: number, vector: DenseVector): DenseVector {
  for (let j = 0; j < sum.length; j++) sum[j] += factor * vector[j];
  return sum;
}

/** The sum of the vectors, each times its factor. */
function combine(vectors: DenseVector[], factorOf: (i: number) => number): DenseVector {
  const sum = new Float64Array(vectors[0].length);
  vectors.forEach((vector, i) => addTo(sum, factorOf(i), vector));
  return sum;
}

/** Σ row (row · vector): the rows' scatter matrix times a vector. */
function scatter(rows: DenseVector[], vector: DenseVector): DenseVector {
  return combine(rows, (i) => dot(rows[i], vector));
}

/** The leading eigenvectors of a symmetric map, by subspace iteration. One that does not exist is zero. */
async function eigenvectors(
  apply: (vector: DenseVector) => DenseVector,
  width: number,
  count: number,
  rounds: number,
  signal?: AbortSignal,
): Promise<DenseVector[]> {
  const random = randomSequence();
  const axes: DenseVector[] = Array.from({ length: count }, () =>
    new Float64Array(width).map(() => random() - 0.5),
  );
  for (let round = 0; round < rounds; round++) {
    for (let i = 0; i < count; i++) {
      const next = apply(axes[i]);
      const before = dot(next, next);
      for (const earlier of axes.slice(0, i)) addTo(next, -dot(next, earlier), earlier);
      const after = dot(next, next);
      axes[i] = next.map((value) => (after > 1e-20 * before ? value / Math.sqrt(after) : 0));
      await yieldIfDue(signal);
    }
  }
  return axes;
}

/** Centres the points on their median and scales them by a typical norm. Outliers are clipped, so that none dominates an axis. */
async function robustCenter(
  points: DenseVector[],
  signal?: AbortSignal,
): Promise<{ rows: DenseVector[]; center: DenseVector; unit: number }> {
  const middle = (values: DenseVector): number => values.sort()[values.length >> 1];
  const few = points.filter((_, i) => i % Math.ceil(points.length / 15) === 0);
  const center = new Float64Array(points[0].length);
  const column = new Float64Array(few.length);
  await forEachInBlocks(center.length, few.length, { signal }, (j) => {
    few.forEach((point, i) => (column[i] = point[j]));
    center[j] = middle(column);
  });
  const lengths = Float64Array.from(points, (point) =>
    Math.sqrt(dot(addTo(point, -1, center), point)),
  );
  const unit = middle(lengths.filter(Boolean)) || 1;
  const rows = points.map((point, i) =>
    addTo(new Float64Array(point.length), 1 / Math.max(unit, lengths[i] / 4), point),
  );
  const mean = combine(rows, () => 1 / rows.length);
  return { rows: rows.map((row) => addTo(row, -1, mean)), center, unit };
}

async function discriminants(
  rows: DenseVector[],
  groups: ArrayLike<number>,
  signal?: AbortSignal,
): Promise<DenseVector[]> {
  const { length: width } = rows[0];
  const members = new Map<number, DenseVector[]>();
  rows.forEach((row, i) => members.get(groups[i])?.push(row) ?? members.set(groups[i], [row]));
  const [within, between]: DenseVector[][] = [[], []];
  for (const list of members.values()) {
    const mean = combine(list, () => 1 / list.length);
    for (const row of list) within.push(addTo(row.slice(), -1, mean));
    // A rare class counts for more than its size, so that it is not lost.
    between.push(mean.map((value) => value * list.length ** 0.25));
  }
  const total = rows.reduce((sum, row) => sum + dot(row, row), 0) || 1;
  const axes = await eigenvectors((vector) => scatter(within, vector), width, width, 12, signal);
  const whitening = axes.map((axis) => {
    const spreadAlong = dot(axis, scatter(within, axis)) + (0.02 * total) / width;
    return axis.map((value) => value / Math.sqrt(spreadAlong));
  });
  const whiten = (vector: DenseVector): DenseVector =>
    Float64Array.from(whitening, (axis) => dot(axis, vector));
  const back = (vector: DenseVector): DenseVector => combine(whitening, (i) => vector[i]);
  // Two classes give only one discriminant. A small multiple of the leading principal components supplies the second axis.
  const traces = [0, 1].map((j) =>
    whiten(new Float64Array(width).map((_, i) => (i === j ? 1e-3 / (1 + j) : 0))),
  );
  const targets = [...between.map(whiten), ...traces];
  return (await eigenvectors((vector) => scatter(targets, vector), width, 2, 40, signal)).map(back);
}

export async function fitProjection({ model, options, call }: Run): Promise<MapProjection> {
  const [{ examples }, { signal }] = [model, call];
  const { corpus } = await trainingSetOf(examples, signal);
  const { dimensions } = corpus;
  const size = Math.min(corpus.size, MAX_ROWS, Math.max(8, Math.floor(MAX_NUMBERS / dimensions)));
  const sample = spread(await corpus.rows(signal), size);
  const space = await spaceOf(model, options, signal);
  const points: DenseVector[] = [];
  for (let row = 0; row < size; row++, await yieldIfDue(signal)) {
    transformRow(space, corpus, sample[row], (points[row] = new Float64Array(space.width)), 0);
  }
  const { rows, center, unit } = await robustCenter(points, signal);
  const count = Math.max(
    2,
    Math.min(MAX_COMPONENTS, space.width, Math.floor(size / ROWS_PER_COMPONENT)),
  );
  let axes = await eigenvectors((vector) => scatter(rows, vector), space.width, count, 3, signal);

  let groups = sample.map((row) => examples.fields.label[row]);
  if (options.task === 'regression') {
    const order = [...groups.keys()].sort(
      (a, b) => (examples.labelAt(sample[a]) as number) - (examples.labelAt(sample[b]) as number),
    );
    groups = groups.slice();
    order.forEach((row, place) => (groups[row] = Math.floor((place * BANDS) / size)));
  }
  const kinds = new Set(groups).size;
  const byLabels = kinds > 1 && 2 * kinds <= size && count > 2;
  if (byLabels) {
    const scores: DenseVector[] = [];
    for (const row of rows) {
      scores.push(Float64Array.from(axes, (axis) => dot(axis, row)));
      await yieldIfDue(signal);
    }
    axes = (await discriminants(scores, groups, signal)).map((mix) => combine(axes, (i) => mix[i]));
  }

  const one = { data: new Float64Array(dimensions), dimensions, count: 1 };
  const point = new Float64Array(space.width);
  const locate: Locator = (values, at = 0) => {
    for (let j = 0; j < dimensions; j++) one.data[j] = values[at + j];
    transformRow(space, one, 0, point, 0);
    addTo(point, -1, center);
    return [dot(axes[0], point) / unit, dot(axes[1], point) / unit];
  };
  return { locate, byLabels };
}
