/** Radius, filter, `neighborsOf` and haversine on one route, against brute force. */
import { asNeighbors } from '../../src/model/answers.ts';
import { neighborsOf, within } from '../../src/model/neighborhoods.ts';
import { classifyAll, predict, predictLabels } from '../../src/model/prediction.ts';
import { withSearchOptions } from '../../src/model/search-options.ts';

import { dataset, generator, times } from './data.js';
import { expect } from './expect.js';
import * as oracle from './oracle.js';
import { remember } from './remember.js';
import { added, modelOf, removed, runOf } from './runs.js';

const pairsOf = ({ ids, distances }, start, end) =>
  times(end - start, (i) => [ids[start + i], distances[start + i]]);
const byOffsets = (found) =>
  times(found.offsets.length - 1, (q) => pairsOf(found, found.offsets[q], found.offsets[q + 1]));
const byK = (found, count) => times(count, (q) => pairsOf(found, q * found.k, (q + 1) * found.k));

/** [id, distance] for every row that passes, nearest first. */
const ranked = (rows, query, options, passes = () => true) =>
  rows
    .map((row, id) => [id, oracle.distance(query, row, options)])
    .filter(([id]) => passes(id))
    .sort((a, b) => a[1] - b[1] || a[0] - b[0]);

/** `searcherFor` gives a searcher that is held to the route, and `of` the `it` for some parts of the suite. */
export function searchConformance(searcherFor, gpu, of) {
  let searcher;
  beforeEach(() => void (searcher = searcherFor()));
  afterEach(() => searcher.release());
  const ask = async (model, options, own, work) =>
    work(await withSearchOptions(runOf(model, { ...options, gpu }, searcher), own));

  for (const [kind, rows, dimensions, metric] of [
    ['grid', 700, 3, 'euclidean'],
    ['grid', 300, 9, 'manhattan'],
    ['duplicates', 4200, 2, 'euclidean'],
    ['nearTies', 300, 4, 'chebyshev'],
    ['outlier', 300, 17, 'euclidean'],
    ['lowRank', 2100, 96, 'euclidean'],
  ]) {
    // Wide rows are slow to check, and add nothing to how batches are joined.
    const it = dimensions > 20 ? of('bounds') : of('bounds', 'batches');
    it(`finds all of the ${kind} rows within a ${metric} radius, those on it too`, async () => {
      const data = dataset({ kind, seed: 30, rows, dimensions, queries: 66 });
      const model = await modelOf(data);
      const all = remember(['ranked', kind, metric], () =>
        data.queries.map((query) => ranked(data.rows, query, { metric })),
      );
      for (const [radius, filter, count = 66] of [
        [0],
        [all[0][20][1]],
        [all[1][9][1], (id) => id % 3],
        [Infinity, undefined, 2],
      ]) {
        const found = await ask(model, { metric }, { filter }, (run) =>
          within(run, data.queries.slice(0, count), radius),
        );
        const expected = all
          .slice(0, count)
          .map((pairs) =>
            pairs.filter(([id, distance]) => distance <= radius && (filter?.(id) ?? true)),
          );
        expect(byOffsets(found).join(';'), `within ${radius}`).to.equal(expected.join(';'));
      }
    });
  }

  for (const [kind, dimensions] of [
    ['gaussian', 3],
    ['duplicates', 2],
    ['lowRank', 96],
  ]) {
    const it = dimensions > 20 ? of('models') : of('models', 'batches');
    it(`searches the ${kind} rows that pass a filter, and no others`, async () => {
      const data = dataset({ kind, seed: 31, rows: 4200, dimensions, queries: 9 });
      let model = await modelOf(data);
      const gone = new Set();
      const filters = [
        (id) => id % 2,
        (id) => id > 3000,
        (id) => id % 1000 === 7,
        (id) => id === 4200,
        () => false,
      ];
      for (const [i, filter] of filters.entries()) {
        const passes = (id) => filter(id) && !gone.has(id);
        const kept = [...data.rows.keys()].filter(passes);
        const k = Math.min(7, kept.length);
        const answers = await ask(model, { k: 1 }, { filter, k: 7 }, (run) =>
          classifyAll(run, data.queries),
        );
        const labels = await ask(model, { k: 7 }, { filter }, (run) =>
          predictLabels(run, data.queries),
        );
        data.queries.forEach((query, q) => {
          const { label, tied, neighbors } = answers[q];
          const expected =
            k > 0
              ? oracle.classify(
                  kept.map((id) => data.rows[id]),
                  kept.map((id) => data.labels[id]),
                  query,
                  { k },
                )
              : { label: null, tied: 0, neighbors: [] };
          expect([label, labels[q], tied, neighbors.map(({ id }) => id)], String(filter)).to.eql([
            expected.label,
            expected.label,
            expected.tied,
            expected.neighbors.map(({ id }) => kept[id]),
          ]);
        });
        // The next filter meets an index that has been edited.
        data.rows.push(data.queries[i]);
        data.labels.push(0);
        gone.add(answers[1].neighbors[0]?.id ?? 5);
        model = await added(model, data.queries[i], [0]);
        model = await removed(model, [...gone].at(-1));
      }
    });
  }

  const it = of('models');

  it('leaves an example out of its own neighbours, but not its copies', async () => {
    for (const kind of ['gaussian', 'duplicates', 'grid']) {
      const data = dataset({ kind, seed: 32, rows: 200, dimensions: 3, queries: 0 });
      const model = await modelOf(data);
      const ids = [199, 0, 57, 57, 120, 3, 8, 9, 10];
      for (const [filter, k] of [
        [undefined, 5],
        [(id) => id % 2, 5],
        [(id) => id < 3, 3],
      ]) {
        const found = await ask(model, { k: 5 }, { filter }, (run) => neighborsOf(run, ids));
        const none = times(k, () => [2 ** 32 - 1, Infinity]);
        const others = (own) => (id) => id !== own && (filter?.(id) ?? true);
        expect(byK(found, ids.length)).to.eql(
          ids.map((own) =>
            [...ranked(data.rows, data.rows[own], {}, others(own)), ...none].slice(0, k),
          ),
        );
      }
    }
  });

  it('gives the same labels where maxDistance limits the search', async () => {
    const data = dataset({ kind: 'bytes', seed: 33, rows: 600, dimensions: 2, queries: 70 });
    const model = await modelOf(data);
    for (const maxDistance of [0, 5, 13]) {
      const options = { k: 4, maxDistance };
      expect(await ask(model, options, {}, (run) => predictLabels(run, data.queries))).to.eql(
        data.queries.map((query) => oracle.classify(data.rows, data.labels, query, options).label),
      );
    }
  });

  it('measures great circles, over the poles and the date line too', async () => {
    const { uniform } = generator(34);
    const edges = [
      [90, 0],
      [90, 77],
      [-90, 12],
      [89.9, 180],
      [89.9, 0],
      [0, 180],
      [0, -180],
      [0.1, 179.95],
      [0, -179.9],
      [0, 0],
      [51.5, 359.9],
    ];
    const rows = [...edges, ...times(900, () => [180 * uniform() - 90, 360 * uniform() - 180])];
    const queries = [...edges, ...times(9, () => [180 * uniform() - 90, 360 * uniform() - 180])];
    const options = { metric: 'haversine', k: 6 };
    const model = await modelOf({ rows, labels: rows.map(() => 0) });
    const nearest = byK(
      await ask(model, options, {}, (run) => predict(run, queries, asNeighbors)),
      queries.length,
    );
    const near = byOffsets(await ask(model, options, {}, (run) => within(run, queries, 1500)));
    const everywhere = byOffsets(
      await ask(model, options, {}, (run) => within(run, queries, 20_016)),
    );
    queries.forEach((query, q) => {
      const all = everywhere[q];
      expect(all).to.have.length(rows.length);
      const errors = all.map(([id, distance]) =>
        Math.abs(distance - oracle.distance(query, rows[id], options)),
      );
      expect(Math.max(...errors)).to.be.below(1e-8);
      expect([nearest[q], near[q]]).to.eql([
        all.slice(0, 6),
        all.filter(([, distance]) => distance <= 1500),
      ]);
    });
    expect([nearest[1].slice(0, 2), nearest[6].slice(0, 2)]).to.eql([
      [
        [0, 0],
        [1, 0],
      ],
      [
        [5, 0],
        [6, 0],
      ],
    ]);
    const [id, radius] = nearest[12][5];
    expect(
      (await ask(model, options, {}, (run) => within(run, queries[12], radius))).ids.at(-1),
    ).to.equal(id);
  });
}
