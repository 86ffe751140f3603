/** Brute-force search in float64, with the rows taken in tiles that fit the cache (loop blocking). */
import { yieldIfDue } from '../../../base/scheduling.js';
import { transformRows } from '../../metrics/space.js';
import { closeAll, type SearchIndex, type IndexSource } from '../../types.js';
import { runScanFor } from './row-scan.js';

/** A tile of transformed rows that stays in the first-level cache. */
const TILE_NUMBERS = 4096;

/** Queries that visit a tile between checks of the clock. At worst, each ranks all of its rows. */
const YIELD_QUERIES = 64;

/** A scan with no index at all: best for small jobs, and the last resort without WebAssembly. */
export function buildDirect({ matrix, rows, space }: IndexSource): SearchIndex {
  const { width } = space;
  const scan = runScanFor(space.p);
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
