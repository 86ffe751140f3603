import { distanceIn } from '../../search/metrics/distance.js';
import { transformRow } from '../../search/metrics/space.js';
import type { FeatureRows } from '../examples/encoding.js';
import type { Run } from '../run.js';
import { projectQueries, searchSpaceOf } from './search-space.js';

/** Gives the distance from a query to one example, as the search works it out. */
export async function distanceFinder(
  run: Run,
  queries: FeatureRows,
): Promise<(query: number, row: number) => number> {
  const where = await searchSpaceOf(run.model, run.options, run.call.signal);
  const projected = await projectQueries(where, queries, run);
  const { corpus, space } = where;
  const distance = distanceIn(space);
  const [a, b] = [new Float64Array(space.width), new Float64Array(space.width)];
  return (query, row) => {
    transformRow(space, projected, query, a, 0, true);
    transformRow(space, corpus, row, b, 0);
    return distance(a, 0, b);
  };
}
