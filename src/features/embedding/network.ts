/** The embedding's layers, on a batch of bags in a training arena. */
import { lazy } from '../../base/lazy.js';
import { IMPORTS, roundUp, WasmArena } from '../../search/backends/wasm/arena.js';
import { openTrainingArena, type TrainingArena } from '../training/kernels.js';
import { HIDDEN } from './embedding.js';

const loadPlain = lazy(() => import('virtual:kernels/plain-training'));

export interface Layers {
  width: number;
  /** The addresses of the tokens' vectors and of the matrix. */
  table: number;
  head: number;
}

/** The addresses of some bags. */
export interface Bags {
  starts: number;
  entries: number;
}

export class Network {
  readonly #arena: TrainingArena;
  readonly #layers: Layers;
  readonly #at: Record<'sums' | 'active' | 'factors' | 'turned', number>;

  /** For batches of up to `size` bags. */
  constructor(arena: TrainingArena, layers: Layers, size: number) {
    const bytes = 4 * roundUp(size, 8) * HIDDEN;
    this.#arena = arena;
    this.#layers = layers;
    this.#at = arena.allocateAll({
      sums: bytes,
      active: bytes,
      factors: 4 * size,
      turned: 4 * HIDDEN * layers.width,
    });
  }

  /** Writes the bags' points, of the length `radius`. There must be room for a multiple of 4. */
  forward({ starts, entries }: Bags, count: number, radius: number, points: number): void {
    const { kernels } = this.#arena;
    const { width, table, head } = this.#layers;
    const { sums, active, factors } = this.#at;
    kernels.sumBags(starts, entries, count, table, HIDDEN, sums);
    kernels.rectify(sums, count * HIDDEN, active);
    kernels.multiply(active, HIDDEN, 1, head, roundUp(count, 4), HIDDEN, width, points, 0);
    kernels.add(sums, HIDDEN, count, width, points, width);
    kernels.normalize(points, count, width, radius, factors);
  }

  /** Backpropagation, after `forward`. It uses up `slopes`, and marks in `touched` the tokens that get a gradient. */
  backward(
    { starts, entries }: Bags,
    count: number,
    radius: number,
    { points, slopes }: { points: number; slopes: number },
    gradient: { table: number; head: number; touched: number },
  ): void {
    const { kernels } = this.#arena;
    const { width, head } = this.#layers;
    const { sums, active, factors, turned } = this.#at;
    kernels.throughNorm(points, count, width, radius, factors, slopes);
    kernels.multiply(active, 1, HIDDEN, slopes, HIDDEN, count, width, gradient.head, 0);
    kernels.transpose(head, HIDDEN, width, turned);
    kernels.multiply(slopes, width, 1, turned, roundUp(count, 4), width, HIDDEN, sums, 0);
    kernels.passActive(active, count * HIDDEN, sums);
    kernels.add(slopes, width, count, width, sums, HIDDEN);
    kernels.spreadOverBags(starts, entries, count, sums, HIDDEN, gradient.table, gradient.touched);
  }
}

export function openNetworkArena(): Promise<TrainingArena> {
  return openTrainingArena(
    Infinity,
    async () => new WasmArena((await loadPlain()).default(IMPORTS)),
  );
}
