import type { Corpus } from '../data/corpus.js';
import type { NeighborBatch, SearchRequest } from '../types.js';
import { BatchWriter } from './batch-writer.js';
import { NeighborHeap } from './neighbor-heap.js';
import { summarizerFor } from './tie-summary.js';

/**
 * Joins the answers of shards, where row r of shard s is row `r * shards + s` of the whole. No
 * shard's k-th distance is below the overall one, so every voter is in some shard's answer.
 */
export function merge(
  parts: NeighborBatch[],
  corpus: Corpus,
  { queries, k, tieSummary }: SearchRequest,
): NeighborBatch {
  if (parts.length === 1) return parts[0];
  const out = new BatchWriter(queries.count, k, Infinity);
  const heap = new NeighborHeap(out, tieSummary && summarizerFor(tieSummary, corpus));
  for (let q = 0; q < queries.count; q++) {
    parts.forEach(({ rows, distances }, shard) => {
      for (let i = q * k; i < (q + 1) * k && distances[i] < Infinity; i++) {
        heap.add(rows[i] * parts.length + shard, distances[i]);
      }
    });
    for (const { ties, tieRanges } of parts) {
      for (let i = tieRanges[2 * q]; i < tieRanges[2 * q + 1]; i += 2 + ties[i + 1]) {
        heap.addTied(ties[i], ties.subarray(i + 2, i + 2 + ties[i + 1]));
      }
    }
    heap.drain(q);
  }
  return out.finish();
}
