import type { Corpus } from '../../core/corpus.js';
import type { SearchRequest } from '../types.js';
import type { BatchWriter } from './batch-writer.js';
import { NeighborHeap } from './neighbor-heap.js';
import { RadiusSet } from './radius-set.js';
import { summarizerFor } from './tie-summary.js';
import type { Tied } from './ties.js';

/** Takes ranked rows for one query after another, and keeps those that are its answer. */
export interface ResultSet {
  /** It has no use for a farther row. */
  readonly radius: number;
  /** How many rows it lists. Of equally near ones beyond that, it needs only a summary. */
  readonly capacity: number;
  add(row: number, distance: number): void;
  addTied(distance: number, item: Tied): void;
  /** Writes the answer for `query` and starts afresh. */
  drain(query: number): void;
}

export function resultSetFor(
  { k, radius, tieSummary }: SearchRequest,
  corpus: Corpus,
  out: BatchWriter,
): ResultSet {
  return k === 0
    ? new RadiusSet(out, radius!)
    : new NeighborHeap(out, tieSummary && summarizerFor(tieSummary, corpus));
}
