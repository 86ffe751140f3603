import { cancel, type CallOptions } from '../base/call.js';
import { distinctRows, sliceRows, type Matrix } from '../base/matrix.js';
import { abortable, yieldIfDue } from '../base/scheduling.js';
import type { Shard } from './index/shard.js';
import type { Plan } from './planner/plan.js';
import {
  ASSUMED_RADIUS_RESULTS,
  isBatchOverflow,
  type BackendName,
  type BaseRequest,
  type Executor,
  type NeighborBatch,
  type RadiusBatch,
  type RadiusSearch,
  type ResultBatch,
  type Search,
  type SearchInput,
  type SearchRequest,
} from './types.js';

/** Queries per batch at most: enough to fill a backend, and few enough for steady progress. */
const BATCH_QUERIES = { webgpu: 2048, kdtree: 65536, scan: 512 };

/** These bound a batch's memory: its queries' coordinates, its neighbours, and the numbers of its ties or radius results. */
const BATCH_NUMBERS = 1 << 21;
const BATCH_NEIGHBORS = 1 << 19;
const BATCH_TIES = 1 << 20;
const BATCH_RADIUS_RESULTS = 1 << 22;

/** A worker's batch has at least this many queries, to share the cost of a pass over the rows. */
const MIN_SHARE = 32;

/** Threads that share out the queries get this many batches each, so that all end at about the same time. */
const TURNS = 12;

/** Numbers handed over between checks of the clock. */
const YIELD_NUMBERS = 4096;

/** Ties of more numbers than this per coordinate of a query cost more than looking for equal queries. */
const MASS_TIES = 16;

/** Hands a query the `at`-th answer of a batch, and says about how many numbers that took. */
type Receiver = (query: number, at: number) => number;

interface Asked {
  answer: Promise<ResultBatch>;
  count: number;
  /** Per query, its place in the batch, where equal queries were sent only once. */
  positions?: Uint32Array;
}

/** Sends a search's queries to an executor in batches, and hands over the answers in order. */
export abstract class Feed<Input extends SearchInput = SearchInput> {
  /** How many queries are answered. After a failure, the next `run` goes on from here. */
  done = 0;
  readonly search: Input;
  /** k, or a guess for a radius search. */
  abstract readonly resultsPerQuery: number;
  /** A request's `room`. */
  protected abstract readonly room: number;
  /** Whether equal queries of a batch are sent only once. */
  protected deduplicate = false;
  readonly #call: CallOptions;

  constructor(search: Input, call: CallOptions) {
    this.search = search;
    this.#call = call;
  }

  /** The most queries that a batch may have on a backend. */
  batchLimit(backend: BackendName): number {
    return Math.min(
      BATCH_QUERIES[backend],
      BATCH_NUMBERS / this.search.space.width,
      BATCH_NEIGHBORS / this.resultsPerQuery,
    );
  }

  /** How many ties or radius results a batch will have is unknown, so batches shrink when one overflows, and regrow. */
  async run(
    executor: Executor,
    plan: Plan,
    fitting = this.batchLimit(plan.backend),
  ): Promise<void> {
    const { queries } = this.search;
    // Equal batches, and as many for each worker, if there are queries enough.
    const threads = plan.workers + Number(!!plan.here);
    const lanes = threads > 1 && queries.count >= MIN_SHARE * threads ? threads : 1;
    const turns = !plan.split && lanes > 1 ? Math.min(TURNS, queries.count / MIN_SHARE / lanes) : 1;
    const full = Math.ceil(
      queries.count / (lanes * Math.ceil(Math.max(turns, queries.count / fitting / lanes))),
    );
    for (let size = full; this.done < queries.count;) {
      const end = size < full ? this.done + 8 * executor.depth * size : Infinity;
      try {
        await this.#stream(executor, plan, size, Math.min(queries.count, end), lanes > 1);
        size = Math.min(full, 2 * size);
      } catch (error) {
        if (!isBatchOverflow(error)) throw error;
        size = this.sizeAfterOverflow(size);
      }
    }
  }

  /** For a few queries, which need no batches. */
  async runAtOnce(shard: Shard, plan: Plan): Promise<void> {
    const { queries } = this.search;
    const { signal } = this.#call;
    await yieldIfDue(signal);
    const request = this.#requestFor(plan, queries, Infinity);
    const receive = this.receiver(await shard.search(request, signal));
    for (; this.done < queries.count; this.done++) receive(this.done, this.done);
  }

  protected abstract request(base: BaseRequest): SearchRequest;

  /** How many queries to ask at a time, after a batch of `size` did not fit. */
  protected sizeAfterOverflow(size: number): number {
    return Math.ceil(size / 4);
  }

  protected abstract receiver(batch: ResultBatch): Receiver;

  #requestFor(plan: Plan, queries: Matrix, room: number): SearchRequest {
    const { index, simd, maxTerms, floatProducts } = plan;
    const { space, passing } = this.search;
    const mask = passing?.mask;
    return this.request({ queries, space, mask, room, maxTerms, floatProducts, index, simd });
  }

  async #stream(
    executor: Executor,
    plan: Plan,
    size: number,
    end: number,
    inStream: boolean,
  ): Promise<void> {
    const { queries } = this.search;
    const { signal, onProgress } = this.#call;
    // Stops the batches in flight however this function ends.
    const ended = new AbortController();
    const ask = (start: number): Asked => {
      const slice = sliceRows(queries, start, Math.min(end, start + size));
      const { rows: part, positions } = this.deduplicate ? distinctRows(slice) : { rows: slice };
      // One query cannot be split, and its results take no more than a few numbers per row.
      const request = this.#requestFor(plan, part, part.count > 1 ? this.room : Infinity);
      const answer = executor.search(request, ended.signal, inStream && part.count > 1);
      answer.catch(() => {});
      return { answer, count: slice.count, positions };
    };
    try {
      await abortable(executor.sync(ended.signal), signal);
      const inFlight: Asked[] = [];
      for (let sent = this.done; this.done < end;) {
        for (; sent < end && inFlight.length < executor.depth; sent += size) {
          inFlight.push(ask(sent));
        }
        const asked = inFlight.shift()!;
        await this.#handOver(await abortable(asked.answer, signal), asked);
        onProgress?.(this.done / queries.count);
      }
    } finally {
      cancel(ended);
    }
  }

  async #handOver(batch: ResultBatch, { count, positions }: Asked): Promise<void> {
    const receive = this.receiver(batch);
    for (let i = 0, work = 0; i < count; i++) {
      work += receive(this.done++, positions?.[i] ?? i);
      if (work < YIELD_NUMBERS) continue;
      work = 0;
      await yieldIfDue(this.#call.signal);
    }
  }
}

/** Mass ties come of few distinct values, and then the queries repeat too, so it starts to deduplicate them. */
export class NearestFeed extends Feed<Search> {
  readonly resultsPerQuery = this.search.k;
  protected readonly room = BATCH_TIES;

  protected request(base: BaseRequest): SearchRequest {
    const { k, radius, countTies, receiveWinner } = this.search;
    return Object.assign(base, {
      kind: 'nearest' as const,
      k,
      radius,
      countTies,
      winners: !!receiveWinner,
    });
  }

  protected override sizeAfterOverflow(size: number): number {
    if (this.deduplicate) return super.sizeAfterOverflow(size);
    this.deduplicate = true;
    return size;
  }

  protected receiver(batch: NeighborBatch): Receiver {
    const { space, receive, receiveWinner, receiveCost = 0 } = this.search;
    const { k, ties, tieRanges, winners } = batch;
    this.deduplicate ||= ties.length > (MASS_TIES * space.width * tieRanges.length) / 2;
    return (query, at) => {
      if (winners && winners[at] >= 0) receiveWinner!(query, winners[at]);
      else receive(query, batch, at);
      return k + receiveCost + tieRanges[2 * at + 1] - tieRanges[2 * at];
    };
  }
}

export class RadiusFeed extends Feed<RadiusSearch> {
  readonly resultsPerQuery = ASSUMED_RADIUS_RESULTS;
  protected readonly room = BATCH_RADIUS_RESULTS;

  protected request(base: BaseRequest): SearchRequest {
    return { kind: 'radius', radius: this.search.radius, ...base };
  }

  protected receiver({ rows, distances, ranges }: RadiusBatch): Receiver {
    const { receive } = this.search;
    const [noRows, noDistances] = [rows.subarray(0, 0), distances.subarray(0, 0)];
    return (query, at) => {
      const start = ranges[2 * at];
      const end = ranges[2 * at + 1];
      if (start === end) receive(query, noRows, noDistances);
      else receive(query, rows.subarray(start, end), distances.subarray(start, end));
      return 1 + 2 * (end - start);
    };
  }
}
