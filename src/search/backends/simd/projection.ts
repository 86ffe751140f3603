/**
 * Learns a lower-bounding projection from a sample: PCA by subspace iteration for L_2, and means of
 * correlated columns for L_1. Its quality affects speed only: orthonormal axes never
 * lengthen an L_2 distance, and summing disjoint groups of columns never lengthens an L_1 distance.
 */
import { yieldIfDue } from '../../../base/scheduling.js';
import { randomSequence } from '../../../base/sampling.js';
import { roundUp } from '../wasm/arena.js';
import { KEY_WIDTH, type SketchProjection } from './encoder.js';
import type { ScanArena } from './kernels.js';

/** Rows that the projection is learnt from, and further rows that it is tried on. */
const LEARNING_ROWS = 768;
const TRIAL_ROWS = 256;
export const SAMPLE_ROWS = LEARNING_ROWS + TRIAL_ROWS;

const TRIAL_QUERIES = 24;

/** A second look at a row costs about four dense comparisons, so most rows must fail the first. */
const MAX_PASS_RATE = 0.2;

/** Columns per projected coordinate. */
const REDUCTION = 10;

/** Each axis costs a pass over every row's columns, and data that this many do not describe seldom prunes. */
const MAX_AXES = 96;

/** Coordinates at the end of an L_2 sketch that hold the length of what the axes miss. */
const RESIDUAL_SLOTS = 4;

const POWER_ITERATIONS = 2;

/** Float32 matrices in an arena. */
interface Dense {
  at: number;
  rows: number;
  columns: number;
}

/** What a projection is learnt with. `columns` is the `sample` transposed, and `matrix` takes the result. */
interface Work extends Record<'sample' | 'columns' | 'matrix', Dense> {
  arena: ScanArena;
  signal?: AbortSignal;
}

function allocate(arena: ScanArena, rows: number, columns: number): Dense {
  return { at: arena.allocate(4 * rows * columns), rows, columns };
}

function values(arena: ScanArena, { at, rows, columns }: Dense): Float32Array {
  return arena.f32(at, rows * columns);
}

async function multiply(work: Work, a: Dense, b: Dense, product: Dense): Promise<Dense> {
  const { arena, signal } = work;
  for (let row = 0; row < a.rows; row += 16) {
    arena.kernels.multiply(
      a.at + 4 * row * a.columns,
      16,
      a.columns,
      b.at,
      b.columns,
      product.at + 4 * row * b.columns,
    );
    await yieldIfDue(signal);
  }
  return product;
}

function transpose(
  from: Float32Array | Float64Array,
  columns: number,
  to: Float32Array | Float64Array,
): void {
  const rows = from.length / columns;
  for (let i = 0; i < rows; i++) {
    for (let j = 0; j < columns; j++) to[j * rows + i] = from[i * columns + j];
  }
}

/**
 * Gram-Schmidt in float64, on vectors at the given addresses. One that is nearly spanned by earlier
 * ones is redone, or zeroed, so that what remains is orthonormal far beyond float32's precision.
 */
async function orthonormalise(work: Work, axes: number[], length: number): Promise<void> {
  const { arena, signal } = work;
  const { dot, addMultiple } = arena.kernels;
  for (const [i, axis] of axes.entries()) {
    let factor = 0;
    for (let attempt = 0; attempt < 2 && factor === 0; attempt++) {
      const before = dot(axis, axis, length);
      for (let earlier = 0; earlier < i; earlier++) {
        addMultiple(axis, -dot(axis, axes[earlier], length), axes[earlier], length);
      }
      const after = dot(axis, axis, length);
      if (after > before * 1e-4 && after < Infinity) factor = 1 / Math.sqrt(after);
    }
    const vector = arena.f64(axis, length);
    for (let j = 0; j < length; j++) vector[j] = factor === 0 ? 0 : vector[j] * factor;
    await yieldIfDue(signal);
  }
}

/** An entry of the Hartley transform, which is orthogonal and its own inverse. */
function hartley(i: number, j: number, size: number): number {
  const angle = (2 * Math.PI * i * j) / size;
  return (Math.cos(angle) + Math.sin(angle)) / Math.sqrt(size);
}

/** Takes an L_2 sketch of `width` coordinates back to its first principal axes. */
function keyMatrixFor(arena: ScanArena, width: number): number {
  const matrix = allocate(arena, width, KEY_WIDTH);
  const entries = values(arena, matrix);
  for (let i = 0; i < width - RESIDUAL_SLOTS; i++) {
    for (let j = 0; j < KEY_WIDTH - RESIDUAL_SLOTS; j++) {
      entries[i * KEY_WIDTH + j] = hartley(i, j, width - RESIDUAL_SLOTS);
    }
  }
  return matrix.at;
}

/** Approximate principal axes, by subspace iteration. */
async function principalAxes(work: Work): Promise<void> {
  const { arena, sample, columns, matrix, signal } = work;
  const { rows: length, columns: width } = matrix;
  const count = width - RESIDUAL_SLOTS;
  const scores = allocate(arena, sample.rows, width);
  const flat = arena.allocate(8 * width * length);
  const mixed = arena.allocate(8 * width * length);
  const axes = Array.from({ length: count }, (_, i) => flat + 8 * i * length);
  const random = randomSequence();
  const start = values(arena, scores);
  for (let i = 0; i < start.length; i++) start[i] = i % width < count ? random() - 0.5 : 0;
  for (let round = 0; round < POWER_ITERATIONS; round++) {
    if (round > 0) await multiply(work, sample, matrix, scores);
    await multiply(work, columns, scores, matrix);
    transpose(values(arena, matrix), width, arena.f64(flat, width * length));
    await orthonormalise(work, axes, length);
    transpose(arena.f64(flat, width * length), length, values(arena, matrix));
  }
  // The first axes carry most of the variance. An orthogonal mix spreads it
  // evenly, so that every coordinate makes full use of its 8 bits.
  for (let i = 0; i < count; i++) {
    axes.forEach((axis, j) =>
      arena.kernels.addMultiple(mixed + 8 * i * length, hartley(i, j, count), axis, length),
    );
    await yieldIfDue(signal);
  }
  transpose(arena.f64(mixed, width * length), length, values(arena, matrix));
}

/** Averages groups of columns that rise and fall together, whose differences seldom cancel. */
async function correlatedGroups(work: Work): Promise<void> {
  const { arena, sample, columns, matrix, signal } = work;
  const { rows: length, columns: width } = matrix;
  const product = await multiply(work, columns, sample, allocate(arena, length, length));
  const moments = values(arena, product);
  const means = new Float64Array(length);
  const rows = values(arena, sample);
  for (let at = 0; at < rows.length; at += length) {
    for (let j = 0; j < length; j++) means[j] += rows[at + j] / sample.rows;
  }
  const covariance = (a: number, b: number): number =>
    moments[a * length + b] / sample.rows - means[a] * means[b];
  const spreads = means.map((_, j) => Math.sqrt(Math.max(1e-6, covariance(j, j))));
  const free = Array.from(spreads.keys()).sort((a, b) => spreads[b] - spreads[a]);
  const size = Math.ceil(length / width);
  for (let group = 0; free.length > 0; group++) {
    const affinity = new Float64Array(length);
    for (let member = 0, best = 0; member < size && free.length > 0; member++) {
      const [column] = free.splice(best, 1);
      values(arena, matrix)[column * width + group] = 1 / size;
      best = 0;
      free.forEach((other, i) => {
        affinity[other] += covariance(column, other) / spreads[other];
        if (affinity[other] > affinity[free[best]]) best = i;
      });
    }
    await yieldIfDue(signal);
  }
}

function distance(
  rows: Float32Array,
  width: number,
  a: number,
  b: number,
  squared: boolean,
): number {
  let sum = 0;
  for (let j = 0; j < width; j++) {
    const difference = rows[a * width + j] - rows[b * width + j];
    sum += squared ? difference * difference : Math.abs(difference);
  }
  return squared ? Math.sqrt(sum) : sum;
}

/** The share of trial rows that the projection cannot tell from a query's nearest trial row. */
function passRate(
  rows: Float32Array,
  projected: Float32Array,
  { width, gain }: SketchProjection,
  squared: boolean,
): number {
  let passed = 0;
  for (let query = 0; query < TRIAL_QUERIES; query++) {
    let nearest = Infinity;
    for (let row = TRIAL_QUERIES; row < TRIAL_ROWS; row++) {
      nearest = Math.min(nearest, distance(rows, rows.length / TRIAL_ROWS, query, row, squared));
    }
    for (let row = TRIAL_QUERIES; row < TRIAL_ROWS; row++) {
      if (distance(projected, width, query, row, squared) <= nearest * gain) passed++;
    }
  }
  return passed / (TRIAL_QUERIES * (TRIAL_ROWS - TRIAL_QUERIES));
}

/**
 * `at` holds `SAMPLE_ROWS` rows of `length` float32 values. Returns nothing for data, such as
 * noise, on which a projection would rule out too few rows to pay.
 */
export async function learnProjection(
  arena: ScanArena,
  at: number,
  length: number,
  p: number,
  signal?: AbortSignal,
): Promise<SketchProjection | undefined> {
  const sample = { at, rows: LEARNING_ROWS, columns: length };
  const trial = { at: at + 4 * LEARNING_ROWS * length, rows: TRIAL_ROWS, columns: length };
  const width = Math.max(
    32,
    Math.min(p === 2 ? MAX_AXES : Infinity, roundUp(length / REDUCTION - 8, 16)),
  );
  const matrix = allocate(arena, length, width);
  const columns = allocate(arena, length, LEARNING_ROWS);
  transpose(values(arena, sample), length, values(arena, columns));
  const work = { arena, sample, columns, matrix, signal };
  await (p === 2 ? principalAxes : correlatedGroups)(work);

  const projection = {
    matrix: matrix.at,
    width,
    gain: p === 2 ? 1 : 1 / Math.ceil(length / width),
    keyMatrix: p === 2 ? keyMatrixFor(arena, width) : undefined,
  };
  const projected = await multiply(work, trial, matrix, allocate(arena, TRIAL_ROWS, width));
  const rate = passRate(values(arena, trial), values(arena, projected), projection, p === 2);
  return rate <= MAX_PASS_RATE ? projection : undefined;
}
