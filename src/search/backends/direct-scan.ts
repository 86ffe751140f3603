/**
 * Brute-force search in float64, with the rows taken in tiles that fit the cache (loop blocking). A sum stops
 * once it passes the limit (partial distance search).
 */
import { yieldIfDue } from '../../base/scheduling.js';
import { transformRows } from '../metrics/space.js';
import { closeAll, type Candidates, type IndexSource, type SearchIndex } from '../types.js';

/**
 * Offers a run of transformed rows to one query, in plain float64.
 * Row `rows[i]` has its coordinates at `points[i * query.length]`.
 */
type RunScan = (
  query: Float64Array,
  points: Float64Array,
  rows: Uint32Array,
  list: Candidates,
) => void;

const scanSquares: RunScan = (query, points, rows, list) => {
  const width = query.length;
  let limit = list.limit * list.limit;
  for (let i = 0, at = 0; i < rows.length; i++, at += width) {
    let sum = 0;
    let j = 0;
    for (; j + 4 <= width && sum <= limit; j += 4) {
      const a = points[at + j] - query[j];
      const b = points[at + j + 1] - query[j + 1];
      const c = points[at + j + 2] - query[j + 2];
      const d = points[at + j + 3] - query[j + 3];
      sum += a * a + b * b + (c * c + d * d);
    }
    if (sum > limit) continue;
    for (; j < width; j++) {
      const difference = points[at + j] - query[j];
      sum += difference * difference;
    }
    if (sum > limit) continue;
    const distance = Math.sqrt(sum);
    list.offer(rows[i], distance, distance);
    limit = list.limit * list.limit;
  }
};

const scanAbsolutes: RunScan = (query, points, rows, list) => {
  const width = query.length;
  for (let i = 0, at = 0; i < rows.length; i++, at += width) {
    const { limit } = list;
    let sum = 0;
    for (let j = 0; j < width && sum <= limit; j++) sum += Math.abs(points[at + j] - query[j]);
    if (sum <= limit) list.offer(rows[i], sum, sum);
  }
};

const scanLargest: RunScan = (query, points, rows, list) => {
  const width = query.length;
  for (let i = 0, at = 0; i < rows.length; i++, at += width) {
    const { limit } = list;
    let largest = 0;
    for (let j = 0; j < width && largest <= limit; j++) {
      largest = Math.max(largest, Math.abs(points[at + j] - query[j]));
    }
    if (largest <= limit) list.offer(rows[i], largest, largest);
  }
};

/** A tile of transformed rows that stays in the first-level cache. */
const TILE_NUMBERS = 4096;

/** Queries that visit a tile between checks of the clock. At worst, each ranks all of its rows. */
const YIELD_QUERIES = 64;

/** A scan with no index at all: best for small jobs, and the last resort without WebAssembly. */
export function buildDirect({ matrix, rows, space }: IndexSource): SearchIndex {
  const { width } = space;
  const scan = space.p === 2 ? scanSquares : space.p === 1 ? scanAbsolutes : scanLargest;
  const tileRows = Math.min(rows.length, Math.ceil(TILE_NUMBERS / width));
  return {
    async search(batch) {
      const tile = new Float64Array(tileRows * width);
      const queries = Array.from({ length: batch.count }, (_, q) => ({
        point: batch.points.subarray(q * width, (q + 1) * width),
        list: batch.open(q),
      }));
      for (let start = 0; start < rows.length; start += tileRows) {
        const part = rows.subarray(start, start + tileRows);
        transformRows(space, matrix, part, tile);
        for (let q = 0; q < queries.length; q++) {
          scan(queries[q].point, tile, part, queries[q].list);
          if (q % YIELD_QUERIES === 0) await yieldIfDue(batch.signal);
        }
      }
      await closeAll(batch);
    },
  };
}
