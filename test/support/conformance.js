/** One suite that holds every route through the search to the same answers. */
import fc from 'fast-check';
import { selectModel } from '../../src/features/validation/fold.ts';
import { classifyAll, predictLabels } from '../../src/model/prediction.ts';
import { fitTable } from '../../src/features/table/fit.ts';
import { readRows } from '../../src/model/input/read-rows.ts';
import { spaceOf } from '../../src/model/scaling/space.ts';
import { buildQuantised } from '../../src/search/backends/simd/simd-scan.ts';
import { withSearchOptions } from '../../src/model/search-options.ts';
import { within } from '../../src/model/neighborhoods.ts';
import { distanceIn } from '../../src/search/metrics/distance.ts';
import { transformQueries, transformRow } from '../../src/search/metrics/space.ts';
import { Searcher } from '../../src/search/searcher.ts';
import { bitRows, dataset, generator, KINDS, times } from './data.js';
import { expect } from './expect.js';
import * as oracle from './oracle.js';
import { checksum, remember } from './remember.js';
import { added, modelOf, removed, runOf, settingsOf } from './runs.js';
import { searchConformance } from './search-conformance.js';

const METRICS = [
  { metric: 'euclidean' },
  { metric: 'manhattan' },
  { metric: 'chebyshev' },
  { metric: 'cosine' },
  { metric: 'minkowski', p: 3 },
  { metric: 'minkowski', p: 1.5 },
  { metric: 'minkowski', p: 40 },
  { metric: 'minkowski', p: 11.7 },
  { metric: 'minkowski', p: 1000 },
];

/** With these the oracle's plain arithmetic has the very same bits as the product's. */
const isBitExact = ({ metric, scale, featureWeights }) =>
  scale === 'none' &&
  !featureWeights &&
  ['euclidean', 'manhattan', 'chebyshev', 'hamming', 'jaccard'].includes(metric);

/** The product's float64 distance from each query to every row, with no index in between. */
async function exhaustive(model, queries, settings) {
  const space = await spaceOf(model, settings);
  const points = transformQueries(space, await readRows(queries, 0, {}));
  const measure = distanceIn(space);
  const rows = Array.from(await model.examples.cells.rows(), (row) => {
    const point = new Float64Array(space.width);
    transformRow(space, model.examples.cells, row, point, 0);
    return point;
  });
  return times(queries.length, (q) => rows.map((point) => measure(points, q * space.width, point)));
}

/** Where the bits differ, the oracle's own scaling and formula must give every one of those distances. */
function checkDistances(all, rows, queries, settings, learned) {
  const scale = oracle.scaler(rows, { ...settings, learned });
  const scaled = rows.map(scale);
  const noise = settings.metric === 'cosine' || settings.scale !== 'none' ? 1e-12 : 0;
  queries.forEach((query, q) => {
    const point = scale(query);
    const wrong = scaled.findIndex((row, i) => {
      const distance = oracle.distance(point, row, settings);
      return !(Math.abs(all[q][i] - distance) <= distance * 1e-12 + noise);
    });
    expect(wrong, `the distance from query ${q} to a row`).to.equal(-1);
  });
}

/** Whether the scan, given the choice, puts a sketch before these rows. */
async function usesSketch(model, options, simd) {
  const { cells: matrix } = model.examples;
  const space = await spaceOf(model, settingsOf(options));
  const { signal } = new AbortController();
  const source = { matrix, rows: await matrix.rows(), space, simd, signal };
  return !!(await buildQuantised(source, true)).projection;
}

/** The oracle's vote for each query. */
async function vote(model, { rows, labels, queries }, options) {
  const settings = settingsOf(options);
  const exact = isBitExact(settings);
  const all = exact
    ? queries.map((query) => rows.map((row) => oracle.distance(query, row, settings)))
    : await exhaustive(model, queries, settings);
  if (!exact) checkDistances(all, rows, queries, settings, model.selection?.learned);
  return all.map((distances) => oracle.vote(distances, labels, options));
}

async function check(searcher, fitted, data, options) {
  const { rows, labels, queries, ids } = data;
  const model = await selectModel(fitted, settingsOf(options), {});
  const result = await classifyAll(runOf(model, options, searcher), queries);
  const inputs = [checksum(rows), labels, checksum(queries), { ...options, gpu: undefined }];
  const votes = await remember(inputs, () => vote(model, data, options));
  const classes = oracle.sortedClasses(labels);
  expect(result).to.have.length(queries.length);
  result.forEach((actual, q) => {
    const expected = votes[q];
    expect(actual.neighbors.map(({ id, distance }) => [id, distance])).to.eql(
      expected.neighbors.map(({ id, distance }) => [ids?.[id] ?? id, distance]),
    );
    expect([actual.label, actual.tied]).to.eql([expected.label, expected.tied]);
    const shares = new Map(actual.probabilities.map((entry) => [entry.label, entry.probability]));
    const errors = classes.map((label, c) =>
      Math.abs(shares.get(label) - expected.probabilities[c]),
    );
    expect(Math.max(...errors)).to.be.below(1e-12);
  });
}

/**
 * Each test belongs to the part of the product that it strains, so that a route can leave out the parts
 * that it shares with another.
 *
 * - `bounds`: an index's arithmetic, which differs by kernel and by engine.
 * - `batches`: cutting a search into batches and shards and joining the answers, which differs by worker layout.
 * - `models`: scalings, weights, regression and edits, which reach every kernel of an index in the same way.
 *
 * Two smaller parts are for a route that differs little from one that runs those whole.
 *
 * - `some bounds`: each kind of data, which between them meet every metric.
 * - `some batches`: many queries, many ties and edits.
 */
const PARTS = ['bounds', 'batches', 'models', 'some bounds', 'some batches'];

/**
 * `route` is the index, SIMD level and number of workers to force. `runs` is the number of random
 * cases per kind of data, which take turns through `metrics`. `gpu` is passed on as the option.
 */
export function conformance(route, { runs, gpu, parts = PARTS, metrics = METRICS }) {
  expect(PARTS).to.include.members(parts);
  /** Like `it`, for a test of one of these parts. */
  const of = (...own) => (own.some((part) => parts.includes(part)) ? it : () => {});
  const [bounds, batches, models] = PARTS.map((part) => of(part));
  const [someBounds, someBatches] = [of('bounds', 'some bounds'), of('batches', 'some batches')];
  const backend = ['webgpu', 'kdtree'].includes(route.index) ? route.index : 'scan';
  const searcherFor = () => {
    let plans = 0;
    const searcher = new Searcher(() => {
      // Planning twice for one search means that the route failed and is being retried.
      if (++plans > 1) throw new Error('the route did not run');
      return { simd: 'plain', split: route.index !== 'kdtree', ...route, backend, reason: '' };
    });
    return {
      release: () => searcher.release(),
      search: (...args) => ((plans = 0), searcher.search(...args)),
      searchRadius: (...args) => ((plans = 0), searcher.searchRadius(...args)),
    };
  };

  async function checkFresh(data, ...optionSets) {
    const searcher = searcherFor();
    const model = await modelOf(data);
    try {
      for (const options of optionSets) await check(searcher, model, data, { ...options, gpu });
    } finally {
      searcher.release();
    }
  }

  async function checkSketched(data, ...optionSets) {
    await checkFresh(data, ...optionSets);
    for (const options of route.index === 'sketch' ? optionSets : []) {
      expect(
        await usesSketch(await modelOf(data), options, route.simd),
        JSON.stringify(options),
      ).to.equal(true);
    }
  }

  // Holds the workers or the device, which would otherwise start afresh for every case.
  const keeper = searcherFor();
  before(async () => {
    const data = bitRows(1, 3, 2, 1);
    await check(keeper, await modelOf(data), data, { gpu });
  });
  after(() => keeper.release());

  of('bounds', 'batches')(
    'matches the oracle on bits, under Hamming’s and Jaccard’s distances',
    async () => {
      for (const [seed, rows, dimensions, queries, k] of [
        [1, 1, 1, 3, 1],
        [2, 130, 5, 9, 7],
        [3, 700, 127, 70, 4],
        [4, 600, 128, 1, 40],
        [5, 300, 300, 9, 300],
      ]) {
        await checkFresh(
          bitRows(seed, rows, dimensions, queries),
          { k, metric: 'hamming' },
          { k, metric: 'jaccard', weights: 'distance' },
        );
      }
    },
  );

  of('bounds', 'batches')(
    'follows edits to bits, and finds those within a radius or a filter',
    async () => {
      for (const metric of ['hamming', 'jaccard']) {
        const data = bitRows(6, 600, 70, 9);
        const searcher = searcherFor();
        let model = await modelOf(data);
        await check(searcher, model, data, { metric, k: 3, gpu });
        model = await removed(await added(model, data.queries[4], [0]), 0);
        const edited = {
          ...data,
          rows: [...data.rows.slice(1), data.queries[4]],
          labels: [...data.labels.slice(1), 0],
          ids: times(600, (i) => i + 1),
        };
        await check(searcher, model, edited, { metric, k: 3, gpu });
        const all = edited.rows.map((row) => oracle.distance(data.queries[5], row, { metric }));
        const radius = all.toSorted((a, b) => a - b)[40];
        const run = await withSearchOptions(runOf(model, { metric, gpu }, searcher), {
          filter: (id) => id % 3,
        });
        expect([...(await within(run, data.queries[5], radius)).ids].sort((a, b) => a - b)).to.eql(
          edited.ids.filter((id, i) => id % 3 && all[i] <= radius),
        );
        searcher.release();
      }
    },
  );

  // That index takes no other rows.
  if (route.index === 'bits') {
    bounds('matches the oracle under any norm, for queries that are not bits too', async () => {
      const data = bitRows(7, 700, 90, 12);
      data.queries.slice(6).forEach((query, q) => (query[q] = [0.4, 0.6, -3, 2, 1e30, 0.5][q]));
      const finite = METRICS.filter(({ metric }) => !['cosine', 'chebyshev'].includes(metric));
      await checkFresh(data, ...finite.map((metric) => ({ ...metric, k: 5 })));
    });
    return;
  }

  describe('the search API', () => searchConformance(searcherFor, gpu, of));

  Object.keys(KINDS).forEach((kind, index) => {
    // A sketch needs many wide rows, and is otherwise the same as codes. Repeated columns let it prune.
    if (route.index === 'sketch') {
      someBounds(`matches the oracle through a sketch of ${kind} data`, async () => {
        const data = dataset({ kind, seed: 40 + index, rows: 2100, dimensions: 8, queries: 5 });
        const [rows, queries] = [data.rows, data.queries].map((list) =>
          list.map((row) => times(96, (j) => row[j % 8])),
        );
        const options = { k: 1 + index, ...METRICS[index % 2] };
        // Where most rows are tied, nothing prunes, and the scan rightly does without a sketch.
        const tied = ['duplicates', 'nearTies', 'sparse'].includes(kind);
        await (tied ? checkFresh : checkSketched)({ ...data, rows, queries }, options);
      });
      return;
    }
    someBounds(`matches the oracle on ${kind} data`, async () => {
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
          ...metrics[run++ % metrics.length],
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

  for (const kind of ['gaussian', 'grid', 'duplicates', 'mixedUnits', 'outlier']) {
    models(
      `matches the oracle on ${kind} data under ranks, learned weights and given ones`,
      async () => {
        const data = dataset({ kind, seed: 14, rows: 260, dimensions: 7, queries: 9 });
        data.labels = data.rows.map(([a, b]) => Number(a > 0) + Number(b > 0));
        const featureWeights = [3, 0, 0.25, 1, 1e3, 0, 1e-4];
        await checkFresh(
          data,
          ...METRICS.slice(0, 5).flatMap((metric) => [
            { ...metric, k: 4, scale: 'rank' },
            { ...metric, k: 4, featureWeights, classWeights: 'balanced' },
          ]),
          { k: 7, scale: 'standard', featureWeights, classWeights: { 0: 2.5, 1: 0.5 } },
          { k: 7, scale: 'learned' },
          { k: 2, scale: 'learned', metric: 'manhattan', featureWeights },
        );
      },
    );

    models(`averages the oracle's voters on ${kind} data`, async () => {
      const data = dataset({ kind, seed: 15, rows: 400, dimensions: 3, queries: 9 });
      const labels = times(400, generator(16).gaussian);
      const model = await modelOf({ ...data, labels });
      const searcher = searcherFor();
      for (const given of [{ k: 1 }, { k: 6, weights: 'distance' }, { k: 6, ties: 'first' }]) {
        const run = runOf(model, { ...given, task: 'regression', gpu }, searcher);
        const answers = await classifyAll(run, data.queries);
        data.queries.forEach((query, q) => {
          const { value, range } = oracle.average(
            oracle.distances(data.rows, query, {}),
            labels,
            given,
          );
          expect(answers[q].label).to.be.closeTo(value, 1e-12);
          expect(answers[q].range).to.eql(range);
        });
      }
      searcher.release();
    });
  }

  models('takes a missing or unknown category for a mismatch with every other', async () => {
    const { integer } = generator(19);
    const record = (shops) => ({ shop: shops[integer(shops.length)], amount: integer(40) / 8 });
    const rows = times(300, () => ({
      ...record(['Aldi', 'Shell', 'Lidl', '']),
      label: `c${integer(3)}`,
    }));
    const queries = times(12, () => record(['Aldi', 'Lidl', 'Vet', '']));
    const { model } = await fitTable(rows, { label: 'label' }, 'classification', {});
    const searcher = searcherFor();
    for (const metric of ['euclidean', 'manhattan', 'chebyshev']) {
      const answers = await classifyAll(runOf(model, { metric, k: 40, gpu }, searcher), queries);
      queries.forEach((query, q) => {
        const all = rows.map(({ shop, amount }) => {
          const mismatch = Number(!shop || shop !== query.shop);
          return oracle.distance([query.amount, mismatch, 0], [amount, 0, mismatch], { metric });
        });
        const expected = oracle.vote(
          all,
          rows.map(({ label }) => label),
          { k: 40 },
        );
        const { label, tied, neighbors } = answers[q];
        expect([label, tied]).to.eql([expected.label, expected.tied]);
        neighbors.forEach(({ id, distance }, i) => {
          expect(distance).to.be.closeTo(all[id], 1e-12);
          expect(distance).to.be.closeTo(expected.neighbors[i].distance, 1e-12);
        });
      });
    }
    searcher.release();
  });

  bounds('matches the oracle on wide rows that a projection can prune', async () => {
    const data = dataset({ kind: 'lowRank', seed: 5, rows: 2100, dimensions: 100, queries: 10 });
    data.rows[7] = data.rows[7].map((value) => value * 1e20);
    data.queries[0] = data.queries[0].map((value) => value * 50);
    await checkFresh(data, ...metrics.slice(0, 5).map((metric) => ({ ...metric, k: 4 })));
  });

  // Each keeps the low rank, so that the sketch is used, and strains another part of its bound.
  const STRAINS = {
    'a large offset': (value) => 1.7e12 + value,
    'values near 1e30': (value) => 1e30 * value,
    'values near 1e-30': (value) => 1e-30 * value,
    'few distinct values': (value) => Math.round(value / 2),
    'nothing beyond the axes': (value, j, row) => row[j % 3] * (1 + (j % 7)),
  };
  for (const [strain, change] of route.index === 'sketch' ? Object.entries(STRAINS) : []) {
    bounds(`matches the oracle on wide rows with ${strain}`, async () => {
      const data = dataset({ kind: 'lowRank', seed: 10, rows: 2100, dimensions: 97, queries: 12 });
      const [rows, queries] = [data.rows, data.queries].map((list) =>
        list.map((row) => row.map(change)),
      );
      await checkSketched({ ...data, rows, queries }, { k: 20 }, { k: 20, metric: 'manhattan' });
    });
  }

  batches('gives the same labels where bounds settle the vote, and where they do not', async () => {
    for (const [kind, rows] of [
      ['lowRank', 2100],
      ['gaussian', 300],
      ['grid', 300],
      ['nearTies', 90],
      ['outlier', 300],
    ]) {
      const data = dataset({ kind, seed: 17, rows, dimensions: 96, queries: 70 });
      // Most neighbours share a class, but every fourth row is of any.
      const labels = data.rows.map((row, i) => (i % 4 ? Number(row[0] > 0) : data.labels[i]));
      const model = await modelOf({ ...data, labels });
      const searcher = searcherFor();
      for (const [i, metric] of METRICS.slice(0, 4).entries()) {
        const given = { ...metric, k: [4, 1, 7, 2][i], ties: i % 2 ? 'first' : 'include' };
        const options = settingsOf({ ...given, gpu });
        const expected = await remember(['labels', kind, given], async () =>
          (await exhaustive(model, data.queries, options)).map(
            (all) => oracle.vote(all, labels, given).label,
          ),
        );
        expect(
          await predictLabels(runOf(model, options, searcher), data.queries),
          `${kind} ${metric.metric}`,
        ).to.eql(expected);
      }
      searcher.release();
    }
  });

  if (route.index === 'sketch') {
    bounds(
      'skips tiles of clustered rows, and finds rows that are added far from all',
      async () => {
        const data = dataset({
          kind: 'lowRank',
          seed: 18,
          rows: 4400,
          dimensions: 96,
          queries: 70,
        });
        data.rows = data.rows.map((row, i) =>
          row.map((value, j) => value + (j % 7 === i % 7 ? 9 : 0)),
        );
        data.queries = data.queries.map((row, q) =>
          row.map((value, j) => value / 9 + data.rows[61 * q][j]),
        );
        const searcher = searcherFor();
        let model = await modelOf(data);
        expect(await usesSketch(model, {}, route.simd)).to.equal(true);
        await check(searcher, model, data, { k: 300 });
        const far = times(300, (i) => data.rows[i].map((value) => 40 - value));
        model = await added(
          model,
          far,
          far.map(() => 0),
        );
        data.rows.push(...far);
        data.labels.push(...far.map(() => 0));
        await check(
          searcher,
          model,
          { ...data, queries: [...data.queries, ...far.slice(-9)] },
          { k: 9 },
        );
        searcher.release();
      },
    );
  }

  someBatches('answers more queries than fit one pass', async () => {
    await checkFresh(dataset({ kind: 'grid', seed: 6, rows: 70, dimensions: 4, queries: 2200 }), {
      k: 3,
    });
  });

  batches('matches the oracle on batches that the workers pass on to each other', async () => {
    for (const kind of ['duplicates', 'nearTies', 'sorted']) {
      const data = dataset({ kind, seed: 12, rows: 150, dimensions: 5, queries: 70 });
      await checkFresh(data, ...METRICS.slice(0, 5).map((metric) => ({ ...metric, k: 4 })), {
        k: 100,
      });
    }
  });

  someBatches('counts ties at many different distances', async () => {
    const data = dataset({ kind: 'gaussian', seed: 7, rows: 1500, dimensions: 1, queries: 600 });
    data.queries[1] = [1e11];
    await checkFresh(data, { k: 2, metric: 'manhattan' });
  });

  batches('counts ties of more classes than one batch has room for', async () => {
    // Every query has all 1,400 classes tied, some as a set of duplicates and some row by row.
    const rows = times(2800, (i) => [i % 2, i < 2000 ? 0 : i * 1e-20]);
    const labels = times(2800, (i) => i >> 1);
    const queries = times(420, (i) => [i % 3, 1 + (i < 400 ? i : 0) / 1024]);
    const searcher = searcherFor();
    const run = runOf(
      await modelOf({ rows, labels }),
      { k: 3, weights: 'distance', gpu },
      searcher,
    );
    const answers = await classifyAll(run, queries);
    searcher.release();
    expect(answers.map(({ label, tied, neighbors }) => [label, tied, neighbors[2].id])).to.eql(
      times(420, (i) => [0, 1397, i % 3 ? 5 : 4]),
    );
    for (const { confidence } of answers) expect(confidence).to.be.closeTo(1 / 1400, 1e-15);
  });

  models('keeps exact ties while an outlier stays and small edits move the scaling', async () => {
    for (const [size, scale] of [
      [1e9, 'minmax'],
      [1e12, 'standard'],
      [1e15, 'minmax'],
      [1e17, 'standard'],
    ]) {
      const data = dataset({ kind: 'bytes', seed: 13, rows: 600, dimensions: 2, queries: 9 });
      data.rows[0] = [-size, -size];
      const searcher = searcherFor();
      let model = await modelOf(data);
      for (const stretch of [1.01, 1.03, 1.05]) {
        await check(searcher, model, data, { scale, k: 3, gpu });
        const row = scale === 'minmax' ? [-size * stretch, -size] : [size * (stretch - 1), 7];
        data.rows.push(row);
        data.labels.push(0);
        model = await added(model, row, [0]);
      }
      searcher.release();
    }
  });

  for (const options of [
    {},
    { scale: 'standard' },
    { scale: 'minmax', metric: 'manhattan' },
    { scale: 'standard', metric: 'cosine' },
    { scale: 'rank' },
    { scale: 'standard', featureWeights: [9, 1, 0, 0.1, 1, 1] },
  ]) {
    for (const [kind, rows] of [
      ['gaussian', 400],
      ['duplicates', 4200],
    ]) {
      // Edits must also reach the workers' copies of the rows.
      const declare =
        options.metric === 'manhattan' ? of('models', 'batches', 'some batches') : models;
      declare(`follows edits to ${kind} rows with ${JSON.stringify(options)}`, async () => {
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
          model = await added(model, row, [round]);
          const [{ id: nearest }] = oracle.classify(
            data.rows,
            data.labels,
            data.queries[3 - round],
            {},
          ).neighbors;
          model = await removed(model, data.ids[nearest]);
          for (const list of [data.ids, data.rows, data.labels]) list.splice(nearest, 1);
        }
        await check(searcher, model, data, { ...options, k: 3, gpu });
        searcher.release();
      });
    }
  }
}
