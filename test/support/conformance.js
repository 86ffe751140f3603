/** One suite that holds every route through the search to the same answers. */
import fc from 'fast-check';
import { asClassifications } from '../../src/estimators/answers.ts';
import { Examples } from '../../src/model/examples.ts';
import { readRows } from '../../src/model/input.ts';
import { Model } from '../../src/model/model.ts';
import { DEFAULTS } from '../../src/model/options.ts';
import { distanceIn } from '../../src/search/metrics/distance.ts';
import { transformRow, transformQueries, spaceFor } from '../../src/search/metrics/space.ts';
import { Searcher } from '../../src/search/searcher.ts';
import { dataset, generator, KINDS, times } from './data.js';
import { expect } from './expect.js';
import * as oracle from './oracle.js';

const METRICS = [
  { metric: 'euclidean' },
  { metric: 'manhattan' },
  { metric: 'chebyshev' },
  { metric: 'cosine' },
  { metric: 'minkowski', p: 3 },
  { metric: 'minkowski', p: 1.5 },
  { metric: 'minkowski', p: 40 },
  { metric: 'minkowski', p: 1000 },
];

/** With these the oracle's plain arithmetic has the very same bits as the product's. */
const isBitExact = ({ metric, scale }) =>
  scale === 'none' && ['euclidean', 'manhattan', 'chebyshev'].includes(metric);

/** The product's float64 distance from each query to every row, with no filter in between. */
async function exhaustive(model, queries, { metric, p, scale }) {
  const space = spaceFor(metric, p, model.dimensions, await model.scaling(scale));
  const points = transformQueries(space, queries);
  const measure = distanceIn(space);
  const placed = Array.from(model.examples.rows(), (row) => {
    const point = new Float64Array(space.width);
    transformRow(space, model.examples.corpus, row, point, 0);
    return point;
  });
  return times(queries.count, (q) =>
    placed.map((point) => measure(points, q * space.width, point)),
  );
}

async function check(searcher, model, { rows, labels, queries, ids }, options) {
  const settings = { ...DEFAULTS, ...options };
  const matrix = await readRows(queries, 0, {});
  const { result, receive } = asClassifications(model.examples, settings, queries.length);
  await model.search(searcher, matrix, settings, receive, {});
  const exact = isBitExact(settings);
  const all = exact
    ? queries.map((query) => rows.map((row) => oracle.distance(query, row, settings)))
    : await exhaustive(model, matrix, settings);
  expect(result).to.have.length(queries.length);
  result.forEach((actual, q) => {
    const expected = oracle.vote(all[q], labels, options);
    expect(actual.neighbors.map(({ id, distance }) => [id, distance])).to.eql(
      expected.neighbors.map(({ id, distance }) => [ids?.[id] ?? id, distance]),
    );
    expect([actual.label, actual.tied]).to.eql([expected.label, expected.tied]);
    oracle.sortedClasses(labels).forEach((label, c) => {
      expect(actual.probabilities.find((entry) => entry.label === label).probability).to.be.closeTo(
        expected.probabilities[c],
        1e-12,
      );
    });
    if (exact || settings.scale !== 'none') return;
    // Where the bits differ, the oracle's own formula still has to find the same distances.
    const naive = oracle.vote(
      rows.map((row) => oracle.distance(queries[q], row, settings)),
      labels,
      options,
    ).neighbors;
    const noise = settings.metric === 'cosine' ? 1e-13 : 0;
    naive.forEach(({ distance }, i) =>
      expect(actual.neighbors[i].distance).to.be.closeTo(distance, distance * 1e-12 + noise),
    );
  });
}

/**
 * `route` is the filter, SIMD level and number of workers to force. `runs` is the number of random
 * cases per kind of data. `gpu` is passed on as the option.
 */
export function conformance(route, { runs, gpu }) {
  const backend = ['webgpu', 'kdtree'].includes(route.filter) ? route.filter : 'scan';
  const searcherFor = () => {
    let plans = 0;
    const searcher = new Searcher(() => {
      // Planning twice for one search means that the route failed and is being retried.
      if (++plans > 1) throw new Error('the route did not run');
      return { simd: 'plain', ...route, backend, reason: '' };
    });
    return {
      release: () => searcher.release(),
      search: (...args) => ((plans = 0), searcher.search(...args)),
    };
  };
  const modelOf = async ({ rows, labels }) =>
    new Model(await Examples.numbered(await readRows(rows, 0, {}), labels, 0));
  async function checkFresh(data, ...optionSets) {
    const searcher = searcherFor();
    const model = await modelOf(data);
    try {
      for (const options of optionSets) await check(searcher, model, data, { ...options, gpu });
    } finally {
      searcher.release();
    }
  }

  // Holds the workers or the device, which would otherwise start afresh for every case.
  const keeper = searcherFor();
  before(async () => {
    const data = dataset({ kind: 'grid', seed: 1, rows: 3, dimensions: 2, queries: 1 });
    await check(keeper, await modelOf(data), data, { gpu });
  });
  after(() => keeper.release());

  Object.keys(KINDS).forEach((kind, index) => {
    it(`matches the oracle on ${kind} data`, async () => {
      const shape = fc.record({
        seed: fc.nat(),
        rows: fc.constantFrom(1, 2, 31, 65, 130, 333, 700),
        dimensions: fc.constantFrom(1, 2, 3, 7, 16, 17, 45),
        queries: fc.constantFrom(1, 3, 9, 13),
      });
      const options = fc.record({
        k: fc.constantFrom(1, 2, 5, 40, Infinity),
        scale: fc.constantFrom('none', 'none', 'standard', 'minmax'),
        ties: fc.constantFrom('include', 'first'),
        weights: fc.constantFrom('uniform', 'distance'),
      });
      let run = index;
      const property = fc.asyncProperty(shape, options, (size, chosen) =>
        checkFresh(dataset({ kind, ...size }), {
          ...chosen,
          ...METRICS[run++ % METRICS.length],
          k: Math.min(chosen.k, size.rows),
        }),
      );
      await fc.assert(property, {
        seed: 20 + index,
        numRuns: runs,
        endOnFailure: true,
        unbiased: true,
        includeErrorInReport: true,
      });
    });
  });

  it('matches the oracle on wide rows that a projection can prune', async () => {
    const data = dataset({ kind: 'lowRank', seed: 5, rows: 2100, dimensions: 100, queries: 10 });
    data.rows[7] = data.rows[7].map((value) => value * 1e20);
    data.queries[0] = data.queries[0].map((value) => value * 50);
    await checkFresh(data, ...METRICS.slice(0, 5).map((metric) => ({ ...metric, k: 4 })));
  });

  // Each keeps the low rank, so that the sketch is used, and strains another part of its bound.
  const STRAINS = {
    'a large offset': (value) => 1.7e12 + value,
    'values near 1e30': (value) => 1e30 * value,
    'values near 1e-30': (value) => 1e-30 * value,
    'few distinct values': (value) => Math.round(value / 2),
    'nothing beyond the axes': (value, j, row) => row[j % 3] * (1 + (j % 7)),
  };
  for (const [strain, change] of route.filter === 'sketch' ? Object.entries(STRAINS) : []) {
    it(`matches the oracle on wide rows with ${strain}`, async () => {
      const data = dataset({ kind: 'lowRank', seed: 10, rows: 2100, dimensions: 97, queries: 12 });
      const [rows, queries] = [data.rows, data.queries].map((list) =>
        list.map((row) => row.map(change)),
      );
      await checkFresh({ ...data, rows, queries }, { k: 20 }, { k: 20, metric: 'manhattan' });
    });
  }

  it('answers more queries than fit one pass', async () => {
    await checkFresh(dataset({ kind: 'grid', seed: 6, rows: 70, dimensions: 4, queries: 2200 }), {
      k: 3,
    });
  });

  it('matches the oracle on batches that the workers pass on to each other', async () => {
    for (const kind of ['duplicates', 'nearTies', 'sorted']) {
      const data = dataset({ kind, seed: 12, rows: 150, dimensions: 5, queries: 70 });
      await checkFresh(data, ...METRICS.slice(0, 5).map((metric) => ({ ...metric, k: 4 })), {
        k: 100,
      });
    }
  });

  it('counts ties too many and too varied to hold for a batch', async () => {
    const data = dataset({ kind: 'gaussian', seed: 7, rows: 1500, dimensions: 1, queries: 600 });
    data.queries[1] = [1e11];
    await checkFresh(data, { k: 2, metric: 'manhattan' });
  });

  for (const options of [
    {},
    { scale: 'standard' },
    { scale: 'minmax', metric: 'manhattan' },
    { scale: 'standard', metric: 'cosine' },
  ]) {
    for (const [kind, rows] of [
      ['gaussian', 400],
      ['duplicates', 4200],
    ]) {
      it(`follows edits to ${kind} rows with ${JSON.stringify(options)}`, async () => {
        const data = dataset({ kind, seed: 8, rows, dimensions: 6, queries: 4 });
        const random = generator(9);
        const searcher = searcherFor();
        let model = await modelOf(data);
        data.ids = times(rows, (i) => i);
        for (let round = 0; round < 4; round++) {
          await check(searcher, model, data, { ...options, k: 3, gpu });
          const row = data.queries[round].map((value) => value + random.integer(2) / 100);
          data.ids.push(model.examples.nextId);
          data.rows.push(row);
          data.labels.push(round);
          await model.examples.append(await readRows(row, 0, {}), [round]);
          const [{ id: nearest }] = oracle.classify(
            data.rows,
            data.labels,
            data.queries[3 - round],
            {},
          ).neighbors;
          model = model.with(
            await model.examples.without(Uint32Array.of(model.examples.rowOf(data.ids[nearest]))),
          );
          for (const list of [data.ids, data.rows, data.labels]) list.splice(nearest, 1);
        }
        await check(searcher, model, data, { ...options, k: 3, gpu });
        searcher.release();
      });
    }
  }
}
