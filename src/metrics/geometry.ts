/**
 * What sets a metric apart from a plain L_p norm. Indexes know only norms between points, so a geometry
 * says how rows become points, and how its distances relate to theirs. A new one is a file and a line here.
 */
import { cosine } from './cosine.js';
import type { Distance } from './distance.js';
import { haversine } from './haversine.js';

export interface Geometry {
  /** A row of `dimensions` numbers becomes a point with one more coordinate. This does that in place. */
  transform(values: Float64Array, at: number, dimensions: number, asQuery: boolean): void;
  /** Between two points. It must rise with their Euclidean distance. */
  distance: Distance;
  /** From one of its distances to the Euclidean one, and back. */
  toNorm(distance: number): number;
  fromNorm(norm: number): number;
}

export const GEOMETRIES = { cosine, haversine };

export type GeometryName = keyof typeof GEOMETRIES;
