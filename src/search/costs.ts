/**
 * Estimated times on one core, in nanoseconds, fitted to `npm run bench -- costs` on Gaussian rows.
 * Only their ratios matter, and a wrong estimate costs time but never an answer.
 */
import type { FilterKind, Simd } from './contract.js';

export interface Shape {
  rows: number;
  dimensions: number;
  k: number;
  p: number;
  /** Whether placing a row takes arithmetic, for a scaling or for the cosine metric. */
  transformed: boolean;
}

export interface Cost {
  build: number;
  /** For one pass over the rows, however many queries share it. */
  pass: number;
  query: number;
}

export type CpuFilter = Exclude<FilterKind, 'webgpu'>;

export const WORKER_START = 25e6;
export const WORKER_ROUND_TRIP = 0.3e6;

export function workerCopy({ rows, dimensions }: Shape): number {
  return rows * (10 + dimensions * 0.8);
}

/** How many rows the tree looks at per query, on data with no structure to exploit. */
export function treeVisits({ rows, dimensions, k }: Shape): number {
  return Math.min(rows, (20 + 2 * k) * 1.72 ** dimensions);
}

export function costOf(filter: CpuFilter, shape: Shape, simd: Simd): Cost {
  const { rows, dimensions, k, p } = shape;
  const place = 6 + dimensions * (shape.transformed ? 2 : 0.6);
  const ranking = 300 + k * (100 + place + dimensions);
  const pair = 3 + dimensions * 0.5;
  const term = (simd === 'relaxed' ? 0.011 : 0.028) * (p === 2 ? 1 : 1.6);
  const encode = 40 + place + dimensions * 1.2;
  switch (filter) {
    case 'direct':
      return { build: rows * 2, pass: rows * place, query: rows * pair + ranking };
    case 'kdtree': {
      const levels = Math.log2(Math.max(1, rows / 24));
      return {
        build: rows * (place + levels * (7 + dimensions * 0.8)),
        pass: 0,
        query: treeVisits(shape) * (pair + 3) + ranking,
      };
    }
    case 'codes':
      return {
        build: 0.4e6 + rows * encode,
        pass: rows * (32 + dimensions) * 0.04,
        query: rows * (1 + dimensions * term) + 2000 + 3 * ranking,
      };
    case 'sketch': {
      // Whether a sketch will prune is unknown until it is tried, so it is credited with half.
      const codes = costOf('codes', shape, simd);
      const learn = dimensions ** 2 * (60 + dimensions * 0.05);
      return {
        build: codes.build + learn + rows * dimensions ** 2 * 0.005,
        pass: codes.pass,
        query: codes.query - rows * dimensions * term * 0.5,
      };
    }
  }
}
