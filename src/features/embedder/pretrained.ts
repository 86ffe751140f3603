/** Where the library meets `knn-classifier/transformers`, which is a script of its own and may come from another copy of the package. */
import { abortable } from '../../base/scheduling.js';
import type { Embedder } from '../../model/options.js';
import { embedderError } from './messages.js';

/** A pretrained model that is being fetched or started. */
export interface ModelLoad {
  /** Of the embedders that wait for it. */
  ids: Set<string>;
  /** In bytes. The total is of the files that have begun to come, and is infinite if one of them does not state its size. */
  loaded: number;
  total: number;
  cancel(): void;
}

/** It fires `change` when `embedderOf` is set, and as the loads advance. */
interface Pretrained extends EventTarget {
  embedderOf?(name: string): Embedder;
  loads: Set<ModelLoad>;
  /** What the calls that wait for a load reject with when it is cancelled. */
  cancelled: Error;
}

const KEY = Symbol.for('knn-classifier.pretrained');

export const pretrained = (): Pretrained =>
  ((globalThis as { [KEY]?: Pretrained })[KEY] ??= Object.assign(new EventTarget(), {
    loads: new Set<ModelLoad>(),
    cancelled: new DOMException('The loading of the model was cancelled.', 'AbortError'),
  }));

export function announceChange(): void {
  pretrained().dispatchEvent(new Event('change'));
}

/** A page's own `import()` may end after its `load` event. */
const GRACE_MS = 2000;

/** Resolves when the entry has been imported, or when the page has had time to run all its scripts. */
async function waitForEntry(signal?: AbortSignal): Promise<void> {
  const page = (globalThis as { document?: { readyState: string } }).document;
  if (!page || pretrained().embedderOf) return;
  const waiting = new Promise((resolve) => {
    const giveUpSoon = (): unknown => setTimeout(resolve, GRACE_MS);
    pretrained().addEventListener('change', resolve, { once: true });
    if (page.readyState === 'complete') giveUpSoon();
    else addEventListener('load', giveUpSoon);
  });
  await abortable(waiting, signal);
}

/** Embeds with the model that the option `embedder` names. */
export async function embedByName(
  name: string,
  ...[inputs, options]: Parameters<Embedder['embed']>
): Promise<readonly ArrayLike<number>[]> {
  await waitForEntry(options?.signal);
  const { embedderOf } = pretrained();
  if (!embedderOf) throw embedderError('embedderNotImported', { id: name });
  return embedderOf(name).embed(inputs, options);
}
