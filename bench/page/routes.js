/** Times single routes through the search, from the source, beside what `costs.ts` predicts. */
import { readRows } from '../../src/dataset/read-rows.ts';
import { Corpus } from '../../src/core/corpus.ts';
import { costOf } from '../../src/search/planner/costs.ts';
import { detectSimd } from '../../src/search/backends/simd/detect.ts';
import { Shard } from '../../src/search/index/shard.ts';
import { spaceFor } from '../../src/metrics/space.ts';
import { gaussianSet } from './generate.js';
import { load, medianTime, someQueries } from './measure.js';

/** In milliseconds: a build with one query, one more query, and a batch. */
export async function route({
  filter,
  shape,
  name,
  metric = 'euclidean',
  k = 5,
  simd = detectSimd(),
  queries,
}) {
  const set = name ? await load(name) : gaussianSet(...shape, queries);
  const { dimensions } = set;
  const corpus = new Corpus(
    await readRows({ data: set.rows, dimensions }, 0, {}),
    Uint32Array.from(set.labels),
  );
  const space = spaceFor(metric, 3, dimensions);
  const [one, many] = await Promise.all(
    [1, queries].map((count) => readRows(someQueries(set, count), 0, {})),
  );
  const search = (shard, batch) =>
    shard.search(
      {
        queries: batch,
        space,
        k,
        kind: 'nearest',
        countTies: true,
        room: Infinity,
        index: filter,
        simd,
      },
      new AbortController().signal,
    );
  let shard;
  const first = await medianTime(3, () => search((shard = new Shard(corpus)), one));
  const batch = await medianTime(3, () => search(shard, many));
  const single = await medianTime(5, () => search(shard, one));
  const { build, pass, query } = costOf(
    filter,
    { rows: corpus.size, dimensions, k, p: space.p, transformed: !!space.geometry },
    simd,
  );
  return {
    measured: [first, single, batch],
    predicted: [build + pass + query, pass + query, pass + queries * query].map((ns) => ns / 1e6),
  };
}
