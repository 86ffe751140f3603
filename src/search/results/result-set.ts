import type { Corpus } from '../corpus.js';
import { batchOverflow, type RadiusBatch, type ResultBatch, type SearchRequest } from '../types.js';
import { BatchWriter } from './batch-writer.js';
import { NeighborHeap } from './neighbor-heap.js';
import { sortByDistance } from './sort.js';
import { tieCounterFor } from './tie-counter.js';
import type { Tied } from './ties.js';

/** Collects the radius answers for a batch, in any order of queries. */
export class RadiusWriter {
  /** How many results are written. */
  length = 0;
  readonly #ranges: Uint32Array;
  #rows = new Uint32Array(0);
  #distances = new Float64Array(0);
  #room: number;

  /** `room` is how many numbers the results may take, at two each, those of open queries included. */
  constructor(count: number, room: number) {
    this.#ranges = new Uint32Array(2 * count);
    this.#room = room;
  }

  /** Takes room for one result. Ends the search of the batch if there is none. */
  reserve(): void {
    if ((this.#room -= 2) < 0) throw batchOverflow();
  }

  /** Takes all of a query's results, in any order. */
  write(query: number, rows: number[], distances: number[]): void {
    const start = (this.#ranges[2 * query] = this.length);
    this.#ranges[2 * query + 1] = this.length += rows.length;
    if (this.length > this.#rows.length) this.#grow();
    sortByDistance(rows, distances, rows.length, this.#rows, this.#distances, start);
  }

  finish(): RadiusBatch {
    return {
      kind: 'radius',
      rows: this.#rows.subarray(0, this.length),
      distances: this.#distances.subarray(0, this.length),
      ranges: this.#ranges,
      time: 0,
    };
  }

  #grow(): void {
    const [rows, distances] = [this.#rows, this.#distances];
    (this.#rows = new Uint32Array(2 * this.length)).set(rows);
    (this.#distances = new Float64Array(this.#rows.length)).set(distances);
  }
}

/** All rows within a radius of one query, sorted by (distance, row) at the end. */
export class RadiusSet implements ResultSet {
  readonly radius: number;
  readonly capacity = Infinity;
  readonly #out: RadiusWriter;
  readonly #rows: number[] = [];
  readonly #distances: number[] = [];

  constructor(out: RadiusWriter, radius: number) {
    this.#out = out;
    this.radius = radius;
  }

  add(row: number, distance: number): void {
    if (distance > this.radius) return;
    this.#out.reserve();
    this.#rows.push(row);
    this.#distances.push(distance);
  }

  /** It holds any number of rows, so none is left over. */
  addTied(): void {}

  drain(query: number): void {
    if (this.#rows.length === 0) return;
    this.#out.write(query, this.#rows, this.#distances);
    this.#rows.length = this.#distances.length = 0;
  }
}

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
