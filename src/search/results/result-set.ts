import type { Corpus } from '../corpus.js';
import type { ResultBatch, SearchRequest } from '../types.js';
import { BatchWriter } from './batch-writer.js';
import { NeighborHeap } from './neighbor-heap.js';
import { RadiusSet } from './radius-set.js';
import { RadiusWriter } from './radius-writer.js';
import { tieCounterFor } from './tie-counter.js';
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

/** The answers of one batch as they are written, whichever its kind. */
export interface BatchOutput {
  /** A result set that drains into this batch. */
  newResultSet(): ResultSet;
  /** How many numbers of ties or radius results it holds. */
  written(): number;
  finish(): ResultBatch;
}

export function outputFor(request: SearchRequest, corpus: Corpus): BatchOutput {
  const { queries, room } = request;
  if (request.kind === 'radius') {
    const out = new RadiusWriter(queries.count, room);
    return {
      newResultSet: () => new RadiusSet(out, request.radius),
      written: () => 2 * out.length,
      finish: () => out.finish(),
    };
  }
  const out = new BatchWriter(queries.count, request.k, room);
  const tieCounter = request.countTies ? tieCounterFor(corpus) : undefined;
  return {
    newResultSet: () => new NeighborHeap(out, tieCounter),
    written: () => out.tieLength,
    finish: () => out.finish(),
  };
}
