import { abortable } from '../base/scheduling.js';
import { defaultGpu } from './backends/webgpu/provider.js';
import type { Corpus } from './corpus.js';
import { Shard } from './index/shard.js';
import type { Route } from './planner/routes.js';
import { backendError, type Executor, type GpuProvider } from './types.js';

/** `local` is the calling thread's executor, if it is to share the queries with them. */
async function startWorkers(
  corpus: Corpus,
  { workers, here = false, split }: Route,
  local?: Executor,
  signal?: AbortSignal,
): Promise<Executor> {
  const loading = import('./workers/executor.js').catch(() => {
    throw backendError('worker-start', 'the workers’ code did not load');
  });
  const { sharingQueries, sharingRows } = await abortable(loading, signal);
  return split ? sharingRows(corpus, workers, here) : sharingQueries(corpus, workers, local);
}

/** What is kept from one search of a corpus to the next. */
export class Deployment {
  readonly corpus: Corpus;
  readonly gpu?: GpuProvider;
  /** The route that was last used. */
  route?: Route;
  /** The calling thread's executor of all rows, if the latest route has one. */
  local?: Shard;
  /** The routes that the same workers can serve share a layout. */
  #workers?: { executor: Executor; layout: string };

  constructor(corpus: Corpus, gpu?: GpuProvider) {
    this.corpus = corpus;
    this.gpu = gpu;
  }

  async executorFor(route: Route, signal?: AbortSignal): Promise<Executor> {
    const { workers, here = false, split = false } = route;
    const isLocal = (here && !split) || workers === 0;
    if (isLocal) this.local ??= new Shard(this.corpus, this.gpu ?? defaultGpu());
    const local = isLocal ? this.local : undefined;
    const layout = workers > 0 ? [workers, here, split].join() : undefined;
    if (layout !== this.#workers?.layout) {
      // The old workers go last, so that the pool keeps their threads for the new ones.
      const before = this.#workers;
      this.#workers = layout
        ? { executor: await startWorkers(this.corpus, route, local, signal), layout }
        : undefined;
      before?.executor.close();
    }
    if (!local) this.#closeLocal();
    return this.#workers?.executor ?? local!;
  }

  close(): void {
    this.#workers?.executor.close();
    this.#closeLocal();
  }

  #closeLocal(): void {
    this.local?.close();
    this.local = undefined;
  }
}
