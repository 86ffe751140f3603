/** Under `auto`, brings in the GPU where it is measured to help. The CPU never waits for that to be known. */
import { clause, explained, type ReasonClause } from '../../core/messages/reasons.js';
import { abortable } from '../../core/scheduling.js';
import { adapterKind, type AdapterKind } from '../backends/webgpu/adapter.js';
import type { Gauge } from '../backends/webgpu/gauge.js';
import { mishapsOf, noteMishap } from '../backends/webgpu/provider.js';
import type { Corpus } from '../../core/corpus.js';
import { sliceRows } from '../../core/matrix.js';
import { cancel } from '../cancel.js';
import { deploy } from '../deploy.js';
import type { Feed } from '../feed.js';
import { backendFailure, type Executor, type GpuProvider, type SearchInput } from '../types.js';
import { Contest, OUTCLASSED, Side } from './contest.js';
import type { Plan, Route } from './plan.js';

/** After this many, the page does without the GPU. */
const MAX_MISHAPS = 2;

/** The GPU is gauged once the CPU has this many milliseconds of work, in calls that a GPU's latency could beat. */
const WORTH_GAUGING = 400;
const MIN_CALL = 1;

/** A call of fewer queries goes to one side alone. */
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

/** What the side that is passed over took counts for this much less each call, so that it is tried again. */
const FADE = 0.99;

/** Milliseconds per query, in the latest calls of one size. */
interface Paces {
  cpu?: number;
  gpu?: number;
}

/** It serves one corpus in one space. */
export class Challenger {
  readonly gpu: GpuProvider;
  readonly #corpus: Corpus;
  /** By the logarithm of a call's size. */
  readonly #paces: Paces[] = [];
  #adapter?: AdapterKind;
  /** Until it is `exact`, it is that of bare arithmetic, which says only whether the shader is worth compiling. */
  #gauge?: Gauge & { exact: boolean };
  #gauging = false;
  #held?: { executor: Executor; route: Route; built?: boolean };
  #workersFailed = false;
  /** The CPU's milliseconds so far, and how many of them the GPU would have saved. */
  #spent = 0;
  #regret = 0;
  /** Looks again at whether the GPU should join the search in progress. */
  #review?: () => void;

  constructor(corpus: Corpus, gpu: GpuProvider) {
    this.#corpus = corpus;
    this.gpu = gpu;
    void adapterKind(gpu).then((kind) => {
      this.#adapter = kind;
      this.#review?.();
    });
  }

  close(): void {
    this.#held?.executor.close();
    this.#held = undefined;
  }

  /** `executor` is the CPU's, for `plan`. Resolves to the plan that gave most of the answers. */
  async run(feed: Feed, executor: Executor, plan: Plan, signal?: AbortSignal): Promise<Plan> {
    const { search } = feed;
    const { time: estimate, gpu: route, cpuReason } = plan.challenge!;
    const count = search.queries.count - feed.done;
    const paces = (this.#paces[Math.ceil(Math.log2(count))] ??= {});
    const cpu = new Side(executor, {}, paces.cpu ?? estimate / count);
    const ended = new AbortController();
    const size = this.#refusal ? Infinity : Math.max(MIN_SHARED / 2, count / MIN_BATCHES);
    const fitting = Math.min(feed.batchLimit(plan.backend), count < MIN_SHARED ? count : size);
    const span = this.#refusal ? 0 : Math.max(1, Math.floor(feed.batchLimit('webgpu') / fitting));
    const sides: Side[] = [];
    let joining = false;

    const excuses = (error: unknown): boolean => ((joining = false), this.#excuses(error));
    const join = async (): Promise<void> => {
      joining = true;
      try {
        const side = await this.#ready(feed, route, count, ended.signal);
        sides.push(side);
        contest.admit(side);
      } catch (error) {
        if (!ended.signal.aborted) excuses(error);
      }
    };
    const review = (): void => {
      const left = contest.remaining * cpu.pace;
      if (joining || this.#refusal || !this.#adapter || left < MIN_CALL) return;
      if (!this.#gauge && this.#spent + cpu.time + left > WORTH_GAUGING) this.#startGauging();
      if (!this.#gauge || (cpu.queries === 0 && !paces.cpu)) return;
      const { pace, overhead } = this.#expected(search, count);
      const wait = overhead + (this.#held?.built ? 0 : this.#buildTime(route));
      const helps = count >= MIN_SHARED && pace < OUTCLASSED * cpu.pace && 2 * wait < left;
      if (this.#gauge.exact) return void (helps && join());
      if (helps || pace + overhead / count < cpu.pace) this.#startGauging(search.space.p);
    };
    // The estimate may be far out, and the first batch slow to tell.
    const timer = setTimeout(
      () => this.#adapter && !this.#refusal && !this.#gauge && this.#startGauging(),
      WORTH_GAUGING,
    );
    const contest = new Contest(cpu, count, span, { progressed: review, excuses });

    try {
      contest.cpuRests = this.#leads(search, route, count, paces);
      if (contest.cpuRests) await abortable(join(), signal);
      (this.#review = review)();
      await feed.run(contest, plan, fitting);
    } finally {
      this.#review = undefined;
      clearTimeout(timer);
      cancel(ended);
    }

    this.#learn(search, count, paces, cpu, sides.at(-1));
    const won = sides.reduce((sum, side) => sum + side.won, 0);
    const reason = this.#refusal ?? this.#measured(search, count, paces, won / (won + cpu.won));
    return won > cpu.won
      ? { ...route, backend: 'webgpu', ...explained([reason]) }
      : { ...plan, ...explained([reason, ...cpuReason]) };
  }

  /** Why the GPU is out of the question, if it is. */
  get #refusal(): ReasonClause | undefined {
    const { count, message } = mishapsOf(this.gpu);
    if (this.#adapter === 'none') return clause('noWebGpu');
    if (this.#adapter === 'software') return clause('software');
    return count >= MAX_MISHAPS ? clause('failed', { detail: message! }) : undefined;
  }

  /** `share` is the GPU's, of the answers. */
  #measured(search: SearchInput, count: number, paces: Paces, share: number): ReasonClause {
    const cpu = paces.cpu ?? 0;
    if (!this.#gauge) return clause('shortJob', { cpu });
    const gpu = this.#gpuPace(search, count, paces);
    return paces.gpu === undefined
      ? clause('trial', { cpu, gpu, exact: this.#gauge.exact })
      : clause('shared', { cpu, gpu, share });
  }

  #startGauging(p?: number): void {
    if (this.#gauging) return;
    this.#gauging = true;
    import('../backends/webgpu/gauge.js')
      .then(({ gaugeOf }) => gaugeOf(this.gpu, p))
      .then(
        (gauge) => {
          this.#gauge = { ...gauge, exact: p !== undefined };
          this.#gauging = false;
        },
        // Where the code does not load, it stays as if it were still gauging.
        (error: unknown) => (this.#gauging = !this.#excuses(error)),
      )
      .finally(() => this.#review?.());
  }

  /** By the gauge, for a call of `count` queries. */
  #expected({ space }: SearchInput, count: number): { pace: number; overhead: number } {
    const { latency, rate } = this.#gauge!;
    const pace = (this.#corpus.size * space.width) / rate;
    return count <= FEW
      ? { pace: FEW_SLOWDOWN * pace, overhead: latency }
      : { pace, overhead: READS * latency };
  }

  #gpuPace(search: SearchInput, count: number, paces: Paces): number {
    const { pace, overhead } = this.#expected(search, count);
    return paces.gpu ?? pace + overhead / count;
  }

  #buildTime({ workers }: Route): number {
    return SET_UP + (UPLOAD * this.#corpus.size * this.#corpus.dimensions) / Math.max(1, workers);
  }

  /** Whether the GPU should answer alone. Calls too short to repay its index get one when their losses add up to that. */
  #leads(search: SearchInput, route: Route, count: number, paces: Paces): boolean {
    if (this.#refusal || !this.#gauge?.exact || !paces.cpu) return false;
    if (this.#gpuPace(search, count, paces) >= paces.cpu) return false;
    return this.#held?.built ? count < MIN_SHARED : this.#regret > this.#buildTime(route);
  }

  /** Uploads the rows if that is still to do, by way of one query. */
  async #ready(feed: Feed, wanted: Route, count: number, signal: AbortSignal): Promise<Side> {
    const { search, resultsPerQuery: k } = feed;
    const { queries, space } = search;
    if (!this.#held) {
      const route = this.#workersFailed ? { ...wanted, workers: 0 } : wanted;
      const executor = await deploy(this.#corpus, route, this.gpu);
      if (signal.aborted) executor.close();
      signal.throwIfAborted();
      this.#held = { executor, route };
    }
    const held = this.#held;
    const change = { filter: held.route.filter, maxTerms: mishapsOf(this.gpu).maxTerms };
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
    const { pace, overhead } = this.#expected(search, count);
    return new Side(held.executor, change, pace, overhead);
  }

  /** Gives up the GPU's index after a failure of the machine. False for any other error. */
  #excuses(error: unknown): boolean {
    const failure = backendFailure(error);
    if (!failure) return false;
    // A worker may lack WebGPU where this thread has it.
    if (this.#held?.route.workers && failure.terms === 0) this.#workersFailed = true;
    else noteMishap(failure, this.gpu);
    this.close();
    return true;
  }

  #learn(search: SearchInput, count: number, paces: Paces, cpu: Side, gpu?: Side): void {
    for (const [name, side] of [
      ['cpu', cpu],
      ['gpu', gpu],
    ] as const) {
      const [before, now] = [paces[name], side?.queries ? side.time / side.queries : undefined];
      // One slow call may be bad luck, so it counts for half.
      paces[name] =
        now === undefined ? before && before * FADE : Math.min(now, ((before ?? now) + now) / 2);
    }
    if (cpu.time >= MIN_CALL) this.#spent += cpu.time;
    if (this.#gauge) {
      this.#regret = Math.max(
        0,
        this.#regret + cpu.time - cpu.queries * this.#gpuPace(search, count, paces),
      );
    }
  }
}
