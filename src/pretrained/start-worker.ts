/** Starts a model's worker under a bundler. */
import type { Thread } from '../search/workers/spawn.js';

/** `fail` hears why it did not start. */
export function startWorker(fail: (cause: string) => void): Thread {
  // The user's bundler knows a worker by this very form, and ours must leave it as it is.
  const worker = new Worker(
    new URL(/* @vite-ignore */ './transformers-worker.js', import.meta.url),
    { type: 'module' },
  );
  worker.onerror = (event): void => {
    event.preventDefault();
    fail(event.message || 'transformers-worker.js did not load');
  };
  return { endpoint: worker, terminate: () => worker.terminate() };
}
