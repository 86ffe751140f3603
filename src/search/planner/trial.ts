/** Tries a few queries on a scale model of the KD-tree: a sample of the rows, with smaller leaves and a smaller k. */
import { gather, rowAt } from '../../base/matrix.js';

import { distanceIn } from '../metrics/distance.js';
import { pointOf, transformQueries } from '../metrics/space.js';
import { buildPlainTree } from '../backends/kdtree/kd-tree.js';
import { indexOrder } from '../index/distortion.js';
import { loadTree } from '../index/shard.js';
import type { SearchInput, Simd } from '../types.js';
import type { Trial } from './costs.js';

/** The model has one row in this many, but no fewer than `LEAST_ROWS`. */
const SCALE = 16;
const LEAST_ROWS = 2048;
const LEAF_ROWS = 16;
const QUERIES = 16;

/** Of a list that is this much longer than k, so many rows are measured. Unless half differ, they are just ties. */
const LONG_LIST = 16;

export async function tryTree(
  { corpus, queries, space }: SearchInput,
  k: number,
  simd: Simd,
  signal?: AbortSignal,
): Promise<Trial> {
  const size = Math.min(corpus.count, Math.max(LEAST_ROWS, Math.ceil(corpus.count / SCALE)));
  // Removed rows serve as well as any.
  const rows = new Uint32Array(size);
  for (let i = 0; i < size; i++) rows[i] = (i * corpus.count) / size;
  const model = { ...space, p: indexOrder('kdtree', space.p) };
  const build = simd === 'none' ? buildPlainTree : (await loadTree()).buildSimdTree;
  const tree = await build({ matrix: corpus, rows, space: model, simd, signal }, LEAF_ROWS);
  // One query says little of those to come, so rows stand in for them.
  const from = queries.count < QUERIES ? corpus : queries;
  const asked = await gather(from, QUERIES, (i) => Math.floor(((i + 0.6) * from.count) / QUERIES));
  const points = transformQueries(space, asked);
  const nearest = Math.ceil((k * size) / corpus.count) + Number(from === corpus);
  const measure = distanceIn(space);
  let blurred = 0;
  const settle = (query: number, listed: Uint32Array, count: number): number => {
    const sample = count > nearest + LONG_LIST ? [...listed.subarray(0, LONG_LIST)] : [];
    const distances = sample.map((row) =>
      measure(points, query * space.width, pointOf(space, rowAt(corpus, row))),
    );
    if (new Set(distances).size > LONG_LIST / 2) blurred += count;
    return 0;
  };
  await tree.search({
    count: QUERIES,
    points,
    nearest,
    signal,
    gain: 1,
    firstLimit: () => Infinity,
    allowance: () => 0,
    settle,
  });
  // On float64 the tree would not look at the blurred rows.
  return {
    visited: Math.max(LEAF_ROWS, (tree.visits - blurred) / QUERIES) / size,
    blurred: blurred / QUERIES / size,
  };
}
