/** `knn-classifier/transformers`: pretrained models on Transformers.js, for bundlers and Node. */
import { installEmbedders } from './pretrained/embedders.js';

export type { DownloadProgress, TransformersOptions } from './pretrained/options.js';

/** Takes a name on the Hugging Face hub, or a folder. Nothing is loaded until the first input is embedded. */
export const transformersEmbedder = installEmbedders({
  importLibrary: () => import('@huggingface/transformers'),
  spawn(fail) {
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
  },
});
