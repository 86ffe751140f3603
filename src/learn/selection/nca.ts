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

/** A row that is farther than the nearest by this much has no chance worth counting. */
const REACH = 8;

/** Rows with less than one chance in this many are not all followed up: some stand in for the others. */
const PICKS = 64;

export interface Problem {
  /** Rows end to end, with all columns on one scale. */
  data: Float64Array;
  /** Per column, its feature. */
  featureOf: Uint32Array;
  /** Per row: its class or standardised label, and what it counts for. */
  targets: Float64Array;
  masses: Float64Array;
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
  readonly #chances: Float64Array;
  /** The columns whose weight is above 0. */
  #columns: number[] = [];

  constructor(problem: Problem, rows: Uint32Array) {
    const padded = paddedCount(rows.length);
    this.#problem = problem;
    this.#rows = rows;
    this.#points = new Float64Array(padded * problem.featureOf.length);
    this.#distances = new Float64Array(2 * padded);
    this.#chances = new Float64Array(padded);
  }

  /** The mean loss's slope along each weight. */
  async gradient(
    weights: Float64Array,
    queries: number,
    signal?: AbortSignal,
  ): Promise<Float64Array> {
    const { featureOf, masses } = this.#problem;
    this.#weigh(weights);
    const slopes = new Float64Array(this.#columns.length);
    const padded = this.#chances.length;
    let mass = 0;
    for (let query = 0; query < queries; query++) {
      if (query % 2 === 0) {
        squaredDistances(this.#points, slopes.length, padded, query, query + 1, this.#distances);
      }
      this.#addSlopes(query, this.#distances.subarray((query % 2) * padded), slopes);
      mass += masses[this.#rows[query]];
      if (query % 2 === 0) await yieldIfDue(signal);
    }
    const gradient = new Float64Array(weights.length);
    this.#columns.forEach(
      (column, j) =>
        (gradient[featureOf[column]] += slopes[j] / weights[featureOf[column]] / (mass || 1)),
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
  #addSlopes(query: number, distances: Float64Array, slopes: Float64Array): void {
    const { targets, masses, regression } = this.#problem;
    const [rows, points, chances] = [this.#rows, this.#points, this.#chances];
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
      chances[i] = beyond < REACH ? decay(beyond) * masses[rows[i]] : 0;
      total += chances[i];
      expected += chances[i] * (regression ? targets[rows[i]] : Number(targets[rows[i]] === own));
    }
    if (total === 0) return;
    expected /= total;
    const pull =
      (masses[rows[query]] / total) * (regression ? 2 * (own - expected) : 1 / (expected + FLOOR));
    const width = slopes.length;
    const least = total / PICKS;
    let owed = least / 2;
    for (let i = 0; i < rows.length; i++) {
      if (chances[i] < least) {
        owed += chances[i];
        if (owed < least) continue;
        owed -= least;
      }
      const given = regression ? targets[rows[i]] : Number(targets[rows[i]] === own);
      const factor = (pull * Math.max(least, chances[i]) * (given - expected)) / distances[i];
      for (let j = 0, at = i * width, from = query * width; j < width; j++) {
        const difference = points[at + j] - points[from + j];
        slopes[j] += factor * difference * difference;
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
