/** What every worker does for its pool. */
import { expose } from 'comlink';
import { endpointOf, nodeModule } from './platform.js';

const running = new Map<number, AbortController>();

/** Runs work that the caller can stop by its number. */
export async function cancellable<T>(
  job: number,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const controller = new AbortController();
  running.set(job, controller);
  try {
    return await work(controller.signal);
  } finally {
    running.delete(job);
  }
}

const pooled = {
  ping(): void {},
  cancel(job: number): void {
    running.get(job)?.abort();
  },
};

export type PooledApi = typeof pooled;

export function serve(api: object): void {
  const port = typeof self === 'undefined' && nodeModule('worker_threads')?.parentPort;
  expose({ ...pooled, ...api }, port ? endpointOf(port) : undefined);
}
