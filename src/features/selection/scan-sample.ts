/**
 * Brute-force neighbours of a sample's own rows. A selection asks for dozens of neighbours among a few
 * thousand rows, where no bound discards enough to repay it.
 */
import type { CallOptions } from '../../base/call.js';
import type { Corpus } from '../../search/corpus.js';
import { inBlocks } from '../../base/scheduling.js';
import { distanceIn } from '../../search/metrics/distance.js';
import { geometryOf, transformRow, type Space } from '../../search/metrics/space.js';
import { BatchWriter } from '../../search/results/batch-writer.js';
import { NeighborHeap } from '../../search/results/neighbor-heap.js';
import { tieCounterFor } from '../../search/results/tie-counter.js';
import type { NeighborBatch, Search } from '../../search/types.js';
import type { LeftOut } from '../../model/vote/voters.js';
import { paddedCount, squaredDistances } from './pairwise.js';

/** All rows as points, padded to a whole block, and then the listed rows as queries. Columns of weight 0 are left out. */
export async function pointsOf(
  corpus: Corpus,
  space: Space,
  queries: Uint32Array,
  signal?: AbortSignal,
): Promise<{ points: Float64Array; width: number }> {
  const point = new Float64Array(space.width);
  const columns = [...point.keys()].filter((j) => space.transform?.weight?.[j] !== 0);
  const width = columns.length;
  const padded = paddedCount(corpus.count);
  const points = new Float64Array((padded + queries.length) * width);
  await inBlocks(padded + queries.length, 8 * space.width, { signal }, (start, end) => {
    for (let i = start; i < end; i++) {
      if (i >= corpus.count && i < padded) continue;
      transformRow(space, corpus, i < padded ? i : queries[i - padded], point, 0, i >= padded);
      for (let j = 0; j < width; j++) points[i * width + j] = point[columns[j]];
    }
  });
  return { points, width };
}

/** `receive` gets a batch of one for each of the rows in `queries`. */
export async function scanSample(
  corpus: Corpus,
  queries: Uint32Array,
  { space, k, countTies }: Pick<Search, 'space' | 'k' | 'countTies'>,
  call: CallOptions,
  receive: (batch: NeighborBatch, query: LeftOut) => void,
): Promise<void> {
  const { points, width } = await pointsOf(corpus, space, queries, call.signal);
  const padded = paddedCount(corpus.count);
  const squares = new Float64Array(2 * padded);
  const distance = distanceIn(space);
  const fromSquared = space.geometry
    ? geometryOf(space)!.fromSquaredNorm
    : space.p === 2
      ? Math.sqrt
      : undefined;
  const answer = (query: number, at: number): void => {
    const out = new BatchWriter(1, k, Infinity);
    const heap = new NeighborHeap(out, countTies ? tieCounterFor(corpus) : undefined);
    const point = points.subarray((padded + query) * width, (padded + query + 1) * width);
    const own = { row: queries[query], distance: 0 };
    for (let row = 0; row < corpus.count; row++) {
      const found = fromSquared
        ? fromSquared(squares[at + row])
        : distance(points, row * width, point);
      if (row === own.row) own.distance = found;
      if (found <= heap.radius) heap.add(row, found);
    }
    heap.drain(0);
    receive(out.finish(), own);
  };
  await inBlocks(Math.ceil(queries.length / 2), padded * width, call, (start, end) => {
    for (let query = 2 * start; query < 2 * end; query += 2) {
      const next = Math.min(query + 1, queries.length - 1);
      if (fromSquared) {
        squaredDistances(points, width, padded, padded + query, padded + next, squares);
      }
      answer(query, 0);
      if (next > query) answer(next, padded);
    }
  });
}
