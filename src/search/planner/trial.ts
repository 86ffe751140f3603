/** Tries a few queries on a scale model of the KD-tree: a sample of the rows, with smaller leaves and a smaller k. */
import { gather } from '../../core/matrix.js';

import { transformQueries } from '../../metrics/space.js';
import { buildPlainTree } from '../backends/kdtree/kd-tree.js';
import { indexOrder } from '../index/distortion.js';
import { loadTree } from '../index/shard.js';
import type { SearchInput, Simd } from '../types.js';

/** The model has one row in this many, but no fewer than `LEAST_ROWS`. */
const SCALE = 16;
const LEAST_ROWS = 2048;
const LEAF_ROWS = 16;
const QUERIES = 16;

/** About what share of the rows the tree would look at for a query. */
export async function treeShare(
  { corpus, queries, space }: SearchInput,
  k: number,
  simd: Simd,
  signal?: AbortSignal,
): Promise<number> {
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
  await tree.search({
    count: QUERIES,
    points: transformQueries(space, asked),
    nearest: Math.ceil((k * size) / corpus.count) + Number(from === corpus),
    signal,
    gain: 1,
    firstLimit: () => Infinity,
    allowance: () => 0,
    settle: () => 0,
  });
  return tree.visits / QUERIES / size;
}
