/**
 * The neighbours of a sample's own rows. A choice asks for dozens of neighbours among a few thousand rows,
 * where no bound discards enough to repay it, so this measures every pair.
 */
import type { Corpus } from '../../core/corpus.js';
import { distanceIn } from '../../metrics/distance.js';
import { transformRow, type Space } from '../../metrics/space.js';
import { BatchWriter } from '../../search/results/batch-writer.js';
import { NeighborHeap } from '../../search/results/neighbor-heap.js';
import { tieCounterFor } from '../../search/results/tie-counter.js';
import type { Search } from '../../search/types.js';
import type { CallOptions } from '../../core/call.js';
import { inBlocks } from '../../core/scheduling.js';
import { paddedCount, squaredDistances } from './pairwise.js';

/** All rows as points, with room for a whole block at the end. Columns of weight 0 are left out. */
export async function pointsOf(
  corpus: Corpus,
  space: Space,
  signal?: AbortSignal,
): Promise<{ points: Float64Array; width: number }> {
  const point = new Float64Array(space.width);
  const columns = [...point.keys()].filter((j) => space.scaling?.weight?.[j] !== 0);
  const width = columns.length;
  const points = new Float64Array(paddedCount(corpus.count) * width);
  await inBlocks(corpus.count, 8 * space.width, { signal }, (start, end) => {
    for (let row = start; row < end; row++) {
      transformRow(space, corpus, row, point, 0);
      for (let j = 0; j < width; j++) points[row * width + j] = point[columns[j]];
    }
  });
  return { points, width };
}

export async function scanSample(
  corpus: Corpus,
  queries: Uint32Array,
  { space, k, countTies, receive }: Pick<Search, 'space' | 'k' | 'countTies' | 'receive'>,
  call: CallOptions,
): Promise<void> {
  const { points, width } = await pointsOf(corpus, space, call.signal);
  const padded = paddedCount(corpus.count);
  const squares = new Float64Array(2 * padded);
  const distance = distanceIn(space);
  const squared = space.p === 2 && space.geometry !== 'haversine';
  const answer = (query: number, at: number): void => {
    const out = new BatchWriter(1, k, Infinity);
    const heap = new NeighborHeap(out, countTies ? tieCounterFor(corpus) : undefined);
    const point = points.subarray(queries[query] * width, (queries[query] + 1) * width);
    for (let row = 0; row < corpus.count; row++) {
      const found = !squared
        ? distance(points, row * width, point)
        : space.geometry
          ? squares[at + row] / 2
          : Math.sqrt(squares[at + row]);
      if (found <= heap.radius) heap.add(row, found);
    }
    heap.drain(0);
    receive(query, out.finish(), 0);
  };
  await inBlocks(Math.ceil(queries.length / 2), padded * width, call, (start, end) => {
    for (let query = 2 * start; query < 2 * end; query += 2) {
      const next = Math.min(query + 1, queries.length - 1);
      if (squared) {
        squaredDistances(points, width, padded, queries[query], queries[next], squares);
      }
      answer(query, 0);
      if (next > query) answer(next, padded);
    }
  });
}
