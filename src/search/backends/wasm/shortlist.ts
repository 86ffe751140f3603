/** The part that indexes share whose kernel keeps each query's limit itself, in `assembly/shortlist.ts`. */
import { yieldIfDue } from '../../../base/scheduling.js';
import type { ShortlistBatch } from '../../types.js';
import type { Exports, WasmArena } from './arena.js';

export type ShortlistKernels = Exports<'setShortlist' | 'setWanted'>;

/** Numbers handled between checks of the clock. */
const YIELD_NUMBERS = 1 << 18;

/** The bytes to allocate for `rows` indexed rows, of a matrix that has `matrixRows`. Memory that is never written costs nothing. */
export function shortlistSizes(
  rows: number,
  matrixRows: number,
): Record<'keys' | 'listed' | 'hidden', number> {
  return { keys: 8 * rows + 256, listed: 4 * rows + 4, hidden: matrixRows };
}

export class Shortlister {
  readonly #kernels: ShortlistKernels;
  readonly #listed: Uint32Array;
  readonly #hidden: Uint8Array;

  /** Nothing may be allocated in the arena after this. */
  constructor(
    arena: WasmArena<ShortlistKernels>,
    at: Record<'keys' | 'listed' | 'hidden', number>,
    rows: number,
    matrixRows: number,
  ) {
    this.#kernels = arena.kernels;
    this.#kernels.setShortlist(at.keys, at.listed);
    this.#listed = arena.u32(at.listed, rows);
    this.#hidden = arena.u8(at.hidden, matrixRows);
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
