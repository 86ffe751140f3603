/** Lets a correction reach the rows that are the same but for another amount or date. */
import type { NeighborBatch } from '../../search/types.js';
import type { Run } from '../run.js';
import { distanceFinder } from '../scaling/distances.js';
import { descriptorOf } from './column-types.js';
import type { CopyRows } from './copies.js';
import type { FeatureRows } from './encoding.js';
import { ADDED } from './fields.js';
import { trainingSetOf } from './training-set.js';

/** An amount may differ by this share of the larger one. */
const NEAR = 1 / 5;

/** Up to this many taught rows are each compared with a query. Of more, only its neighbours are. */
const MAX_COMPARED = 1000;

/** Where more of the neighbours were taught than this, they are data that came a few rows at a time. */
const mostCorrections = (neighbors: number): number => 2 + neighbors / 5;

/** Gives a query's nearest near copies. Its `k` neighbours are in the batch from `start` on, and end at `reach`. */
export type NearCopies = (
  batch: NeighborBatch,
  start: number,
  k: number,
  reach: number,
) => CopyRows | undefined;

/** `own` is the query's row, if it is an example that is left out. */
export async function nearCopyFinder(
  run: Run,
  queries: FeatureRows,
  votes: (row: number) => unknown,
): Promise<(query: number, own?: number) => NearCopies> {
  const { model, options, call } = run;
  const { encoding, fields } = model.examples;
  const taught = fields.taught!;
  const { data, dimensions, count } = (await trainingSetOf(model.examples, call.signal)).corpus;
  const distanceOf = await distanceFinder(run, queries);
  const isDate = Array.from(encoding.featureOf, (f) => {
    const { source } = encoding.features[f];
    return source && descriptorOf(source).describe?.(source).date;
  });
  const compared: number[] = [];
  for (const mark of [1, ADDED]) {
    for (let row = -1; (row = taught.indexOf(mark, row + 1)) >= 0 && row < count;) {
      if (votes(row) && compared.push(row) > MAX_COMPARED) break;
    }
  }
  if (compared.length > MAX_COMPARED) compared.length = 0;

  function isNear(query: number, row: number): unknown {
    let changed = 0;
    for (let j = 0; j < dimensions; j++) {
      const a = queries.data[query * dimensions + j];
      const b = data[row * dimensions + j];
      if (a === b || isDate[j]) continue;
      if (changed++ > 0 || Math.abs(a - b) > NEAR * Math.max(Math.abs(a), Math.abs(b))) {
        return false;
      }
    }
    return votes(row);
  }

  return (query, own) =>
    ({ rows, distances, k: width }, start, k, reach) => {
      const end = start + width;
      let near: CopyRows = [];
      const offer = (row: number, distance: number): void => {
        if (distance < (near.distance ?? Infinity)) near = Object.assign([], { distance });
        if (distance === near.distance) near.push(row);
      };
      let [seen, corrections] = [0, 0];
      for (let i = start; distances[i] < reach && i < end; i++) {
        if (rows[i] === own) continue;
        seen++;
        corrections += Math.sign(taught[rows[i]]);
        if (isNear(query, rows[i])) offer(rows[i], distances[i]);
      }
      if (corrections > mostCorrections(seen)) return undefined;
      // Another amount can move a row far where that column counts for most. But many rows at `reach` may hide nearer ones.
      for (const row of near.length > 0 || seen < k / 2 ? [] : compared) {
        if (row !== own && isNear(query, row)) offer(row, distanceOf(query, row));
      }
      return near.distance! <= (options.maxDistance ?? Infinity) ? near : undefined;
    };
}
