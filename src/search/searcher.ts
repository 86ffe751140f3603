import { abortable, pace, type CallOptions } from '../tasks/pace.js';
import {
  obstacleOf,
  type Found,
  type GpuProvider,
  type Obstacle,
  type SearchRequest,
  type Team,
} from './contract.js';
import type { Corpus } from './corpus.js';
import { Abilities } from './machine.js';
import { sliceRows, type Matrix } from './matrix.js';
import { plan, type Job, type Machine, type Plan, type Route } from './plan.js';
import { Shard } from './shard.js';
import { sameSpace, type Space } from './space.js';
import { defaultGpu } from './webgpu/adapter.js';

export interface Search {
  corpus: Corpus;
  queries: Matrix;
  space: Space;
  k: number;
  countTies: boolean;
  backend: Job['backend'];
  gpu?: GpuProvider;
  /** Called once per query, in order. The query's answer is the `at`-th in `found`. */
  receive(query: number, found: Found, at: number): void;
}

/** Queries per batch at most: enough to fill a backend, and few enough for steady progress. */
const BATCH_QUERIES = { webgpu: 2048, kdtree: 32768, scan: 512 };

/** These bound a batch's memory. */
const BATCH_NUMBERS = 1 << 21;
const BATCH_NEIGHBORS = 1 << 19;

/** A worker's batch has at least this many queries, to share the cost of a pass over the rows. */
const MIN_SHARE = 32;

/** Neighbours handed over between checks of the clock. */
const PACE_NEIGHBORS = 4096;

interface Deployment {
  team: Team;
  corpus: Corpus;
  /** The routes that one team can serve share a layout. */
  layout: string;
  gpu?: GpuProvider;
  /** The route that the team's index was last used for. */
  route?: Route;
}

/** Frees the workers and GPU buffers of a searcher that was dropped without `release`. */
const abandoned = new FinalizationRegistry<Team>((team) => team.close());

function localTeam(corpus: Corpus, gpu?: GpuProvider): Team {
  const shard = new Shard(corpus, gpu ?? defaultGpu());
  return {
    depth: 1,
    sync: () => shard.rest(),
    search: (request, signal) => shard.search(request, signal),
    close: () => shard.close(),
  };
}

/**
 * Runs searches, one at a time: plans each, keeps its index for the next, and feeds it batches.
 * The caller owns the rows, so a lost device or a dead worker only means planning again.
 */
export class Searcher {
  readonly #choose: (job: Job, machine: Machine) => Plan;
  #abilities = new Abilities();
  #deployment?: Deployment;
  #space?: Space;
  #earlier = { calls: 0, queries: 0 };

  constructor(choose = plan) {
    this.#choose = choose;
  }

  /** Resolves to the plan that gave the answers. */
  async search(search: Search, call: CallOptions): Promise<Plan> {
    const { corpus, queries, space, k, backend } = search;
    if (this.#deployment && this.#deployment.corpus !== corpus) this.release();
    if (!this.#space || !sameSpace(this.#space, space)) {
      // An edit changes the scaling, so while edits and queries alternate, no index repays itself.
      this.#space = space;
      this.#earlier = { calls: 0, queries: 0 };
      delete this.#deployment?.route;
    }
    const shape = {
      rows: corpus.size,
      dimensions: corpus.dimensions,
      k,
      p: space.p,
      transformed: space.cosine || !!space.scaling,
    };
    const progress = { done: 0 };
    const met = new Map<Obstacle, number>();
    for (;;) {
      const machine = await abortable(this.#abilities.describe(backend, search.gpu), call.signal);
      const chosen = this.#choose(
        {
          ...shape,
          backend,
          queries: queries.count - progress.done,
          earlier: this.#earlier,
          built: this.#deployment?.route,
        },
        machine,
      );
      try {
        const deployment = await this.#deploy(search, chosen);
        await feed(deployment.team, search, chosen, progress, call);
        deployment.route = chosen;
        this.#earlier = {
          calls: this.#earlier.calls + 1,
          queries: this.#earlier.queries + queries.count,
        };
        return chosen;
      } catch (error) {
        const obstacle = obstacleOf(error);
        if (!obstacle) throw error;
        this.#close();
        met.set(obstacle, (met.get(obstacle) ?? 0) + 1);
        const final = this.#abilities.learn(obstacle, chosen, met.get(obstacle)!);
        if (final && obstacle === 'gpu' && backend === 'webgpu' && chosen.workers === 0) {
          throw new Error(
            `The webgpu backend cannot run: ${(error as Error).message}. Use backend "auto" to fall back to the CPU.`,
          );
        }
      }
    }
  }

  /** Frees everything. The next search starts afresh. */
  release(): void {
    this.#close();
    this.#abilities = new Abilities();
    this.#earlier = { calls: 0, queries: 0 };
  }

  #close(): void {
    if (!this.#deployment) return;
    abandoned.unregister(this.#deployment);
    this.#deployment.team.close();
    this.#deployment = undefined;
  }

  async #deploy({ corpus, gpu }: Search, { workers, backend }: Plan): Promise<Deployment> {
    const split = workers > 1 && backend === 'scan';
    const layout = [workers, split].join();
    if (this.#deployment?.layout === layout && this.#deployment.gpu === gpu) {
      return this.#deployment;
    }
    const team =
      workers > 0
        ? (await import('./workers/team.js')).workerTeam(corpus, workers, split)
        : localTeam(corpus, gpu);
    this.#close();
    this.#deployment = { team, corpus, layout, gpu };
    abandoned.register(this, team, this.#deployment);
    return this.#deployment;
  }
}

/** Sends the queries from `progress.done` on to a team, and hands over the answers in order. */
async function feed(
  team: Team,
  search: Search,
  route: Plan,
  progress: { done: number },
  call: CallOptions,
): Promise<void> {
  const { queries, space, k, countTies } = search;
  const fitting = Math.min(
    BATCH_QUERIES[route.backend],
    BATCH_NUMBERS / space.width,
    BATCH_NEIGHBORS / k,
  );
  // Equal batches, and as many for each worker, if there are queries enough.
  const lanes = route.workers > 1 && queries.count >= MIN_SHARE * route.workers ? route.workers : 1;
  const size = Math.ceil(queries.count / (lanes * Math.ceil(queries.count / fitting / lanes)));
  const paceEvery = Math.ceil(PACE_NEIGHBORS / k);
  // Stops the batches in flight however this function ends.
  const ended = new AbortController();
  const ask = (start: number, end: number): Promise<Found> => {
    const request: SearchRequest = {
      queries: sliceRows(queries, start, end),
      space,
      k,
      countTies,
      filter: route.filter,
      simd: route.simd,
    };
    const answer = team.search(request, ended.signal, lanes > 1 && end - start > 1);
    answer.catch(() => {});
    return answer;
  };
  try {
    await abortable(team.sync(call.signal ?? ended.signal), call.signal);
    const inFlight: Promise<Found>[] = [];
    for (let sent = progress.done; progress.done < queries.count;) {
      for (; sent < queries.count && inFlight.length < team.depth; sent += size) {
        inFlight.push(ask(sent, Math.min(queries.count, sent + size)));
      }
      const found = await abortable(inFlight.shift()!, call.signal);
      const crowded = new Set(found.crowded);
      for (let at = 0; at < found.tieStarts.length - 1; at++, progress.done++) {
        const query = progress.done;
        if (crowded.has(at)) {
          search.receive(query, await abortable(ask(query, query + 1), call.signal), 0);
        } else search.receive(query, found, at);
        if ((at + 1) % paceEvery === 0) await pace(call.signal);
      }
      call.onProgress?.(progress.done / queries.count);
    }
  } finally {
    ended.abort();
  }
}
