/** The part that indexes share whose kernel keeps each query's limit itself, in `assembly/shortlist.ts`. */
import { yieldIfDue } from '../../../base/scheduling.js';
import type { IndexSource, ShortlistBatch } from '../../types.js';
import type { Exports, WasmArena } from './arena.js';

export type ShortlistKernels = Exports<'setShortlist' | 'setWanted'>;

/** Numbers handled between checks of the clock. */
const YIELD_NUMBERS = 1 << 18;

/** A number for each of a shortlist's buffers. */
type Buffers = Record<'keys' | 'listed' | 'hidden', number>;

/** The bytes to allocate for an index's rows. Memory that is never written costs nothing. */
export function shortlistSizes({ rows, matrix }: IndexSource): Buffers {
  return { keys: 8 * rows.length + 256, listed: 4 * rows.length + 4, hidden: matrix.count };
}

export class Shortlister {
  readonly #kernels: ShortlistKernels;
  readonly #listed: Uint32Array;
  readonly #hidden: Uint8Array;

  /** Nothing may be allocated in the arena after this. */
  constructor(arena: WasmArena<ShortlistKernels>, at: Buffers, { rows, matrix }: IndexSource) {
    this.#kernels = arena.kernels;
    this.#kernels.setShortlist(at.keys, at.listed);
    this.#listed = arena.u32(at.listed, rows.length);
    this.#hidden = arena.u8(at.hidden, matrix.count);
  }

  /** `list` has the kernel list a query's rows, and gives their number. `work` is about how many numbers it took. */
  async search(
    batch: ShortlistBatch,
    index: { list(batch: ShortlistBatch, query: number): number; work(): number },
    order?: Uint32Array,
  ): Promise<void> {
    if (batch.hidden) this.#hidden.set(batch.hidden.subarray(0, this.#hidden.length));
    this.#kernels.setWanted(batch.nearest, batch.hidden ? this.#hidden.byteOffset : 0);
    const answerFrom = (first: number): number => {
      let next = first;
      for (let work = 0; next < batch.count && work < YIELD_NUMBERS; next++) {
        const query = order ? order[next] : next;
        work += batch.settle(query, this.#listed, index.list(batch, query)) + index.work();
      }
      return next;
    };
    for (let next = answerFrom(0); next < batch.count; next = answerFrom(next)) {
      await yieldIfDue(batch.signal);
    }
  }
}
