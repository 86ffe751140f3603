/** `knn-classifier/transformers`: pretrained models on Transformers.js, for bundlers and Node. */
import { installEmbedders } from './pretrained/embedders.js';
import { startWorker } from './pretrained/start-worker.js';

export type { DownloadProgress, TransformersOptions } from './pretrained/options.js';

/** Takes a name on the Hugging Face hub, or a folder. Nothing is loaded until the first input is embedded. */
export const transformersEmbedder = installEmbedders({
  importLibrary: () => import('@huggingface/transformers'),
  spawn: startWorker,
});
