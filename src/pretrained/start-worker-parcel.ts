/**
 * Takes the place of `start-worker.ts` under Parcel, through `alias` in `dist/package.json`. Parcel builds what it
 * knows for a worker as a classic script, which the runtime's `import.meta` breaks. A bare URL stays a module.
 */
import { spawn, type Thread } from '../search/workers/spawn.js';

export function startWorker(fail: (cause: string) => void): Thread {
  return spawn(new URL(/* @vite-ignore */ './transformers-worker.js', import.meta.url).href, fail);
}
