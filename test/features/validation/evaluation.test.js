import { it } from 'node:test';
import { KnnClassifier } from 'knn-classifier/core';
import { dataset, times } from '../../support/data.js';
import { expect, rejects } from '../../support/expect.js';
import * as oracle from '../../support/oracle.js';

async function fitted({ rows, labels }, options) {
  const knn = new KnnClassifier(options);
  await knn.fit(rows, labels);
  return knn;
}

/** `foldOf` gives each row's fold. */
function naiveConfusion({ rows, labels }, options, foldOf) {
  const confusion = times(3, () => [0, 0, 0]);
  rows.forEach((row, i) => {
    const others = (list) => list.filter((_, j) => foldOf[j] !== foldOf[i]);
    confusion[labels[i]][oracle.classify(others(rows), others(labels), row, options).label]++;
  });
  return confusion;
}

for (const kind of ['grid', 'duplicates', 'gaussian']) {
  it(`leaves each row out on ${kind} data, with any copies that are not by chance`, async () => {
    for (const options of [
      { k: 1 },
      { k: 3, ties: 'first' },
      { k: 4, weights: 'distance' },
      { k: 30 },
    ]) {
      const data = dataset({ kind, seed: 1, rows: 90, dimensions: 2, queries: 0 });
      const knn = await fitted(data, options);
      await knn.remove([0]);
      const rest = { rows: data.rows.slice(1), labels: data.labels.slice(1) };
      const units = rest.rows.map((row, i) => (kind === 'duplicates' ? String(row) : i));
      expect((await knn.evaluate()).confusion).to.eql(naiveConfusion(rest, options, units));
    }
  });

  it(`tunes to the accuracies that evaluate gives on ${kind} data`, async () => {
    const knn = await fitted(dataset({ kind, seed: 2, rows: 70, dimensions: 2, queries: 0 }));
    const { best, results } = await knn.tune({
      k: [9, 1, 2, 5],
      metric: ['l1', 'cosine'],
      weights: ['uniform', 'distance'],
    });
    expect([results.length, best.accuracy, knn.options.k]).to.eql([
      16,
      Math.max(...results.map(({ accuracy }) => accuracy)),
      1,
    ]);
    for (const { options, accuracy } of results) {
      knn.configure(options);
      expect((await knn.evaluate()).accuracy, JSON.stringify(options)).to.equal(accuracy);
    }
  });
}

it('deals classes to folds in turn, and scales each fold on its own rows', async () => {
  const data = dataset({ kind: 'outlier', seed: 3, rows: 60, dimensions: 3, queries: 0 });
  data.rows[3] = [40, 0, 0];
  const order = times(60, (i) => i).sort((a, b) => data.labels[a] - data.labels[b] || a - b);
  const options = { k: 3, scale: 'minmax' };
  const { confusion } = await (await fitted(data, options)).evaluate({ folds: 4 });
  expect(confusion).to.eql(
    naiveConfusion(
      data,
      options,
      times(60, (i) => order.indexOf(i) % 4),
    ),
  );
});

it('counts a row with no voter as wrong', async () => {
  const knn = await fitted({ rows: [[0], [1], [50]], labels: ['a', 'a', 'a'] }, { maxDistance: 2 });
  expect(await knn.evaluate()).to.deep.include({
    accuracy: 2 / 3,
    confusion: [[2]],
    unanswered: 1,
  });
});

it('finds the scaling that the data needs with no arguments', async () => {
  const { rows } = dataset({ kind: 'gaussian', seed: 4, rows: 80, dimensions: 2, queries: 0 });
  const { best } = await (
    await fitted({
      rows: rows.map(([x, y]) => [x, 1e6 * y]),
      labels: rows.map(([x]) => Number(x > 0)),
    })
  ).tune();
  expect(best.accuracy).to.be.above(0.9);
});

it('refuses settings that leave too few examples', async () => {
  const knn = await fitted({ rows: [[0], [1], [2]], labels: [0, 1, 1] }, { k: 3 });
  await rejects(knn.evaluate(), 'k is 3', '2 examples');
  await rejects(knn.evaluate({ folds: 4 }), 'folds is 4');
  await rejects(knn.tune({ k: [] }), 'option k');
  await rejects(knn.tune({ metric: ['nearest'] }), 'metric is "nearest"');
});
