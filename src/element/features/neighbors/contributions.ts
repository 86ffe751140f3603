/** Finds what an answer's neighbours have, and which features make up their distances. */
import type { Neighbor } from '../../../learn/answers.js';
import { classify } from '../../../learn/prediction.js';
import type { Run } from '../../../learn/run.js';
import type { Feature } from '../../../learn/inspection.js';
import { scalingOf } from '../../../learn/space.js';
import { spaceFor, type Space } from '../../../metrics/space.js';
import { yieldIfDue } from '../../../core/scheduling.js';
import type { Answer } from '../../live-query.js';
import { knownValuesOf, pointOf, valuesOf } from '../../views/example.js';

export const SHOWN_NEIGHBORS = 100;

/** With more than `ALL_FEATURES` features, only the `SOME_FEATURES` that contribute most get a column. */
const ALL_FEATURES = 12;
const SOME_FEATURES = 8;

export interface NeighborContribution {
  neighbor: Neighbor;
  /** Whether it comes after the k-th, and votes as it is just as near. */
  tied: boolean;
  values: ArrayLike<number>;
  /** Per feature, its part of the distance. They add up to 1, or are all 0. */
  shares: Float32Array;
  /** The positions of the two largest. */
  topFeatures: number[];
}

export interface DistanceBreakdown {
  answer: Answer;
  features: Feature[];
  contributions: NeighborContribution[];
  /** The positions of the features to show. */
  columns: number[];
}

/** The absolute difference in each coordinate. Under haversine they are north-south and east-west. */
function differencesBetween(
  space: Space,
  a: ArrayLike<number>,
  b: ArrayLike<number>,
): Float64Array {
  if (space.geometry === 'haversine') {
    const east = Math.abs(a[1] - b[1]) % 360;
    return Float64Array.of(
      Math.abs(a[0] - b[0]),
      Math.min(east, 360 - east) * Math.cos(((a[0] + b[0]) * Math.PI) / 360),
    );
  }
  const other = pointOf(space, b);
  return pointOf(space, a).map((value, j) => Math.abs(value - other[j]));
}

/** A feature's terms as a share of the sum of all, before the root is taken. */
function sharesOf(differences: Float64Array, features: Feature[], p: number): Float32Array {
  const largest = differences.reduce((a, b) => Math.max(a, b));
  const shares = Float32Array.from(features, (feature) => {
    const end = feature.column + (feature.kind === 'text' ? feature.categories.length : 1);
    let sum = 0;
    for (let j = feature.column; j < end; j++) {
      sum += differences[j] === largest ? Math.sign(largest) : (differences[j] / largest) ** p;
    }
    return sum;
  });
  const total = shares.reduce((a, b) => a + b);
  return shares.map((share) => share / total || 0);
}

/** The positions of the `count` largest values, largest first. */
function largest(values: Float32Array, count: number): number[] {
  const best: number[] = [];
  values.forEach((value, i) => {
    const at = best.findLastIndex((other) => values[other] >= value) + 1;
    if (at < count) best.splice(at, 0, i);
    best.length = Math.min(best.length, count);
  });
  return best;
}

export async function breakDownDistances(
  run: Run,
  answer: Answer,
  features: Feature[],
): Promise<DistanceBreakdown> {
  const { model, options, call } = run;
  const { row, result, passing } = answer;
  const { length: k } = result.neighbors;
  const wanted = Math.min(SHOWN_NEIGHBORS, k + result.tied);
  const { neighbors } =
    wanted > k
      ? (await classify({ ...run, passing, options: { ...options, k: wanted } }, row)).result
      : result;
  const scaling = await scalingOf(model, options, call.signal);
  const space = spaceFor(options.metric, options.p, row.length, scaling);
  const contributions: NeighborContribution[] = [];
  const totals = new Float32Array(features.length);
  for (const [i, neighbor] of neighbors.slice(0, wanted).entries()) {
    await yieldIfDue(call.signal);
    const values = valuesOf(run, neighbor.id);
    const shares = sharesOf(differencesBetween(space, row, values), features, space.p);
    shares.forEach((share, f) => (totals[f] += share));
    contributions.push({
      neighbor,
      tied: i >= k,
      values: knownValuesOf(run, neighbor.id),
      shares,
      topFeatures: largest(shares, 2).filter((f) => shares[f] >= 0.005),
    });
  }
  const columns =
    features.length > ALL_FEATURES ? largest(totals, SOME_FEATURES) : [...features.keys()];
  return { answer, features, contributions, columns };
}
