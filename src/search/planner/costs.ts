/**
 * Rough times on one core, in nanoseconds. What depends on the data's structure is measured, by `trial.ts`.
 * Only ratios matter, and a wrong estimate costs time but never an answer.
 */
import type { IndexKind, Simd } from '../types.js';

/** The shares of the rows that the KD-tree looks at for a query, and that float32 cannot tell from its nearest. */
export interface Trial {
  visited: number;
  blurred: number;
}

export interface Shape {
  rows: number;
  dimensions: number;
  k: number;
  p: number;
  /** Whether transforming a row takes arithmetic, for a scaling or for the cosine metric. */
  transformed: boolean;
  /** Whether rows and queries are untransformed, and hold only 0 and 1. */
  bits: boolean;
  tried?: Trial;
}

export type CpuIndexKind = Exclude<IndexKind, 'webgpu'>;

/** To build the index, to pass over its rows once however many queries share that, and to answer a query. */
type Cost = [build: number, pass: number, query: number];

export const WASM_START = 8e6;
export const WASM_INSTANCE = 0.5e6;
export const WORKER_START = 50e6;
export const WORKER_ROUND_TRIP = 0.4e6;
export const COPY_NUMBER = 3;

/** The tree takes one query at a time, so it waits for memory if a query looks at more than this. */
const CACHED_NUMBERS = 2e6;

/** For one of `parts` equal shares of the rows. */
export function costOf(index: CpuIndexKind, shape: Shape, simd: Simd, parts = 1): Cost {
  const { dimensions: width, k, p } = shape;
  const { visited = 1, blurred = 0 } = shape.tried ?? {};
  const rows = shape.rows / parts;
  const read = 7 + width * (shape.transformed ? 3.5 : 1);
  const powers = p !== 1 && p !== 2 && p !== Infinity;
  const ranked = k + (simd === 'none' ? 0 : blurred * rows);
  const rank = (parts > 1 ? 1000 : 0) + ranked * (60 + read + width * (powers ? 20 : 1));
  if (index === 'direct') return [0, rows * read, rows * (3 + width * 0.7) + 3 * rank];
  if (index === 'bits') {
    return [rows * (40 + width * 0.8), 0, rows * (0.2 + width * 0.001) + 2 * rank];
  }
  if (index === 'kdtree') {
    const term = (simd === 'none' ? 1.5 : 0.11) * (powers ? 3 : 1);
    // A tree with fewer rows prunes a smaller share of them.
    const visits = rows * Math.min(1, visited * parts ** 0.3);
    const split = Math.log2(1 + rows / 64) * (4 + 3 * width * term);
    return [
      rows * (read + 5 * width + split),
      0,
      600 + visits * (1 + width * term * (visits * width > CACHED_NUMBERS ? 3 : 1)) + rank,
    ];
  }
  const term = powers ? 0.6 : (simd === 'relaxed' ? 0.02 : 0.035) * (p === 2 ? 1 : 1.6);
  // Whether a sketch will prune is unknown until it is tried, so it is credited with half.
  const [sketch, compared] =
    index === 'sketch' ? [10e6 + width * Math.min(width, 960) * (50 + rows * 0.003), 0.5] : [0, 1];
  // Until its limit tightens, a query meets many rows that it later discards.
  const earlyHits = (250 * k * Math.log2(2 + rows / 32)) / parts;
  return [
    sketch + rows * (120 + read + 3 * width),
    rows * (5 + width * 0.12),
    rows * (0.65 + compared * width * term) + earlyHits + 3 * rank,
  ];
}
