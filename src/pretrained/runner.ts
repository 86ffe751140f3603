/** Owns one pretrained model: loads it for its first input, and again after a failure. */
import { abortable } from '../base/scheduling.js';
import { announceChange, pretrained, type ModelLoad } from '../features/embedder/pretrained.js';
import type { Pixels } from '../features/pictures/plugin.js';
import { hasWebWorkers } from '../search/workers/platform.js';
import { loadInWorker, type Platform } from './in-worker.js';
import { loadModel, type Embed, type Hear, type Reading, type Weights } from './model.js';

export interface Caller {
  id: string;
  reading: Reading;
  onDownload?: Hear;
  signal?: AbortSignal;
}

/** One try at running the model. To abort `life` ends its worker, and fails the calls that wait for it. */
interface Attempt {
  life: AbortController;
  load: ModelLoad;
  ready: Promise<Embed>;
}

export class Runner {
  readonly #platform: Platform;
  readonly #weights: Weights;
  readonly #callers = new Set<Caller>();
  #attempt?: Attempt;
  /** A download on this thread cannot be stopped, so it outlasts its attempt, and the next one takes it up. */
  #onThisThread?: Promise<Embed>;
  /** By file. */
  readonly #bytes = new Map<string | undefined, { loaded: number; total: number }>();

  constructor(platform: Platform, weights: Weights) {
    this.#platform = platform;
    this.#weights = weights;
  }

  async embed(input: string | Pixels, caller: Caller): Promise<Float32Array> {
    const { id, reading, signal } = caller;
    if (!this.#attempt || this.#attempt.life.signal.aborted) this.#attempt = this.#start();
    const { life, load, ready } = this.#attempt;
    this.#callers.add(caller);
    if (!load.ids.has(id)) {
      load.ids.add(id);
      announceChange();
    }
    try {
      const embed = await abortable(ready, signal);
      return await abortable(abortable(embed(input, reading, signal), life.signal), signal);
    } catch (error) {
      const unwanted = this.#callers.size === 1 && pretrained().loads.has(load);
      // The runtime never recovers from a failure, so the next call gets a new worker.
      if (!signal?.aborted || unwanted) life.abort(error);
      throw error;
    } finally {
      this.#callers.delete(caller);
    }
  }

  #start(): Attempt {
    const life = new AbortController();
    const cancel = (): void => life.abort(pretrained().cancelled);
    const load = { ids: new Set<string>(), loaded: 0, total: 0, cancel };
    this.#bytes.clear();
    pretrained().loads.add(load);
    const ready = abortable(this.#load(life.signal), life.signal).finally(() => {
      pretrained().loads.delete(load);
      announceChange();
    });
    return { life, load, ready };
  }

  async #load(life: AbortSignal): Promise<Embed> {
    const library = await this.#platform.importLibrary();
    const inWorker =
      hasWebWorkers() &&
      !this.#onThisThread &&
      (await loadInWorker(this.#platform, library, this.#weights, this.#hear, life));
    if (inWorker) return inWorker;
    return (this.#onThisThread ??= loadModel(library, this.#weights, this.#hear).catch(
      (error: unknown) => {
        this.#onThisThread = undefined;
        throw error;
      },
    ));
  }

  readonly #hear: Hear = (progress) => {
    const { status, file, loaded = 0, total = Infinity } = progress;
    if (status === 'progress') {
      const files = [...this.#bytes.set(file, { loaded, total }).values()];
      for (const key of ['loaded', 'total'] as const) {
        this.#attempt!.load[key] = files.reduce((sum, each) => sum + each[key], 0);
      }
      announceChange();
    }
    const listeners = new Set(Array.from(this.#callers, ({ onDownload }) => onDownload));
    for (const listener of listeners) listener?.(progress);
  };
}
