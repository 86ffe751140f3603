import type { CallOptions } from '../core/call.js';
import { abortable, yieldIfDue } from '../core/scheduling.js';
import { distinctRows, sliceRows } from '../core/matrix.js';
import type { Plan } from './planner/plan.js';
import {
  isTieOverflow,
  USUAL_HITS,
  type BackendName,
  type Executor,
  type NeighborBatch,
  type Search,
} from './types.js';

/** Queries per batch at most: enough to fill a backend, and few enough for steady progress. */
const BATCH_QUERIES = { webgpu: 2048, kdtree: 65536, scan: 512 };

/** These bound a batch's memory: its queries' coordinates, its neighbours, and its ties' numbers. */
const BATCH_NUMBERS = 1 << 21;
const BATCH_NEIGHBORS = 1 << 19;
const BATCH_TIES = 1 << 20;

/** A worker's batch has at least this many queries, to share the cost of a pass over the rows. */
const MIN_SHARE = 32;

/** Numbers handed over between checks of the clock. */
const YIELD_NUMBERS = 4096;

/** Ties of more numbers than this per coordinate of a query cost more than looking for equal queries. */
const MASS_TIES = 16;

/** The most queries that a batch may have on a backend. */
export function batchLimit({ space, k }: Search, backend: BackendName): number {
  return Math.min(
    BATCH_QUERIES[backend],
    BATCH_NUMBERS / space.width,
    BATCH_NEIGHBORS / (k || USUAL_HITS),
  );
}

interface Asked {
  answer: Promise<NeighborBatch>;
  /** Per query, its place in the batch, where equal queries were sent only once. */
  positions?: Uint32Array;
}

/** Sends a search's queries to an executor in batches, and hands over the answers in order. */
export class Feed {
  /** How many queries are answered. After a failure, the next `run` goes on from here. */
  done = 0;
  readonly #search: Search;
  readonly #call: CallOptions;
  /** Mass ties come of few distinct values, and then the queries repeat too. */
  #massTies = false;

  constructor(search: Search, call: CallOptions) {
    this.#search = search;
    this.#call = call;
  }

  /** How many ties a batch will have is unknown, so batches shrink when one overflows, and regrow. */
  async run(
    executor: Executor,
    plan: Plan,
    fitting = batchLimit(this.#search, plan.backend),
  ): Promise<void> {
    const { queries, k } = this.#search;
    // Equal batches, and as many for each worker, if there are queries enough.
    const lanes = plan.workers > 1 && queries.count >= MIN_SHARE * plan.workers ? plan.workers : 1;
    const full = Math.ceil(queries.count / (lanes * Math.ceil(queries.count / fitting / lanes)));
    for (let size = full; this.done < queries.count;) {
      const end = size < full ? this.done + 8 * executor.depth * size : Infinity;
      try {
        await this.#stream(executor, plan, size, Math.min(queries.count, end), lanes > 1);
        size = Math.min(full, 2 * size);
      } catch (error) {
        if (!isTieOverflow(error)) throw error;
        if (this.#massTies || k === 0) size = Math.ceil(size / 4);
        this.#massTies = k > 0;
      }
    }
  }

  async #stream(
    executor: Executor,
    { filter, simd, maxTerms }: Plan,
    size: number,
    end: number,
    inStream: boolean,
  ): Promise<void> {
    const { queries, space, k, radius, passing, tieSummary } = this.#search;
    const { signal, onProgress } = this.#call;
    // Stops the batches in flight however this function ends.
    const ended = new AbortController();
    const ask = (start: number): Asked => {
      const slice = sliceRows(queries, start, Math.min(end, start + size));
      const { rows: part, positions } = this.#massTies ? distinctRows(slice) : { rows: slice };
      // One query cannot be split, and its ties take no more than a few numbers per row.
      const tieRoom = part.count > 1 ? BATCH_TIES * (k > 0 ? 1 : 4) : Infinity;
      const winners = !!this.#search.receiveWinner;
      const request = {
        queries: part,
        space,
        k,
        radius,
        mask: passing?.mask,
        tieSummary,
        tieRoom,
        winners,
        maxTerms,
        filter,
        simd,
      };
      const answer = executor.search(request, ended.signal, inStream && part.count > 1);
      answer.catch(() => {});
      return { answer, positions };
    };
    try {
      await abortable(executor.sync(signal ?? ended.signal), signal);
      const inFlight: Asked[] = [];
      for (let sent = this.done; this.done < end;) {
        for (; sent < end && inFlight.length < executor.depth; sent += size) {
          inFlight.push(ask(sent));
        }
        const { answer, positions } = inFlight.shift()!;
        await this.#handOver(await abortable(answer, signal), positions);
        onProgress?.(this.done / queries.count);
      }
    } finally {
      ended.abort();
    }
  }

  async #handOver(batch: NeighborBatch, positions?: Uint32Array): Promise<void> {
    const { space, receive, receiveWinner, receiveCost = 0 } = this.#search;
    const { k, tieRanges, winners } = batch;
    const count = tieRanges.length / 2;
    this.#massTies ||= k > 0 && batch.ties.length > MASS_TIES * space.width * count;

    for (let i = 0, work = 0; i < (positions?.length ?? count); i++) {
      const at = positions?.[i] ?? i;
      if (winners && winners[at] >= 0) receiveWinner!(this.done++, winners[at]);
      else receive(this.done++, batch, at);
      work += k + receiveCost + tieRanges[2 * at + 1] - tieRanges[2 * at];
      if (work < YIELD_NUMBERS) continue;
      work = 0;
      await yieldIfDue(this.#call.signal);
    }
  }
}
