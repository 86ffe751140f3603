/**
 * One search on the CPU and the GPU at once, by self-scheduling: each takes the next batches from one
 * queue as it gets free. Stragglers are met by speculative execution, as with the backup tasks of
 * MapReduce.
 */
import { cancel } from '../../base/call.js';
import { NUMBER_TYPES, typeOf, type Matrix } from '../../base/matrix.js';
import {
  isBatchOverflow,
  type BaseRequest,
  type Executor,
  type ResultBatch,
  type SearchRequest,
} from '../types.js';

/** A processor that is this many times slower than the other would only get in its way. */
export const MAX_SLOWDOWN = 4;

/** A GPU takes at least this many milliseconds of work at a time, and enough to hide its latency. */
const GPU_TURN = 100;
const TURN_PER_OVERHEAD = 4;

/** The CPU or the GPU, with what it has done in one search. */
export class Processor {
  readonly executor: Executor;
  /** The fields that it overrides in a request. */
  readonly route: Partial<BaseRequest>;
  /** The milliseconds that a turn takes however few its queries. */
  readonly overhead: number;
  /** The queries for which its answer came first. */
  won = 0;
  queries = 0;
  time = 0;
  busy = 0;
  #turns = 0;
  readonly #expected: number;

  constructor(executor: Executor, route: Partial<BaseRequest>, expected: number, overhead = 0) {
    this.executor = executor;
    this.route = route;
    this.overhead = overhead;
    this.#expected = expected;
  }

  /** Milliseconds per query, without the overhead. */
  get pace(): number {
    if (this.queries === 0) return this.#expected;
    const net = (this.time - this.#turns * this.overhead) / this.queries;
    return Math.max(net, Math.min(this.#expected, this.time / this.queries));
  }

  note(queries: number, time: number): void {
    this.queries += queries;
    this.time += time;
    this.#turns++;
  }
}

interface Job {
  request: SearchRequest;
  inStream: boolean;
  takers: Set<Processor>;
  /** Aborted once it needs no answer. */
  over: AbortController;
  resolve(batch: ResultBatch): void;
  reject(error: unknown): void;
}

interface HybridListener {
  /** Called after each answered batch. */
  onAnswer(): void;
  /** Returns true if the search can go on without the GPU. */
  onGpuFailure(error: unknown): boolean;
}

function joined(parts: Matrix[]): Matrix {
  if (parts.length === 1) return parts[0];
  const { data: first, dimensions } = parts[0];
  const count = parts.reduce((sum, part) => sum + part.count, 0);
  const data = new NUMBER_TYPES[typeOf(first)](count * dimensions);
  parts.reduce((at, part) => (data.set(part.data, at), at + part.data.length), 0);
  return { data, dimensions, count };
}

function partOf(batch: ResultBatch, start: number, count: number): ResultBatch {
  if (batch.kind === 'radius') {
    return { ...batch, ranges: batch.ranges.subarray(2 * start, 2 * (start + count)) };
  }
  const { k, rows, distances, tieRanges, winners } = batch;
  return {
    ...batch,
    rows: rows.subarray(start * k, (start + count) * k),
    distances: distances.subarray(start * k, (start + count) * k),
    tieRanges: tieRanges.subarray(2 * start, 2 * (start + count)),
    winners: winners?.subarray(start, start + count),
  };
}

/** A processor with nothing new to do repeats the other's oldest batch, so that neither can hold up the end. */
export class HybridExecutor implements Executor {
  readonly depth: number;
  readonly cpu: Processor;
  gpu?: Processor;
  /** Set where the GPU is to answer alone, unless it fails. */
  gpuOnly = false;
  /** The queries that have no answer yet. */
  remaining: number;
  readonly #listener: HybridListener;
  /** How many batches the GPU may take as one. */
  #span: number;
  #jobs: Job[] = [];

  constructor(cpu: Processor, queries: number, span: number, listener: HybridListener) {
    this.cpu = cpu;
    this.remaining = queries;
    this.depth = cpu.executor.depth + 2 * span;
    this.#span = span;
    this.#listener = listener;
  }

  addGpu(gpu: Processor): void {
    this.gpu = gpu;
    this.#assign();
  }

  sync(signal: AbortSignal): Promise<void> {
    return this.cpu.executor.sync(signal);
  }

  search(request: SearchRequest, signal: AbortSignal, inStream: boolean): Promise<ResultBatch> {
    return new Promise((resolve, reject) => {
      const over = new AbortController();
      signal.addEventListener('abort', () => cancel(over), { signal: over.signal });
      this.#jobs.push({ request, inStream, takers: new Set(), over, resolve, reject });
      // The batches that are asked for together are assigned together.
      queueMicrotask(() => this.#assign());
    });
  }

  /** It does not own the two executors. */
  close(): void {}

  #assign(): void {
    const { cpu, gpu } = this;
    this.#jobs = this.#jobs.filter(({ over }) => !over.signal.aborted);
    for (let jobs; gpu && (jobs = this.#gpuJobs(gpu)).length > 0;) void this.#run(gpu, jobs);
    const cpuTooSlow = gpu?.busy && gpu.queries > 0 && cpu.pace > 2 * MAX_SLOWDOWN * gpu.pace;
    if (gpu && (this.gpuOnly || cpuTooSlow)) return;
    for (let jobs; (jobs = this.#next(cpu, 1)).length > 0;) void this.#run(cpu, jobs);
  }

  #gpuJobs(gpu: Processor): Job[] {
    if (this.#jobs.length === 0) return [];
    if (this.gpuOnly) return this.#next(gpu, this.#span);
    const { pace, overhead } = gpu;
    const left = this.remaining * this.cpu.pace - overhead;
    const time = Math.min(left, Math.max(GPU_TURN, TURN_PER_OVERHEAD * overhead));
    const { count } = this.#jobs[0].request.queries;
    if (pace > MAX_SLOWDOWN * this.cpu.pace || left < pace * count) return [];
    return this.#next(gpu, Math.min(this.#span, Math.ceil(time / pace / count)));
  }

  #next(processor: Processor, most: number): Job[] {
    if (processor.busy >= processor.executor.depth) return [];
    const fresh = this.#jobs.filter(({ takers }) => takers.size === 0);
    return (fresh.length > 0 || processor.busy > 0 ? fresh : this.#jobs).slice(0, most);
  }

  async #run(processor: Processor, jobs: Job[]): Promise<void> {
    const stop = new AbortController();
    for (const { takers, over } of jobs) {
      takers.add(processor);
      over.signal.addEventListener('abort', () => {
        if (jobs.every((job) => job.over.signal.aborted)) cancel(stop);
      });
    }
    const queries = joined(jobs.map(({ request }) => request.queries));
    const { request, inStream } = jobs[0];
    const room = Math.min(...jobs.map((job) => job.request.room));
    processor.busy++;
    try {
      const batch = await processor.executor.search(
        { ...request, ...processor.route, queries, room },
        stop.signal,
        inStream,
      );
      processor.note(queries.count, batch.time);
      let start = 0;
      for (const job of jobs) {
        const { count } = job.request.queries;
        if (!job.over.signal.aborted) {
          job.resolve(partOf(batch, start, count));
          cancel(job.over);
          processor.won += count;
          this.remaining -= count;
        }
        start += count;
      }
      this.#listener.onAnswer();
    } catch (error) {
      for (const { takers } of jobs) takers.delete(processor);
      if (!stop.signal.aborted) this.#fail(processor, jobs, error);
    }
    processor.busy--;
    this.#assign();
  }

  #fail(processor: Processor, jobs: Job[], error: unknown): void {
    if (isBatchOverflow(error) && jobs.length > 1) this.#span = 1;
    else if (processor === this.gpu && this.#listener.onGpuFailure(error)) this.gpu = undefined;
    else if (processor === this.gpu || processor === this.cpu) {
      for (const { reject, over } of jobs) {
        reject(error);
        cancel(over);
      }
    }
  }
}
