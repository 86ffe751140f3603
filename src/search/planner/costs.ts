/**
 * Estimated times on one core, in nanoseconds, fitted to `npm run bench -- costs` on Gaussian rows.
 * Only their ratios matter, and a wrong estimate costs time but never an answer.
 */
import { indexOrder } from '../index/distortion.js';
import type { IndexKind, Simd } from '../types.js';

export interface Shape {
  rows: number;
  dimensions: number;
  k: number;
  p: number;
  /** Whether transforming a row takes arithmetic, for a scaling or for the cosine metric. */
  transformed: boolean;
}

export interface Cost {
  build: number;
  /** For one pass over the rows, however many queries share it. */
  pass: number;
  query: number;
}

export type CpuIndexKind = Exclude<IndexKind, 'webgpu'>;

export const WORKER_START = 50e6;
export const WORKER_ROUND_TRIP = 0.4e6;

export function workerCopy({ rows, dimensions }: Shape): number {
  return rows * (15 + dimensions * 1.5);
}

/** How many rows the tree looks at per query, on data with no structure to exploit. */
export function treeVisits({ rows, dimensions, k }: Shape): number {
  return 1 / (1 / rows + 1 / ((25 + 3 * k) * 1.8 ** dimensions));
}

export function costOf(index: CpuIndexKind, shape: Shape, simd: Simd): Cost {
  const { rows, dimensions, k, p } = shape;
  const transform = 7 + dimensions * (shape.transformed ? 3.5 : 1);
  const general = p !== 1 && p !== 2 && p !== Infinity;
  const exact = 150 + transform + dimensions * (!general ? 1 : Number.isInteger(p) ? 4 : 40);
  // An index that works in another norm lets through a ball that is wider by the distortion.
  const distortion = dimensions ** Math.abs(1 / p - 1 / indexOrder(index, p));
  const ranking = 600 + exact * Math.min(rows, k * distortion ** dimensions);
  const term = general ? 0.6 : (simd === 'relaxed' ? 0.014 : 0.035) * (p === 2 ? 1 : 1.6);
  switch (index) {
    case 'direct':
      return {
        build: rows * 3,
        pass: rows * transform,
        query: rows * (3 + dimensions * 0.7) + 3 * ranking,
      };
    case 'kdtree': {
      const levels = Math.log2(Math.max(1, rows / 48));
      return {
        build: rows * (transform + levels * (11 + dimensions * 1.35)),
        pass: 0,
        query: treeVisits(shape) * (8 + dimensions * 1.3) + ranking,
      };
    }
    case 'codes': {
      const frame = Math.min(256, 16 + rows / 32) * dimensions * 60;
      // Until its limit tightens, a query meets many rows that it later discards.
      const earlyHits = 700 * k * Math.log2(2 + rows / 32);
      return {
        build: 0.5e6 + frame + rows * (120 + transform + dimensions * 2.5),
        pass: rows * (5 + dimensions * 0.12),
        query: rows * (0.65 + dimensions * term) + earlyHits + 3 * ranking,
      };
    }
    case 'sketch': {
      // Whether a sketch will prune is unknown until it is tried, so it is credited with half.
      const { build, pass, query } = costOf('codes', shape, simd);
      const learn = 10e6 + dimensions ** 2 * (150 + dimensions * 0.15);
      return {
        build: build + learn + rows * dimensions ** 2 * 0.004,
        pass,
        query: query - rows * dimensions * term * 0.5,
      };
    }
  }
}
