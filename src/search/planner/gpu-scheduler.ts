/**
 * Under `auto`, brings in the GPU where it is measured to help. The CPU starts at once and never waits for
 * the measurement.
 *
 * For short calls it follows the ski-rental rule: the rows are uploaded once the time that a GPU would
 * have saved adds up to the cost of the upload.
 */
import { cancel } from '../../base/call.js';
import { sliceRows } from '../../base/matrix.js';
import { abortable } from '../../base/scheduling.js';
import { adapterKind, type AdapterKind } from '../backends/webgpu/adapter.js';
import type { GpuSpeed } from '../backends/webgpu/benchmark.js';
import { gpuFailuresOf, recordGpuFailure } from '../backends/webgpu/provider.js';
import type { Corpus } from '../corpus.js';
import { Deployment } from '../deployment.js';
import type { Feed } from '../feed.js';
import { backendFailure, type Executor, type GpuProvider } from '../types.js';
import { GPU_REASON_TEXTS } from './gpu-reasons.js';
import { HybridExecutor, MAX_SLOWDOWN, Processor } from './hybrid-executor.js';
import type { Plan } from './plan.js';
import { clause, explained, type ReasonClause } from './reasons.js';
import type { Route } from './routes.js';

/** After this many failures, the page does without the GPU. */
const MAX_GPU_FAILURES = 2;

/** The GPU is benchmarked once the CPU has this many milliseconds of work, in calls that a GPU's latency could beat. */
const BENCHMARK_AFTER = 400;
const MIN_CALL = 1;

/** A call of fewer queries goes to one processor alone. */
const MIN_SHARED = 128;

/** A shared call is cut into at least this many batches. */
const MIN_BATCHES = 8;

/** A batch is read back in about this many steps. Up to `FEW` queries take one, at a lower rate. */
const READS = 4;
const FEW = 8;
const FEW_SLOWDOWN = 4;

/** The milliseconds to get a GPU ready, and those per number that a thread encodes and uploads. */
const SET_UP = 50;
const UPLOAD = 5e-6;

/** The recorded time of an unused processor decays by this factor each call, so that it is tried again. */
const FADE = 0.99;

/** Milliseconds per query, in the latest calls of one size. */
interface Paces {
  cpu?: number;
  gpu?: number;
}

/** One slow call may be bad luck, so it counts for half. */
function updatedPace(before: number | undefined, processor?: Processor): number | undefined {
  if (!processor?.queries) return before && before * FADE;
  const now = processor.time / processor.queries;
  return Math.min(now, ((before ?? now) + now) / 2);
}

/** A call in progress, with the `count` of its queries that were left and the `route` that the GPU would take. */
interface Call {
  feed: Feed;
  count: number;
  paces: Paces;
  route: Route;
}

/** One scheduler serves one corpus in one space. */
export class GpuScheduler {
  readonly gpu: GpuProvider;
  readonly #corpus: Corpus;
  /** Indexed by the base-2 logarithm of the number of queries in a call. */
  readonly #paces: Paces[] = [];
  #adapter?: AdapterKind;
  /** `exact` once the real shader has been timed. Before that it is the speed of bare arithmetic, an upper bound. */
  #speed?: GpuSpeed & { exact: boolean };
  #benchmarking = false;
  #gpuIndex?: { executor: Executor; route: Route; built?: boolean };
  #workersFailed = false;
  /** The CPU's milliseconds so far, and how many of them the GPU would have saved. */
  #spent = 0;
  #regret = 0;
  /** Looks again at whether the GPU should join the search in progress. */
  #reconsider?: () => void;

  constructor(corpus: Corpus, gpu: GpuProvider) {
    this.#corpus = corpus;
    this.gpu = gpu;
    void adapterKind(gpu).then((kind) => {
      this.#adapter = kind;
      this.#reconsider?.();
    });
  }

  close(): void {
    this.#gpuIndex?.executor.close();
    this.#gpuIndex = undefined;
  }

  /** `executor` is the CPU's, for `plan`. Resolves to the plan that gave most of the answers. */
  async run(feed: Feed, executor: Executor, plan: Plan, signal?: AbortSignal): Promise<Plan> {
    const { time: estimate, gpu: route, cpuReason } = plan.gpuCandidate!;
    const count = feed.search.queries.count - feed.done;
    const paces = (this.#paces[Math.ceil(Math.log2(count))] ??= {});
    const call = { feed, count, paces, route };
    const cpu = new Processor(executor, {}, paces.cpu ?? estimate / count);
    const ended = new AbortController();
    const size = this.#ruledOut ? Infinity : Math.max(MIN_SHARED / 2, count / MIN_BATCHES);
    const fitting = Math.min(feed.batchLimit(plan.backend), count < MIN_SHARED ? count : size);
    const span = this.#ruledOut ? 0 : Math.max(1, Math.floor(feed.batchLimit('webgpu') / fitting));
    const processors: Processor[] = [];
    let joining = false;

    const onGpuFailure = (error: unknown): boolean => (
      (joining = false),
      this.#onGpuFailure(error)
    );
    const join = async (): Promise<void> => {
      joining = true;
      try {
        const processor = await this.#prepareGpu(call, ended.signal);
        processors.push(processor);
        hybrid.addGpu(processor);
      } catch (error) {
        if (!ended.signal.aborted) onGpuFailure(error);
      }
    };
    const reconsider = (): void => {
      const left = hybrid.remaining * cpu.pace;
      if (joining || this.#ruledOut || !this.#adapter || left < MIN_CALL) return;
      if (!this.#speed && this.#spent + cpu.time + left > BENCHMARK_AFTER) this.#startBenchmark();
      if (!this.#speed || (cpu.queries === 0 && !paces.cpu)) return;
      const { pace, overhead } = this.#expected(call);
      const wait = overhead + (this.#gpuIndex?.built ? 0 : this.#buildTime(route));
      const helps = count >= MIN_SHARED && pace < MAX_SLOWDOWN * cpu.pace && 2 * wait < left;
      if (this.#speed.exact) return void (helps && join());
      if (helps || pace + overhead / count < cpu.pace) this.#startBenchmark(feed.search.space.p);
    };
    // The planner's estimate may be far too low, so a slow first batch starts the benchmark too.
    const timer = setTimeout(
      () => this.#adapter && !this.#ruledOut && !this.#speed && this.#startBenchmark(),
      BENCHMARK_AFTER,
    );
    const hybrid = new HybridExecutor(cpu, count, span, { onAnswer: reconsider, onGpuFailure });

    try {
      hybrid.gpuOnly = this.#gpuAnswersAlone(call);
      if (hybrid.gpuOnly) await abortable(join(), signal);
      (this.#reconsider = reconsider)();
      await feed.run(hybrid, plan, fitting);
    } finally {
      this.#reconsider = undefined;
      clearTimeout(timer);
      cancel(ended);
    }

    this.#recordPaces(call, cpu, processors.at(-1));
    const won = processors.reduce((sum, processor) => sum + processor.won, 0);
    const reason = this.#ruledOut ?? this.#measured(call, won / (won + cpu.won));
    return won > cpu.won
      ? { ...route, backend: 'webgpu', ...explained([reason], GPU_REASON_TEXTS) }
      : { ...plan, ...explained([reason, ...cpuReason], GPU_REASON_TEXTS) };
  }

  /** Why the GPU is out of the question, if it is. */
  get #ruledOut(): ReasonClause | undefined {
    const { count, message } = gpuFailuresOf(this.gpu);
    if (this.#adapter === 'none') return clause('noWebGpu');
    if (this.#adapter === 'software') return clause('software');
    return count >= MAX_GPU_FAILURES ? clause('failed', { detail: message! }) : undefined;
  }

  /** `share` is the GPU's, of the answers. */
  #measured(call: Call, share: number): ReasonClause {
    const cpu = call.paces.cpu ?? 0;
    if (!this.#speed) return clause('shortJob', { cpu });
    const gpu = this.#gpuPace(call);
    return call.paces.gpu === undefined
      ? clause('trial', { cpu, gpu, exact: this.#speed.exact })
      : clause('shared', { cpu, gpu, share });
  }

  #startBenchmark(p?: number): void {
    if (this.#benchmarking) return;
    this.#benchmarking = true;
    import('../backends/webgpu/benchmark.js')
      .then(({ benchmarkGpu }) => benchmarkGpu(this.gpu, p))
      .then(
        (speed) => {
          this.#speed = { ...speed, exact: p !== undefined };
          this.#benchmarking = false;
        },
        // If the code did not load, the flag stays set, so that it is not fetched again.
        (error: unknown) => (this.#benchmarking = !this.#onGpuFailure(error)),
      )
      .finally(() => this.#reconsider?.());
  }

  /** By the benchmark. */
  #expected({ feed, count }: Call): { pace: number; overhead: number } {
    const { latency, rate } = this.#speed!;
    const pace = (this.#corpus.size * feed.search.space.width) / rate;
    return count <= FEW
      ? { pace: FEW_SLOWDOWN * pace, overhead: latency }
      : { pace, overhead: READS * latency };
  }

  #gpuPace(call: Call): number {
    const { pace, overhead } = this.#expected(call);
    return call.paces.gpu ?? pace + overhead / call.count;
  }

  #buildTime({ workers }: Route): number {
    return SET_UP + (UPLOAD * this.#corpus.size * this.#corpus.dimensions) / Math.max(1, workers);
  }

  /** Whether the GPU should answer alone. Short calls get a GPU index once `#regret` exceeds its build time. */
  #gpuAnswersAlone(call: Call): boolean {
    const { count, paces, route } = call;
    if (this.#ruledOut || !this.#speed?.exact || !paces.cpu) return false;
    if (this.#gpuPace(call) >= paces.cpu) return false;
    return this.#gpuIndex?.built ? count < MIN_SHARED : this.#regret > this.#buildTime(route);
  }

  /** Uploads the rows if the GPU lacks them. An index is built by its first search, so this asks one query. */
  async #prepareGpu(call: Call, signal: AbortSignal): Promise<Processor> {
    const { search, resultsPerQuery: k } = call.feed;
    const { queries, space } = search;
    if (!this.#gpuIndex) {
      const route = this.#workersFailed ? { ...call.route, workers: 0 } : call.route;
      const executor = await new Deployment(this.#corpus, this.gpu).executorFor(route);
      if (signal.aborted) executor.close();
      signal.throwIfAborted();
      this.#gpuIndex = { executor, route };
    }
    const held = this.#gpuIndex;
    const { maxTerms } = gpuFailuresOf(this.gpu);
    const change = { index: held.route.index, maxTerms, floatProducts: this.#speed!.floatProducts };
    await held.executor.sync(signal);
    if (!held.built) {
      const request = {
        kind: 'nearest' as const,
        queries: sliceRows(queries, 0, 1),
        space,
        k,
        room: Infinity,
        simd: held.route.simd,
      };
      await held.executor.search({ ...request, ...change }, signal, false);
      held.built = true;
    }
    const { pace, overhead } = this.#expected(call);
    return new Processor(held.executor, change, pace, overhead);
  }

  /** Gives up the GPU's index after a failure of the machine. False for any other error. */
  #onGpuFailure(error: unknown): boolean {
    const failure = backendFailure(error);
    if (!failure) return false;
    // A worker may lack WebGPU where this thread has it.
    if (this.#gpuIndex?.route.workers && failure.terms === 0) this.#workersFailed = true;
    else recordGpuFailure(failure, this.gpu);
    this.close();
    return true;
  }

  #recordPaces(call: Call, cpu: Processor, gpu?: Processor): void {
    call.paces.cpu = updatedPace(call.paces.cpu, cpu);
    call.paces.gpu = updatedPace(call.paces.gpu, gpu);
    if (cpu.time >= MIN_CALL) this.#spent += cpu.time;
    if (!this.#speed) return;
    this.#regret = Math.max(0, this.#regret + cpu.time - cpu.queries * this.#gpuPace(call));
  }
}
