import { it } from 'node:test';
import { KnnClassifier, KnnRegressor } from 'knn-classifier/core';
import { expect, rejects } from '../support/expect.js';
import { asCsv, priceTable } from '../support/synthetic.js';

async function fitted(rows, labels, options) {
  const knn = new KnnRegressor(options);
  await knn.fit(rows, labels);
  return knn;
}

it('averages the voters, tied ones included, and gives their range', async () => {
  const knn = await fitted([[0], [2], [-2], [9]], [10, 20, 60, 1000], { k: 2 });
  expect(await knn.estimate([0])).to.deep.include({ value: 30, range: [10, 60], tied: 1 });
  knn.configure({ weights: 'distance' });
  expect(await knn.predict([[0]])).to.eql([10]);
  expect((await knn.predict([[0.5]]))[0]).to.be.closeTo(12.5, 1e-12);
  knn.configure({ maxDistance: 1 });
  expect(await knn.predict([[5]])).to.eql([null]);
});

it('finds the column that a price follows, and says how well it predicts', async () => {
  const [table, unseen] = [priceTable(1, 400), priceTable(2, 400)];
  const knn = new KnnRegressor();
  await knn.fitTable(asCsv(table));
  const tested = await knn.score(
    unseen,
    unseen.map(({ price }) => price),
  );
  const { r2, rmse, baseline, folds, predictions } = await knn.evaluate();
  expect(tested).to.be.above(0.98);
  expect(r2).to.be.closeTo(tested, 0.01);
  expect(r2).to.be.closeTo(1 - (rmse / baseline) ** 2, 1e-9);
  expect([folds, [...predictions.actual]]).to.eql([5, table.map(({ price }) => price)]);

  const loaded = new KnnRegressor();
  await loaded.load(await knn.save());
  expect(await loaded.predictTable(unseen)).to.eql(await knn.predictTable(unseen));
});

it('tunes to the scores that evaluate gives', async () => {
  const knn = new KnnRegressor();
  await knn.fitTable(priceTable(3, 80));
  const { best, results } = await knn.tune({ k: [1, 4], scale: ['none', 'rank'] });
  expect(best.options.scale).to.equal('rank');
  for (const { options, r2 } of results) {
    knn.configure(options);
    expect((await knn.evaluate()).r2).to.be.closeTo(r2, 1e-12);
  }
});

it('reads labels as people write amounts', async () => {
  const knn = new KnnRegressor({ k: 2 });
  await knn.fitTable('area,price\n30,"$1,200.50"\n31,"$1,300"\n90,$900');
  expect(await knn.predict([[30]])).to.eql([1250.25]);
});

it('refuses labels that are no numbers, and keeps its examples', async () => {
  const knn = await fitted([[0]], [5]);
  await rejects(knn.add([[1]], ['cheap']), '"cheap"');
  await rejects(knn.fitTable('x,price\n1,10\n2,ask\n3,30', { label: 'price' }), '"ask"');
  expect(await knn.predict([[1]])).to.eql([5]);
  expect(() => knn.configure({ classWeights: 'balanced' })).to.throw('classWeights');
});

it('is what a classifier points to when its label is a measurement', async () => {
  const warningsOf = async (knn) =>
    (await knn.fitTable(priceTable(4, 100), { label: 'price' })).warnings;
  expect((await warningsOf(new KnnClassifier()))[0].message).to.match(/measurement/);
  expect(await warningsOf(new KnnRegressor())).to.eql([]);
});
