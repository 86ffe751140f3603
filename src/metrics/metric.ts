/** What a metric says about itself. Nothing outside this folder goes by a metric's name. */
import type { ErrorCode } from '../core/error.js';
import type { Distance } from './distance.js';

export interface MetricDescriptor {
  /** The order of the L_p norm that indexes work in. Without it, the option `p` gives that. */
  order?: number;
  geometry?: Geometry;
  domain?: Domain;
  /** Whether tuning tries it on a table, which may have category features. */
  worthTuning(hasCategories: boolean): boolean;
}

/** Indexes know only norms between points. For any other metric, this says how rows become points, and how the distances relate. */
export interface Geometry {
  /** Turns the row of `dimensions` numbers at `values[at]` into a point with one more coordinate. */
  embed(values: Float64Array, at: number, dimensions: number, asQuery: boolean): void;
  /** Between two points. It must rise with their Euclidean distance. */
  distance: Distance;
  /** From one of its distances to the Euclidean one, and back. */
  toNorm(distance: number): number;
  fromNorm(norm: number): number;
  /** The same from its square, where that takes only operations that IEEE 754 defines exactly. */
  fromSquaredNorm?(square: number): number;
  /** How far two rows are apart along each feature, where a point's coordinates are not the features. */
  differences?(a: ArrayLike<number>, b: ArrayLike<number>): Float64Array;
}

/** For a metric whose features have units of their own. They must be numbers, with no scaling or weights. */
export interface Domain {
  /** Per feature, the greatest size of a value. */
  limits: readonly number[];
  /** The error for any other rows. */
  error: Extract<ErrorCode, 'notPlaces'>;
  /** Set if the features are a latitude and a longitude. */
  geographic?: true;
}
