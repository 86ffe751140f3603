/** What a model's worker does. Each hosts one model. */
import type { Pixels } from '../features/pictures/plugin.js';
import { cancellable, serve } from '../search/workers/serve.js';
import { loadModel, type Embed, type Hear, type Library } from './model.js';
import type { Reading, Weights } from './model.js';
import { applySettings, type Settings } from './settings.js';

export interface ModelApi {
  /** `libraryUrl` is for a worker that was not bundled with Transformers.js. */
  load(weights: Weights, settings: Settings, hear: Hear, libraryUrl?: string): Promise<void>;
  embed(job: number, input: string | Pixels, reading: Reading): Promise<Float32Array>;
}

/** Reports a file's bytes as they come, in the form in which Transformers.js reports a model's. */
async function reportBytes({ body, headers }: Response, file: string, hear: Hear): Promise<void> {
  // A compressed file states the size that is sent, and not the size that is read.
  const stated = headers.has('content-encoding') ? 0 : Number(headers.get('content-length'));
  const reader = body!.getReader();
  let loaded = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    loaded += part.value.length;
    const known = loaded <= stated && { total: stated, progress: (100 * loaded) / stated };
    hear({ status: 'progress', file, loaded, ...known });
  }
  hear({ status: 'progress', file, loaded, total: loaded, progress: 100 });
}

/** A worker's own address is its script's, or a blob's, from which no relative one can start. */
const asOnPage = (given: RequestInfo | URL, base: string): Request | URL =>
  given instanceof Request ? given : new URL(given, base);

/** Makes the cache read its keys as the page would. It is missing on plain HTTP. */
function usePageKeys(base: string): void {
  for (const name of globalThis.Cache ? (['match', 'put'] as const) : []) {
    const own = Cache.prototype[name];
    Cache.prototype[name] = function (this: Cache, key: RequestInfo | URL, other: unknown) {
      return Reflect.apply(own, this, [asOnPage(key, base), other]);
    };
  }
}

/** A `fetch` that reads addresses as the page would, and reports the runtime's download, of which Transformers.js says nothing. */
function pageFetch(base: string, hear: Hear): typeof fetch {
  const own = fetch;
  return async (given, options) => {
    const url = asOnPage(given, base);
    const response = await own(url, options).catch((cause: Error) => {
      throw new Error(`${cause.message}: ${url}`);
    });
    const file = /[^/]+\.wasm$/.exec(String(url))?.[0];
    // A download that breaks off fails in its reader too.
    if (file && response.ok) reportBytes(response.clone(), file, hear).catch(() => {});
    return response;
  };
}

export function serveModel(libraryAt: (url?: string) => Library | Promise<Library>): void {
  let embed: Embed;
  serve({
    async load(weights, settings, remote, libraryUrl) {
      const hear: Hear = (progress) => void remote(progress);
      const library = await libraryAt(libraryUrl);
      applySettings(library, settings);
      usePageKeys(settings.base);
      library.env.fetch = globalThis.fetch = pageFetch(settings.base, hear);
      embed = await loadModel(library, weights, hear);
    },
    embed: (job, input, reading) => cancellable(job, (signal) => embed(input, reading, signal)),
  } satisfies ModelApi);
  // A bundler may run this file late, and a message that came before would be lost.
  postMessage('listening');
}
