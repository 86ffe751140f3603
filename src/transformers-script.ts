/** `dist/lib/transformers.js`: the same as `knn-classifier/transformers`, for a page with no bundler. */
import { installEmbedders } from './pretrained/embedders.js';
import workerUrl from './pretrained/model-worker.js?worker&url';
import { spawn } from './search/workers/spawn.js';

/** The release that is tested. */
const ON_CDN =
  'https://cdn.jsdelivr.net/npm/@huggingface/transformers@4.3.2/dist/transformers.min.js';

/** Where the page's import map says that Transformers.js is, or else the CDN. */
function libraryUrl(): string {
  try {
    return import.meta.resolve('@huggingface/transformers');
  } catch {
    return ON_CDN;
  }
}

export const transformersEmbedder = installEmbedders({
  libraryUrl,
  importLibrary: () => import(/* @vite-ignore */ libraryUrl()),
  spawn: (fail) => spawn(workerUrl, fail),
});
