/** 1 − cos, which is half the squared Euclidean distance between unit vectors. */
import type { Geometry, MetricDescriptor } from './metrics.js';

/**
 * Dividing by the largest value first avoids underflow, and gives exact multiples of a vector the
 * very same unit vector. Returns false for the zero vector.
 */
function normalize(values: Float64Array, start: number, end: number): boolean {
  let largest = 0;
  for (let j = start; j < end; j++) {
    const size = Math.abs(values[j]);
    if (size > largest) largest = size;
  }
  if (largest === 0) return false;
  let sum = 0;
  for (let j = start; j < end; j++) {
    const value = values[j] / largest;
    values[j] = value;
    sum += value * value;
  }
  const factor = 1 / Math.sqrt(sum);
  for (let j = start; j < end; j++) values[j] *= factor;
  return true;
}

const geometry: Geometry = {
  /**
   * A zero row gets a 1 on the extra axis, which puts it at right angles to every other row, and so at
   * distance 1, with no special case in any index. A zero query stays at the origin, equally far from all.
   */
  mapToNorm(values, at, dimensions, asQuery) {
    values[at + dimensions] = normalize(values, at, at + dimensions) || asQuery ? 0 : 1;
  },
  /** Each form is used where it does not cancel, so 0 and 1 come out exactly. */
  distance(a, at, b) {
    const { length } = b;
    let dot = 0;
    for (let j = 0; j < length; j++) dot += a[at + j] * b[j];
    if (dot <= 0.5) return Math.min(2, 1 - dot);
    let squares = 0;
    for (let j = 0; j < length; j++) squares += (a[at + j] - b[j]) * (a[at + j] - b[j]);
    return squares / 2;
  },
  toNorm: (distance) => Math.sqrt(2 * distance),
  fromNorm: (norm) => (norm * norm) / 2,
  fromSquaredNorm: (square) => square / 2,
};

export const cosine: MetricDescriptor = { order: 2, geometry, worthTuning: () => true };
