/**
 * Shares a batch among workers that each hold a whole KD-tree. A tree is built only where it is
 * visited, so a worker that gets one slab of the space builds little more than its own share.
 */
import { gather, type Matrix } from '../../core/matrix.js';
import { lowerBound, orderOfBins } from '../../core/sorting.js';
import { BatchWriter } from '../results/batch-writer.js';
import { meanTime } from '../results/merge.js';
import { RadiusWriter } from '../results/radius-writer.js';
import type { NeighborBatch, RadiusBatch, ResultBatch } from '../types.js';

const SAMPLE = 255;

function sampleOf({ data, dimensions, count }: Matrix, axis: number): Float64Array {
  const at = (i: number): number => Math.floor((i * count) / SAMPLE) * dimensions + axis;
  return Float64Array.from({ length: SAMPLE }, (_, i) => data[at(i)]).sort();
}

/** The column with the largest interquartile range. */
export function widestColumn(rows: Matrix): number {
  const ranges = Array.from({ length: Math.min(rows.dimensions, 32) }, (_, axis) => {
    const values = sampleOf(rows, axis);
    return values[(3 * SAMPLE) >> 2] - values[SAMPLE >> 2];
  });
  return ranges.indexOf(Math.max(...ranges));
}

/** The queries, roughly in order along an axis. */
function orderAlong(queries: Matrix, axis: number): Uint32Array {
  const { data, dimensions, count } = queries;
  const sample = sampleOf(queries, axis);
  const bins = new Uint16Array(count).map((_, q) =>
    lowerBound(sample, data[q * dimensions + axis]),
  );
  return orderOfBins(bins, SAMPLE + 1);
}

/** Gives each of `searches` an equal slab of the queries, and puts the answers back in order. */
export async function searchInSlabs(
  queries: Matrix,
  axis: number,
  searches: ((slab: Matrix) => Promise<ResultBatch>)[],
): Promise<ResultBatch> {
  const order = orderAlong(queries, axis);
  const cut = (i: number): number => Math.floor((i * order.length) / searches.length);
  const slabs = searches.map((_, i) => order.subarray(cut(i), cut(i + 1)));
  const parts = await Promise.all(
    slabs.map(async (slab, i) => searches[i](await gather(queries, slab.length, (q) => slab[q]))),
  );
  return parts[0].kind === 'radius'
    ? joinRadius(parts as RadiusBatch[], slabs, queries.count)
    : joinNearest(parts as NeighborBatch[], slabs, queries.count);
}

function joinRadius(parts: RadiusBatch[], slabs: Uint32Array[], count: number): RadiusBatch {
  const out = new RadiusWriter(count, Infinity);
  parts.forEach(({ rows, distances, ranges }, i) =>
    slabs[i].forEach((query, q) => {
      for (let j = ranges[2 * q]; j < ranges[2 * q + 1]; j++) out.add(query, rows[j], distances[j]);
    }),
  );
  return { ...out.finish(), time: meanTime(parts) };
}

function joinNearest(parts: NeighborBatch[], slabs: Uint32Array[], count: number): NeighborBatch {
  const { k } = parts[0];
  const out = new BatchWriter(count, k, Infinity);
  const winners = parts[0].winners && new Int32Array(count);
  parts.forEach(({ rows, distances, ties, tieRanges, winners: named }, i) =>
    slabs[i].forEach((query, q) => {
      if (winners && (winners[query] = named![q]) >= 0) return;
      for (let j = 0; j < k; j++) {
        out.rows[query * k + j] = rows[q * k + j];
        out.distances[query * k + j] = distances[q * k + j];
      }
      for (let at = tieRanges[2 * q]; at < tieRanges[2 * q + 1]; at += 2 + ties[at + 1]) {
        out.addTies(query, ties[at], ties.subarray(at + 2, at + 2 + ties[at + 1]));
      }
    }),
  );
  return { ...out.finish(), time: meanTime(parts), winners };
}
