/** The gather step of a scatter-gather search over shards of the rows. */
import { inBlocks } from '../../base/scheduling.js';
import type { Corpus } from '../corpus.js';
import { distanceIn } from '../metrics/distance.js';
import { transformRow } from '../metrics/space.js';
import type {
  NearestRequest,
  NeighborBatch,
  RadiusBatch,
  RadiusRequest,
  ResultBatch,
  Shortlists,
} from '../types.js';
import { BatchWriter } from './batch-writer.js';
import { NeighborHeap } from './neighbor-heap.js';
import { RadiusSet, RadiusWriter } from './result-set.js';
import { certainWinner, tieCounterFor } from './tie-counter.js';

/** The listed rows of all shards that may vote on a query. */
function possibleVoters(shards: Shortlists[], query: number, k: number): number[] {
  const each = (use: (row: number, lower: number, upper: number) => void): void =>
    shards.forEach(({ entries, ranges }) => {
      for (let i = ranges[2 * query]; i < ranges[2 * query + 1]; i += 3) {
        use(entries[i], entries[i + 1], entries[i + 2]);
      }
    });
  const [uppers, rows]: number[][] = [[], []];
  each((_, __, upper) => uppers.push(upper));
  const reach = uppers.sort((a, b) => a - b)[k - 1] ?? Infinity;
  each((row, lower) => lower <= reach && rows.push(row));
  return rows;
}

/**
 * Joins the answers of shards. No shard's k-th distance is below the overall one, so every voter is in some shard's answer.
 */
export async function mergeNearest(
  parts: NeighborBatch[],
  corpus: Corpus,
  request: NearestRequest,
  signal: AbortSignal,
): Promise<NeighborBatch> {
  const { queries, space, k } = request;
  const out = new BatchWriter(queries.count, k, Infinity);
  const lists = parts.flatMap(({ shortlists }) => shortlists ?? []);
  const winners = lists.length > 0 ? new Int32Array(queries.count).fill(-1) : undefined;
  const counter = tieCounterFor(corpus);
  const results = new NeighborHeap(out, request.countTies ? counter : undefined);
  const distance = distanceIn(space);
  const [query, point] = [new Float64Array(space.width), new Float64Array(space.width)];

  /** Names the query's winner if its shortlists settle that, and otherwise ranks their rows. */
  function decideWinner(q: number): boolean {
    const rows = possibleVoters(lists, q, k);
    if (parts.every(({ distances }) => distances[q * k] === Infinity)) {
      for (const row of rows) counter.add(row);
      if ((winners![q] = certainWinner(counter, k)) >= 0) return true;
    }
    transformRow(space, queries, q, query, 0, true);
    for (const row of rows) {
      transformRow(space, corpus, row, point, 0);
      results.add(row, distance(query, 0, point));
    }
    return false;
  }

  const cost = k * (winners ? space.width : 16) + (16 * parts[0].ties.length) / queries.count;
  await inBlocks(queries.count, cost, { signal }, (start, end) => {
    for (let q = start; q < end; q++) {
      if (winners && decideWinner(q)) continue;
      parts.forEach(({ rows, distances }) => {
        for (let i = q * k; i < (q + 1) * k && distances[i] < Infinity; i++) {
          results.add(rows[i], distances[i]);
        }
      });
      parts.forEach(({ ties, tieRanges }) => {
        for (let i = tieRanges[2 * q]; i < tieRanges[2 * q + 1]; i += 2 + ties[i + 1]) {
          results.addTied(ties[i], ties.subarray(i + 2, i + 2 + ties[i + 1]));
        }
      });
      results.drain(q);
    }
  });
  return { ...out.finish(), time: meanTime(parts), winners };
}

/** As `mergeNearest`, for a radius search. */
export async function mergeRadius(
  parts: RadiusBatch[],
  { queries, radius }: RadiusRequest,
  signal: AbortSignal,
): Promise<RadiusBatch> {
  const out = new RadiusWriter(queries.count, Infinity);
  const results = new RadiusSet(out, radius);
  const cost = (32 * parts[0].rows.length) / queries.count;
  await inBlocks(queries.count, cost, { signal }, (start, end) => {
    for (let q = start; q < end; q++) {
      parts.forEach(({ rows, distances, ranges }) => {
        for (let i = ranges[2 * q]; i < ranges[2 * q + 1]; i++) {
          results.add(rows[i], distances[i]);
        }
      });
      results.drain(q);
    }
  });
  return { ...out.finish(), time: meanTime(parts) };
}

/** Shards work side by side. */
function meanTime(parts: ResultBatch[]): number {
  return parts.reduce((sum, { time }) => sum + time, 0) / parts.length;
}
