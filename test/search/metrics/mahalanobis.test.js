import { it } from 'node:test';
import { KnnClassifier, NearestNeighbors } from 'knn-classifier/core';
import { generator, times } from '../../support/data.js';
import { expect, rejects } from '../../support/expect.js';
import { interactingTable, shuffled } from '../../support/synthetic.js';
import { fitted, recordsOf, reloaded } from '../../support/tables.js';

const IRIS = (await recordsOf('iris')).map((record) =>
  Object.values(record).slice(0, 4).map(Number),
);

async function nearest(rows, query, options) {
  const search = new NearestNeighbors({ k: 3, metric: 'mahalanobis', ...options });
  await search.fit(rows);
  const { ids, distances } = await search.neighbors(query);
  return { ids: [...ids], distances: [...distances] };
}

it('gives SciPy’s distances on Iris, in any units and any order of rows', async () => {
  const query = [6, 3, 4, 1];
  const found = await nearest(IRIS, query);
  const [ids, distances] = [
    [133, 63, 67],
    [0.7416151652045947, 0.7670400557062732, 0.7786677939917886],
  ];
  expect(found.ids).to.eql(ids);
  const inOtherUnits = (row) => row.with(0, 1e9 * row[0]).with(1, 1e-9 * row[1]);
  for (const each of [
    found,
    await nearest(IRIS.map(inOtherUnits), inOtherUnits(query)),
    await nearest(IRIS, query, { scale: 'minmax' }),
  ]) {
    each.distances.forEach((distance, i) => expect(distance).to.be.closeTo(distances[i], 1e-10));
  }
  expect(await nearest(IRIS, query, { backend: 'kdtree' })).to.eql(found);
  expect((await nearest(shuffled(IRIS, 1), query)).distances).to.eql(found.distances);
});

it('shrinks a singular covariance: a copied or a constant column, or more columns than rows', async () => {
  const { gaussian } = generator(1);
  for (const rows of [
    IRIS.map((row) => [...row, 2 * row[0], 7]),
    times(5, () => times(20, gaussian)),
    [
      [1, 2],
      [1, 2],
      [1, 2],
    ],
  ]) {
    const { ids, distances } = await nearest(
      rows,
      rows[0].map((value) => value + 0.01),
    );
    expect(ids[0]).to.equal(0);
    expect(distances.every((distance) => distance > 0 && distance < 50)).to.equal(true);
  }
});

it('sees what correlated columns hide, follows edits, and is saved', async () => {
  const [rows, unseen] = [interactingTable(1, 600, 0.25), interactingTable(2, 300, 0.25)];
  const labels = unseen.map(({ label }) => label);
  const knn = await fitted(rows.slice(0, 590), { metric: 'mahalanobis', k: 9 });
  expect(await knn.score(unseen, labels)).to.be.above(
    0.1 + (await (await fitted(rows, { scale: 'standard', k: 9 })).score(unseen, labels)),
  );
  await knn.add(
    rows.slice(590),
    rows.slice(590).map(({ label }) => label),
  );
  const expected = await (await fitted(rows, { metric: 'mahalanobis', k: 9 })).neighbors(unseen);
  expect([await knn.neighbors(unseen), await (await reloaded(knn)).neighbors(unseen)]).to.eql([
    expected,
    expected,
  ]);
});

it('refuses rows that are too wide', async () => {
  const knn = new KnnClassifier({ metric: 'mahalanobis' });
  await knn.fit([new Uint8Array(1025)], ['a']);
  await rejects(knn.predict(new Uint8Array(1025)), 'at most 1,024');
});
