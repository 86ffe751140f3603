/** Hamming's and Jaccard's distances between rows of 0 and 1, as SciPy defines them. */
import type { Domain, Geometry, MetricDescriptor } from './metrics.js';

const domain: Domain = {
  bits: true,
  nearest: (value) => Number(value >= 0.5),
  error: 'notBits',
};

const differences: Geometry['differences'] = (a, b) =>
  Float64Array.from(a, (value, j) => Math.abs(value - b[j]));

/** The share of the columns in which two rows differ. Their count is the squared Euclidean distance. */
const shareOfColumns: Geometry = {
  mapToNorm(values, at, dimensions) {
    values[at + dimensions] = 0;
  },
  distance(a, at, b) {
    const { length } = b;
    let differing = 0;
    for (let j = 0; j < length; j++) differing += a[at + j] ^ b[j];
    return differing / (length - 1);
  },
  toNorm: (distance, dimensions) => Math.sqrt(distance * dimensions),
  fromNorm: (norm, dimensions) => (norm * norm) / dimensions,
  bitNorm: 'differing',
  differences,
};

/**
 * The share of the columns with a 1 in either row in which they differ. Rows become unit vectors, and
 * one with no 1 gets it on the extra axis, so that it is at 0 from its like and at 1 from all others.
 */
const shareOfOnes: Geometry = {
  mapToNorm(values, at, dimensions) {
    let ones = 0;
    for (let j = at; j < at + dimensions; j++) ones += values[j];
    const factor = 1 / Math.sqrt(ones || 1);
    for (let j = at; j < at + dimensions; j++) values[j] *= factor;
    values[at + dimensions] = Number(ones === 0);
  },
  distance(a, at, b) {
    let differing = 0;
    let either = 0;
    for (let j = 0, { length } = b; j < length; j++) {
      const inA = Number(a[at + j] > 0);
      const inB = Number(b[j] > 0);
      differing += inA ^ inB;
      either += inA | inB;
    }
    return differing / either;
  },
  /** The distance of the unit vectors if both rows have as many ones. docs/architecture.md bounds the other cases. */
  toNorm: (distance) => (distance < 2 ? Math.sqrt((2 * distance) / (2 - distance)) : Infinity),
  fromNorm: (norm) => 2 / (1 + 2 / (norm * norm)),
  stretch: 1.1,
  bitNorm: 'dice',
  differences,
};

const descriptor = (geometry: Geometry): MetricDescriptor => ({
  order: 2,
  geometry,
  domain,
  worthTuning: () => false,
});

export const hamming = descriptor(shareOfColumns);
export const jaccard = descriptor(shareOfOnes);
