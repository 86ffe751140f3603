/** The values of the option `metric`. Nothing outside this folder goes by a metric's name. */
import type { ErrorCode } from '../../base/error.js';
import { hamming, jaccard } from './bits.js';
import { cosine } from './cosine.js';
import type { Distance } from './distance.js';
import { haversine } from './haversine.js';

/** What a metric says about itself. */
export interface MetricDescriptor {
  /** The order of the L_p norm that indexes work in. Without it, the option `p` gives that. */
  order?: number;
  geometry?: Geometry;
  domain?: Domain;
  /** Set if it is the norm between rows that are whitened by the examples' covariance. */
  whitens?: true;
  /** Whether tuning tries it on a table, which may have category features. */
  worthTuning(hasCategories: boolean): boolean;
}

/** Indexes know only norms between points. For any other metric, this says how rows become points, and how the distances relate. */
export interface Geometry {
  /** Turns the row of `dimensions` numbers at `values[at]` into a point with one more coordinate. */
  mapToNorm(values: Float64Array, at: number, dimensions: number, asQuery: boolean): void;
  /** Between two points. */
  distance: Distance;
  /** From one of its distances to the Euclidean one, and back. Both rise. */
  toNorm(distance: number, dimensions: number): number;
  fromNorm(norm: number, dimensions: number): number;
  /** Where the two are not tied exactly: `toNorm` gives at least the Euclidean distance, and at most this multiple of it. */
  stretch?: number;
  /** For rows of bits, the square of what `toNorm` gives: the count of `differing` columns, or twice the `dice` distance. */
  bitNorm?: 'differing' | 'dice';
  /** The same from its square, where that takes only operations that IEEE 754 defines exactly. */
  fromSquaredNorm?(square: number): number;
  /** How far two rows are apart along each feature, where a point's coordinates are not the features. */
  differences?(a: ArrayLike<number>, b: ArrayLike<number>): Float64Array;
}

/** For a metric whose features have units of their own. They must be numbers, with no scaling or weights. */
export interface Domain {
  /** The number of features, if it is fixed. */
  dimensions?: number;
  /** The nearest value that it allows in a column. */
  nearest(value: number, column: number): number;
  /** The error for any other rows. */
  error: Extract<ErrorCode, 'notPlaces' | 'notBits'>;
  /** Set if it allows just 0 and 1. */
  bits?: true;
  /** Set if the features are a latitude and a longitude. */
  geographic?: true;
}

const DESCRIPTORS = {
  euclidean: { order: 2, worthTuning: () => true },
  manhattan: { order: 1, worthTuning: () => true },
  minkowski: { worthTuning: () => false },
  // One category that differs would decide the whole distance.
  chebyshev: { order: Infinity, worthTuning: (hasCategories) => !hasCategories },
  cosine,
  mahalanobis: { order: 2, whitens: true, worthTuning: () => false },
  haversine,
  hamming,
  jaccard,
} satisfies Record<string, MetricDescriptor>;

export type Metric = keyof typeof DESCRIPTORS;

export const METRICS: Record<Metric, MetricDescriptor> = DESCRIPTORS;

export const METRIC_ALIASES = {
  e: 'euclidean',
  l2: 'euclidean',
  m: 'manhattan',
  l1: 'manhattan',
} as const;

/** Whether the metric's features are a latitude and a longitude. */
export function isGeographic(metric: Metric): boolean {
  return !!METRICS[metric].domain?.geographic;
}

/** The nearest value that the metric takes in a column. */
export function nearestAllowed(metric: Metric, value: number, column: number): number {
  return METRICS[metric].domain?.nearest(value, column) ?? value;
}
