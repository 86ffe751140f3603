/** Stochastic gradient descent by Adam, at a rate that falls to 0. */
import type { CallOptions } from '../../base/call.js';
import { randomSequence } from '../../base/sampling.js';
import { yieldIfDue } from '../../base/scheduling.js';
import type { TrainingArena } from './kernels.js';

/** The shares by which Adam's two averages take in a new slope. */
const MEAN_SHARE = 0.2;
const SQUARE_SHARE = 0.01;

/** A matrix that is being learned, with its gradient and Adam's averages of that. */
export class Parameters {
  readonly values: number;
  readonly gradient: number;
  readonly #arena: TrainingArena;
  readonly #rows: number;
  readonly #width: number;
  readonly #means: number;
  readonly #squares: number;

  constructor(arena: TrainingArena, rows: number, width: number) {
    const bytes = 4 * rows * width;
    const at = arena.allocateAll({ values: bytes, gradient: bytes, means: bytes, squares: bytes });
    [this.values, this.gradient] = [at.values, at.gradient];
    [this.#means, this.#squares] = [at.means, at.squares];
    [this.#arena, this.#rows, this.#width] = [arena, rows, width];
  }

  /** Forgets the averages, before another descent. */
  restart(): void {
    for (const at of [this.#means, this.#squares]) {
      this.#arena.f32(at, this.#rows * this.#width).fill(0);
    }
  }

  /** Moves some rows against their gradient, and clears it. With the address of `touched` marks, only the marked ones move. */
  update(rate: number, first = 0, end = this.#rows, touched = 0): void {
    this.#arena.kernels.adam(
      this.values,
      this.gradient,
      this.#means,
      this.#squares,
      this.#width,
      first,
      end,
      touched,
      rate,
      MEAN_SHARE,
      SQUARE_SHARE,
    );
  }
}

/**
 * Calls `step` with batches of the rows, which are the same for the same rows, and with the factor for its rates.
 * A batch is `size` rows, or all if there are fewer.
 */
export async function descend(
  given: Uint32Array,
  size: number,
  steps: number,
  { signal, onProgress }: CallOptions,
  step: (batch: Uint32Array, pace: number) => void,
): Promise<void> {
  const rows = given.slice();
  const random = randomSequence();
  let [meanBias, squareBias] = [1, 1];
  for (let done = 0, next = 0; done < steps && rows.length > 2; done++, next += size) {
    // Every row has its turn before any has another.
    if (next + size > rows.length) next = 0;
    for (let i = next; i < next + size; i++) {
      const other = i + Math.floor(random() * (rows.length - i));
      const row = rows[other];
      rows[other] = rows[i];
      rows[i] = row;
    }
    meanBias *= 1 - MEAN_SHARE;
    squareBias *= 1 - SQUARE_SHARE;
    const unbiased = Math.sqrt(1 - squareBias) / (1 - meanBias);
    step(rows.subarray(next, next + size), (1 - done / steps) * unbiased);
    onProgress?.((done + 1) / steps);
    await yieldIfDue(signal);
  }
}
