import { it } from 'node:test';
import { KnnClassifier, KnnRegressor, NearestNeighbors } from 'knn-classifier/core';
import { dataset, generator, times } from '../support/data.js';
import { expect, rejects } from '../support/expect.js';
import * as oracle from '../support/oracle.js';
import { shuffled } from '../support/synthetic.js';
import { fitted, reloaded } from '../support/tables.js';

for (const kind of ['grid', 'duplicates', 'gaussian']) {
  it(`multiplies each vote on ${kind} data, tied ones included`, async () => {
    const { rows, labels, queries } = dataset({
      kind,
      seed: 1,
      rows: 700,
      dimensions: 2,
      queries: 25,
    });
    const { uniform } = generator(2);
    const sampleWeights = times(rows.length, (i) => (i % 9 === 0 ? 2 : uniform()));
    for (const options of [
      { k: 5 },
      { k: 4, weights: 'distance', backend: 'kdtree' },
      { k: 3, ties: 'first', backend: 'scan' },
    ]) {
      const [classifier, regressor] = [new KnnClassifier(options), new KnnRegressor(options)];
      for (const knn of [classifier, regressor]) {
        await knn.fit(rows.slice(0, 600), labels.slice(0, 600), {
          sampleWeights: sampleWeights.slice(0, 600),
        });
        await knn.predict(queries);
        await knn.add(rows.slice(600), labels.slice(600), {
          sampleWeights: sampleWeights.slice(600),
        });
      }
      const [winners, probabilities, values] = [
        await classifier.predict(queries),
        await classifier.predictProba(queries),
        await regressor.predict(queries),
      ];
      queries.forEach((query, q) => {
        const distances = oracle.distances(rows, query, options);
        const expected = oracle.vote(distances, labels, { ...options, sampleWeights });
        expect(winners[q]).to.equal(expected.label);
        expected.probabilities.forEach((share, c) =>
          expect(probabilities[q][c]).to.be.closeTo(share, 1e-12),
        );
        expect(values[q]).to.be.closeTo(
          oracle.average(distances, labels, { ...options, sampleWeights }).value,
          1e-12,
        );
      });

      const order = shuffled(
        times(rows.length, (i) => i),
        3,
      );
      const other = new KnnClassifier(options);
      await other.fit(
        order.map((i) => rows[i]),
        order.map((i) => labels[i]),
        { sampleWeights: order.map((i) => sampleWeights[i]) },
      );
      if (!options.ties) expect(await other.predictProba(queries)).to.eql(probabilities);
    }
  });
}

it('comes from a column, which is then no feature, and is saved', async () => {
  const knn = new KnnClassifier({ k: 3, scale: 'none' });
  const report = await knn.fitTable('x;label;count\n1;a;1\n2;a;0,5\n3;b;4', {
    sampleWeights: 'count',
  });
  expect([report.label, report.features, report.details.ignored[0].code]).to.eql([
    'label',
    ['x'],
    'sampleWeights',
  ]);
  await knn.add([{ x: 50, count: 7 }], 'c');
  await knn.add({ x: 60 }, 'c');
  const loaded = await reloaded(knn);
  expect([...(await loaded.examples()).sampleWeights]).to.eql([1, 0.5, 4, 7, 1]);
  const { label, confidence, neighbors } = await loaded.classify([1]);
  expect([label, confidence, neighbors.map(({ weight }) => weight)]).to.eql([
    'b',
    4 / 5.5,
    [1, 0.5, 4],
  ]);
});

it('gives earlier examples a weight of 1, counts in an evaluation, and has no label where all weigh 0', async () => {
  const knn = new KnnClassifier({ k: 2 });
  await knn.fit([[0], [1]], ['a', 'a']);
  await knn.add([[2], [9], [10]], ['b', 'b', 'b'], { sampleWeights: Float32Array.of(3, 0, 0) });
  expect(await knn.predict([[1.4], [10]])).to.eql(['b', null]);
  expect((await knn.evaluate()).confusion).to.eql([
    [0, 2],
    [1, 2],
  ]);
});

it('refuses a weight that is no number of 0 or more, and changes nothing', async () => {
  const knn = await fitted('x,label\n1,a\n2,b');
  const codeOf = async (sampleWeights) =>
    (await rejects(knn.add([[1], [2]], ['a', 'b'], { sampleWeights }))).code;
  for (const weight of [-1, NaN, Infinity, '2', null]) {
    expect(await codeOf([1, weight])).to.equal('invalidSampleWeight');
  }
  expect([await codeOf([1]), await codeOf('w')]).to.eql([
    'wrongSampleWeightCount',
    'invalidOption',
  ]);
  await rejects(
    knn.fitTable('x,w,label\n1,2,a\n2,,b', { sampleWeights: 'w' }),
    'Line 3',
    '"w"',
    'sample weight',
  );
  await rejects(
    new NearestNeighbors().fit([[1]], { sampleWeights: [1] }),
    'no option "sampleWeights"',
  );
  expect(knn.size).to.equal(2);
});
