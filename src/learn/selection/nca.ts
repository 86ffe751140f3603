/**
 * Neighbourhood components analysis with one weight per feature. Each query picks a neighbour by a
 * softmax over the distances, and gradient descent makes the pick more often a right one.
 *
 * Only +, -, *, / and square roots are used, which IEEE 754 defines exactly, so every engine learns the same.
 */
import { randomSequence } from '../../core/sampling.js';
import type { CallOptions } from '../../core/call.js';
import { yieldIfDue } from '../../core/scheduling.js';
import { paddedCount, squaredDistances } from './pairwise.js';

/** A step compares this many queries with this many rows, or fewer beyond `FULL_WIDTH` columns. */
const QUERIES = 64;
const ROWS = 512;
const FULL_WIDTH = 200;

/** Adam's rate at first, and the shares by which its two averages take in a new slope. */
const RATE = 0.13;
const MEAN_SHARE = 0.2;
const SQUARE_SHARE = 0.01;

/** What a unit of weight costs. It takes a feature that does not help to 0. */
const penalty = (rows: number): number => 0.0002 + 0.15 / rows;

/** Added to the right class's share before its logarithm, so that a mislabelled row cannot pull hard. */
const FLOOR = 0.1;

/** A row that is farther than the nearest by this much has a negligible softmax. */
const REACH = 8;

/** Rows whose softmax is below 1 in this many are sampled systematically: each one that is taken stands for that share. */
const PICKS = 64;

export interface Problem {
  /** Rows end to end, with all columns on one scale. */
  data: Float64Array;
  /** Per column, its feature. */
  featureOf: Uint32Array;
  /** Per row: its class or standardised label, and the weight of its class. */
  targets: Float64Array;
  rowWeights: Float64Array;
  regression: boolean;
}

/** About e^-x, for x from 0 to `REACH`. */
function decay(x: number): number {
  let value = 1 - x / 64;
  for (let i = 0; i < 6; i++) value *= value;
  return value;
}

/** A draw of rows, weighted, of which the first are also queries. */
class Batch {
  readonly #problem: Problem;
  readonly #rows: Uint32Array;
  readonly #points: Float64Array;
  readonly #distances: Float64Array;
  readonly #softmax: Float64Array;
  /** The columns whose weight is above 0. */
  #columns: number[] = [];

  constructor(problem: Problem, rows: Uint32Array) {
    const padded = paddedCount(rows.length);
    this.#problem = problem;
    this.#rows = rows;
    this.#points = new Float64Array(padded * problem.featureOf.length);
    this.#distances = new Float64Array(2 * padded);
    this.#softmax = new Float64Array(padded);
  }

  /** The mean loss's slope along each weight. */
  async gradient(
    weights: Float64Array,
    queries: number,
    signal?: AbortSignal,
  ): Promise<Float64Array> {
    const { featureOf, rowWeights } = this.#problem;
    this.#weigh(weights);
    const byColumn = new Float64Array(this.#columns.length);
    const padded = this.#softmax.length;
    let total = 0;
    for (let query = 0; query < queries; query++) {
      if (query % 2 === 0) {
        squaredDistances(this.#points, byColumn.length, padded, query, query + 1, this.#distances);
      }
      this.#addGradient(query, this.#distances.subarray((query % 2) * padded), byColumn);
      total += rowWeights[this.#rows[query]];
      if (query % 2 === 0) await yieldIfDue(signal);
    }
    const gradient = new Float64Array(weights.length);
    this.#columns.forEach(
      (column, j) =>
        (gradient[featureOf[column]] += byColumn[j] / weights[featureOf[column]] / (total || 1)),
    );
    return gradient;
  }

  #weigh(weights: Float64Array): void {
    const { data, featureOf } = this.#problem;
    const columns = (this.#columns = [...featureOf.keys()].filter(
      (column) => weights[featureOf[column]] > 0,
    ));
    const factors = columns.map((column) => weights[featureOf[column]]);
    this.#rows.forEach((row, i) => {
      for (let j = 0; j < columns.length; j++) {
        this.#points[i * columns.length + j] =
          data[row * featureOf.length + columns[j]] * factors[j];
      }
    });
  }

  /** Adds the slope of one query's loss along the logarithm of each column's weight. */
  #addGradient(query: number, distances: Float64Array, gradient: Float64Array): void {
    const { targets, rowWeights, regression } = this.#problem;
    const [rows, points, softmax] = [this.#rows, this.#points, this.#softmax];
    const own = targets[rows[query]];
    let nearest = Infinity;
    for (let i = 0; i < rows.length; i++) {
      distances[i] = i === query ? Infinity : Math.sqrt(distances[i] > 1e-9 ? distances[i] : 1e-9);
      if (distances[i] < nearest) nearest = distances[i];
    }
    // What the pick is expected to give: a label, or 1 for the query's own class.
    let total = 0;
    let expected = 0;
    for (let i = 0; i < rows.length; i++) {
      const beyond = distances[i] - nearest;
      softmax[i] = beyond < REACH ? decay(beyond) * rowWeights[rows[i]] : 0;
      total += softmax[i];
      expected += softmax[i] * (regression ? targets[rows[i]] : Number(targets[rows[i]] === own));
    }
    if (total === 0) return;
    expected /= total;
    const outerGradient =
      (rowWeights[rows[query]] / total) *
      (regression ? 2 * (own - expected) : 1 / (expected + FLOOR));
    const width = gradient.length;
    const least = total / PICKS;
    let carried = least / 2;
    for (let i = 0; i < rows.length; i++) {
      if (softmax[i] < least) {
        carried += softmax[i];
        if (carried < least) continue;
        carried -= least;
      }
      const given = regression ? targets[rows[i]] : Number(targets[rows[i]] === own);
      const factor =
        (outerGradient * Math.max(least, softmax[i]) * (given - expected)) / distances[i];
      for (let j = 0, at = i * width, from = query * width; j < width; j++) {
        const difference = points[at + j] - points[from + j];
        gradient[j] += factor * difference * difference;
      }
    }
  }
}

/** Improves the weights on the given rows, by Adam at a falling rate. A weight that reaches 0 stays there. */
export async function learnWeights(
  problem: Problem,
  given: Uint32Array,
  start: Float64Array,
  steps: number,
  { signal, onProgress }: CallOptions,
): Promise<Float64Array> {
  const [rows, weights] = [given.slice(), start.slice()];
  const shrink = Math.min(1, Math.sqrt(FULL_WIDTH / problem.featureOf.length));
  const size = Math.min(rows.length, Math.max(QUERIES, Math.floor(ROWS * shrink)));
  const queries = Math.min(size, Math.ceil(QUERIES * shrink));
  const batch = new Batch(problem, rows.subarray(0, size));
  const random = randomSequence();
  const [means, squares] = [new Float64Array(weights.length), new Float64Array(weights.length)];
  let [meanBias, squareBias] = [1, 1];
  for (let step = 0; step < steps && size > 2; step++) {
    for (let i = 0; i < size; i++) {
      const other = i + Math.floor(random() * (rows.length - i));
      [rows[i], rows[other]] = [rows[other], rows[i]];
    }
    const gradient = await batch.gradient(weights, queries, signal);
    meanBias *= 1 - MEAN_SHARE;
    squareBias *= 1 - SQUARE_SHARE;
    weights.forEach((weight, f) => {
      if (weight === 0) return;
      const slope = gradient[f] + penalty(rows.length);
      means[f] += MEAN_SHARE * (slope - means[f]);
      squares[f] += SQUARE_SHARE * (slope * slope - squares[f]);
      const move = means[f] / (1 - meanBias) / (Math.sqrt(squares[f] / (1 - squareBias)) + 1e-8);
      // A large weight moves faster, so that a few features can come to outweigh many in few steps.
      weights[f] = Math.max(0, weight - RATE * (1 - step / steps) * move * (1 + weight / 2));
    });
    onProgress?.((step + 1) / steps);
  }
  return weights;
}
