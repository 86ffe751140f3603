/**
 * Brute-force neighbours of a sample's own rows. A selection asks for dozens of neighbours among a few
 * thousand rows, where no bound discards enough to repay it.
 */
import type { CallOptions } from '../../base/call.js';
import { inBlocks } from '../../base/scheduling.js';
import type { LeftOut } from '../../model/vote/voters.js';
import type { Corpus } from '../../search/corpus.js';
import { distanceIn } from '../../search/metrics/distance.js';
import { geometryOf, transformRow, type Space } from '../../search/metrics/space.js';
import { BatchWriter } from '../../search/results/batch-writer.js';
import { NeighborHeap } from '../../search/results/neighbor-heap.js';
import { tieCounterFor } from '../../search/results/tie-counter.js';
import type { NeighborBatch, Search } from '../../search/types.js';
import type { Part } from './held-out.js';

/**
 * The squared distances from two points to the first `count`, which is a multiple of 4. Those of `first` fill
 * the start of `out`, and those of `second` follow. A block of 2 × 4 pairs uses each number several times.
 */
export function squaredDistances(
  points: Float64Array,
  width: number,
  count: number,
  first: number,
  second: number,
  out: Float64Array,
): void {
  for (let i = 0; i < count; i += 4) {
    let a0 = 0,
      a1 = 0,
      a2 = 0,
      a3 = 0,
      b0 = 0,
      b1 = 0,
      b2 = 0,
      b3 = 0;
    for (let j = 0, at = i * width; j < width; j++, at++) {
      const a = points[first * width + j];
      const b = points[second * width + j];
      let x = points[at];
      a0 += (a - x) * (a - x);
      b0 += (b - x) * (b - x);
      x = points[at + width];
      a1 += (a - x) * (a - x);
      b1 += (b - x) * (b - x);
      x = points[at + 2 * width];
      a2 += (a - x) * (a - x);
      b2 += (b - x) * (b - x);
      x = points[at + 3 * width];
      a3 += (a - x) * (a - x);
      b3 += (b - x) * (b - x);
    }
    out[i] = a0;
    out[i + 1] = a1;
    out[i + 2] = a2;
    out[i + 3] = a3;
    out[count + i] = b0;
    out[count + i + 1] = b1;
    out[count + i + 2] = b2;
    out[count + i + 3] = b3;
  }
}

export function paddedCount(count: number): number {
  return 4 * Math.ceil(count / 4);
}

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

/** `receive` gets a batch of one for each row of the parts. It has `k` neighbours if there are so many, besides the row itself where that is left out. */
export async function scanSample(
  corpus: Corpus,
  parts: Part[],
  { space, k, countTies }: Pick<Search, 'space' | 'k' | 'countTies'>,
  call: CallOptions,
  receive: (batch: NeighborBatch, query: LeftOut, part: Part) => void,
): Promise<void> {
  const queries = Uint32Array.from(parts.flatMap(({ rows }) => [...rows]));
  const partOf = parts.flatMap((part) => Array.from(part.rows, () => part));
  const { points, width } = await pointsOf(corpus, space, queries, call.signal);
  const padded = paddedCount(corpus.count);
  const squares = new Float64Array(2 * padded);
  const distance = distanceIn(space);
  const fromSquared = space.geometry
    ? geometryOf(space)!.fromSquaredNorm
    : space.p === 2
      ? Math.sqrt
      : undefined;
  const isEuclidean = fromSquared === Math.sqrt;
  const answer = (query: number, at: number): void => {
    const { passing, available } = partOf[query];
    const out = new BatchWriter(1, Math.min(k, available) + Number(!passing), Infinity);
    const heap = new NeighborHeap(out, countTies ? tieCounterFor(corpus) : undefined);
    const point = points.subarray((padded + query) * width, (padded + query + 1) * width);
    let reach = Infinity;
    const own = { row: queries[query], distance: 0 };
    for (let row = 0; row < corpus.count; row++) {
      // Most rows are clearly too far, which saves their square root.
      if (isEuclidean && squares[at + row] > reach && row !== own.row) continue;
      const found = fromSquared
        ? fromSquared(squares[at + row])
        : distance(points, row * width, point);
      if (row === own.row) own.distance = found;
      if (found <= heap.radius && passing?.mask[row] !== 0) {
        heap.add(row, found);
        reach = 1.001 * heap.radius * heap.radius + 1e-300;
      }
    }
    heap.drain(0);
    receive(out.finish(), own, partOf[query]);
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
