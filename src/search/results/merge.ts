import type { NeighborBatch } from '../types.js';
import { BatchWriter, NeighborHeap } from './neighbor-heap.js';
import { Ties } from './ties.js';

/**
 * Joins the answers of shards, where row r of shard s is row `r * shards + s` of the whole. No
 * shard's k-th distance is below the overall one, so every voter is in some shard's answer.
 */
export function merge(
  parts: NeighborBatch[],
  groups: Uint32Array,
  countTies: boolean,
): NeighborBatch {
  if (parts.length === 1) return parts[0];
  const { k, tieStarts } = parts[0];
  const count = tieStarts.length - 1;
  const out = new BatchWriter(count, k);
  const nearest = new NeighborHeap(k, groups, countTies ? new Ties(Infinity) : undefined);
  for (let q = 0; q < count; q++) {
    parts.forEach(({ rows, distances }, shard) => {
      for (let i = q * k; i < (q + 1) * k && distances[i] < Infinity; i++) {
        nearest.add(rows[i] * parts.length + shard, distances[i]);
      }
    });
    for (const { ties, tieStarts: starts } of parts) {
      for (let i = starts[q]; i < starts[q + 1]; i += 3) {
        nearest.addTies(ties[i], ties[i + 1], ties[i + 2]);
      }
    }
    nearest.drain(out, q);
  }
  return { ...out.finish(), tieOverflow: parts.flatMap((part) => part.tieOverflow) };
}
