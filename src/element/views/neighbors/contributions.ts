/** Finds what an answer's neighbours have, and which features make up their distances. */
import { lazy } from '../../../base/lazy.js';
import { yieldIfDue } from '../../../base/scheduling.js';
import type { Neighbor } from '../../../model/answers.js';
import type { FeatureRows } from '../../../model/examples/encoding.js';
import type { Encoding } from '../../../model/examples/schema.js';
import { featureRowsAt } from '../../../model/examples/training-set.js';
import { classify } from '../../../model/prediction.js';
import type { Run } from '../../../model/run.js';
import {
  loadProjections,
  type SearchSpace,
  searchSpaceOf,
} from '../../../model/scaling/search-space.js';
import { distanceShares } from '../../../search/metrics/shares.js';
import type { Answer, Scene } from '../../live-query.js';
import { knownValuesOf, type RowValues } from '../example.js';

export const SHOWN_NEIGHBORS = 100;

/** With more than `ALL_FEATURES` features, only the `SOME_FEATURES` that contribute most get a column. */
const ALL_FEATURES = 12;
const SOME_FEATURES = 8;

const loadMarker = lazy(() => import('./shared-words.js'));

export interface NeighborContribution {
  neighbor: Neighbor;
  /** Whether it comes after the k-th, and votes as it is just as near. */
  tied: boolean;
  values: RowValues;
  /** Per feature, its part of the distance. They add up to 1, or are all 0. */
  shares: Float64Array;
  /** The positions of the two largest. */
  topFeatures: number[];
}

export interface DistanceBreakdown {
  answer: Answer;
  scene: Scene;
  contributions: NeighborContribution[];
  /** The positions of the features to show. */
  columns: number[];
  /** Per text of the query, what marks its words in a neighbour's. */
  markers?: ((text: string) => unknown)[];
}

/** The positions of the `count` largest values, largest first. */
function largest(values: Float64Array, count: number): number[] {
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
  scene: Scene,
): Promise<DistanceBreakdown> {
  const { model, options, call } = run;
  const { row, searched, result, passing } = answer;
  const { length: k } = result.neighbors;
  const wanted = Math.min(SHOWN_NEIGHBORS, k + result.tied);
  const { neighbors } =
    wanted > k
      ? (await classify({ ...run, passing, options: { ...options, k: wanted } }, row)).result
      : result;
  const [{ examples }, { features }] = [model, scene];
  const where = await searchSpaceOf(model, options, call.signal);
  const contributions: NeighborContribution[] = [];
  const totals = new Float64Array(features.length);
  for (const [i, neighbor] of neighbors.slice(0, wanted).entries()) {
    await yieldIfDue(call.signal);
    const example = await featureRowsAt(examples, [examples.rowOf(neighbor.id)], call.signal);
    const shares = await featureShares(where, examples.encoding, searched, example, call.signal);
    shares.forEach((share, f) => (totals[f] += share));
    contributions.push({
      neighbor,
      tied: i >= k,
      values: knownValuesOf(run, neighbor.id),
      shares,
      topFeatures: largest(shares, 2).filter((f) => shares[f] >= 0.005),
    });
  }
  // A text is always shown.
  features.forEach(({ kind }, f) => kind === 'freeText' && (totals[f] = Infinity));
  const columns =
    features.length > ALL_FEATURES ? largest(totals, SOME_FEATURES) : [...features.keys()];
  const marker = row.texts && (await loadMarker(call.signal)).sharedWordMarker;
  const markers = row.texts?.[0].map((text) => marker!(text));
  return { answer, scene, contributions, columns, markers };
}

/** Each feature's share of the distance between a query and an example, which are one row each. */
async function featureShares(
  { space, projection }: SearchSpace,
  encoding: Encoding,
  query: FeatureRows,
  example: FeatureRows,
  signal?: AbortSignal,
): Promise<Float64Array> {
  return projection
    ? (await loadProjections()).projectedShares(
        projection,
        space.p,
        encoding,
        query,
        example,
        signal,
      )
    : distanceShares(space, encoding.featureOf, query.data, example.data);
}
