/**
 * Neighbourhood components analysis. In a batch of points, each query picks a neighbour by a softmax over the
 * distances. The loss is lower the more often that pick has the right class, or the nearer its label is.
 */
import { roundUp } from '../../search/backends/wasm/arena.js';
import type { TrainingArena } from './kernels.js';

export interface Supervision {
  /** Per row: its class or standardised label, and the weight of its class. */
  targets: Float64Array;
  rowWeights: Float64Array;
  regression: boolean;
}

export interface BatchShape {
  /** The number of points, and how many of the first are queries. */
  size: number;
  queries: number;
  /** A multiple of 8. */
  width: number;
  /** How many of those columns only pad the points with zeros. Their slopes mean nothing. */
  spare?: number;
  /** Added to the right class's share before its logarithm, so that a mislabelled row cannot pull hard. */
  floor: number;
}

export class NcaLoss {
  /** The addresses of the batch's points, and of the summed loss's slope along each of their coordinates. */
  readonly points: number;
  readonly slopes: number;
  /** The rows of those two matrices, of which the last may be spare. */
  readonly height: number;
  readonly #arena: TrainingArena;
  readonly #labels: Supervision;
  readonly #shape: BatchShape;
  readonly #at: Record<'turned' | 'pairs' | 'softmax' | 'norms' | 'targets' | 'weights', number>;

  constructor(arena: TrainingArena, labels: Supervision, shape: BatchShape) {
    const [height, queries] = [roundUp(shape.size, 8), roundUp(shape.queries, 8)];
    const { points, slopes, ...at } = arena.allocateAll({
      points: 4 * height * shape.width,
      slopes: 4 * height * shape.width,
      turned: 4 * queries * shape.width,
      pairs: 4 * height * queries,
      softmax: 4 * height * queries,
      norms: 4 * height,
      targets: 4 * height,
      weights: 4 * height,
    });
    [this.points, this.slopes, this.height] = [points, slopes, height];
    [this.#arena, this.#labels, this.#shape, this.#at] = [arena, labels, { ...shape, queries }, at];
  }

  /** Fills in the slopes, for points that are the first of these rows. Gives the queries' total weight. */
  differentiate(rows: Uint32Array): number {
    const { points, slopes, height } = this;
    const { kernels } = this.#arena;
    const { size, queries, width, spare = 0, floor } = this.#shape;
    const { turned, pairs, softmax, norms, targets, weights } = this.#at;
    const [own, heavy] = [targets, weights].map((at) => this.#arena.f32(at, height));
    let total = 0;
    for (let i = 0; i < size; i++) {
      own[i] = this.#labels.targets[rows[i]];
      heavy[i] = this.#labels.rowWeights[rows[i]];
      if (i < queries) total += heavy[i];
    }
    kernels.squaredNorms(points, size, width, norms);
    // A spare row is far from all, and weighs nothing.
    this.#arena.f32(norms, height).fill(1e18, size);
    kernels.transpose(points, queries, width, turned);
    kernels.multiply(points, width, 1, turned, height, width - spare, queries, pairs, 0);
    const regression = Number(this.#labels.regression);
    kernels.pairSlopes(pairs, height, queries, norms, targets, weights, regression, floor, softmax);
    // Where every point is a query, one product serves both of a pair's roles.
    if (queries === height) kernels.symmetrize(pairs, height);
    kernels.multiply(pairs, queries, 1, points, height, queries, width, slopes, spare);
    kernels.pointSlopes(pairs, queries, 1, queries, points, height, width, slopes);
    if (queries === height) return total;
    kernels.multiply(pairs, 1, queries, points, queries, height, width, turned, spare);
    kernels.pointSlopes(pairs, 1, queries, height, points, queries, width, turned);
    kernels.add(turned, width, queries, width, slopes, width);
    return total;
  }
}
