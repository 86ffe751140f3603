/** A pretrained model in a worker, as the calling thread sees it. */
import { proxy, wrap } from 'comlink';
import { abortable } from '../base/scheduling.js';
import type { PooledApi } from '../search/workers/serve.js';
import type { Thread } from '../search/workers/spawn.js';
import type { Embed, Hear, Library, Weights } from './model.js';
import type { ModelApi } from './serve-model.js';
import { settingsOf } from './settings.js';

/** How an entry reaches Transformers.js, which depends on whether a bundler has seen it. */
export interface Platform {
  importLibrary(): Promise<Library>;
  libraryUrl?(): string;
  /** `fail` hears why the worker did not start. */
  spawn(fail: (cause: string) => void): Thread;
}

let lastJob = 0;

/** Resolves once the worker listens. It ends when `life` is aborted. */
function start(platform: Platform, life: AbortSignal): Promise<Thread> {
  life.throwIfAborted();
  return new Promise((resolve, reject) => {
    const thread = platform.spawn(reject);
    life.addEventListener('abort', thread.terminate);
    thread.endpoint.addEventListener('message', () => resolve(thread));
  });
}

/** Gives nothing where no worker can be had, and says why in the console. */
export async function loadInWorker(
  platform: Platform,
  library: Library,
  weights: Weights,
  hear: Hear,
  life: AbortSignal,
): Promise<Embed | undefined> {
  const doWithout = (reason: unknown): undefined =>
    void console.warn(
      `knn-classifier: ${weights.name} runs without a worker, and may freeze the page (${reason}). See docs/pretrained.md.`,
    );
  const settings = settingsOf(library);
  if (!settings) return doWithout('env has a cache or a fetch of its own');
  const thread = await abortable(start(platform, life).catch(doWithout), life);
  if (!thread) return undefined;
  const api = wrap<ModelApi & PooledApi>(thread.endpoint);
  await api.load(weights, settings, proxy(hear), platform.libraryUrl?.());
  return (input, reading, signal) => {
    const job = ++lastJob;
    const cancel = (): void => void api.cancel(job);
    signal?.addEventListener('abort', cancel);
    return api
      .embed(job, input, reading)
      .finally(() => signal?.removeEventListener('abort', cancel));
  };
}
