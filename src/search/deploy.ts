import { defaultGpu } from './backends/webgpu/provider.js';
import type { Corpus } from '../core/corpus.js';
import { Shard } from './index/shard.js';
import type { Route } from './planner/plan.js';
import { backendError, type Executor, type GpuProvider } from './types.js';

function localExecutor(corpus: Corpus, gpu?: GpuProvider): Executor {
  const shard = new Shard(corpus, gpu ?? defaultGpu());
  return {
    depth: 1,
    sync: () => shard.idle(),
    search: (request, signal) => shard.search(request, signal),
    close: () => shard.close(),
  };
}

/** Whether workers share out the rows, and not the queries. */
export function splitsRows({ index, workers }: Route): boolean {
  return workers > 1 && index !== 'kdtree';
}

export async function deploy(corpus: Corpus, route: Route, gpu?: GpuProvider): Promise<Executor> {
  if (route.workers === 0) return localExecutor(corpus, gpu);
  const { workerExecutor } = await import('./workers/executor.js').catch(() => {
    throw backendError('worker-start', 'the workers’ code did not load');
  });
  return workerExecutor(corpus, route.workers, splitsRows(route));
}
