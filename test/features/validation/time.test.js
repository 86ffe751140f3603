/** `evaluate({ time })`. */
import { it } from 'node:test';
import { KnnRegressor } from 'knn-classifier/core';
import { times } from '../../support/data.js';
import { expect, rejects } from '../../support/expect.js';
import { randomWalks, shuffled } from '../../support/synthetic.js';
import { fitted } from '../../support/tables.js';

const regressor = (rows, options) => fitted(rows, options, { label: 'price' }, KnnRegressor);
const PLAIN = { k: 1, scale: 'none' };

it('predicts each block from earlier rows only, as TimeSeriesSplit does', async () => {
  const knn = await regressor(
    times(11, (x) => ({ x: x + 0.5, price: x })),
    PLAIN,
  );
  for (const time of [
    'x',
    times(11, (i) => new Date(2024, 0, i + 1)),
    times(11, (i) => `${i + 13}/01/2024`),
  ]) {
    const { predictions, folds } = await knn.evaluate({ time, folds: 3 });
    expect([folds, [...predictions.ids], [...predictions.predicted]]).to.eql([
      3,
      [5, 6, 7, 8, 9, 10],
      [4, 4, 6, 6, 8, 8],
    ]);
  }
  const { predictions } = await knn.evaluate({ time: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1] });
  expect([...predictions.ids]).to.eql([10]);
});

it('shows that random walks predict nothing, whatever the order of the rows', async () => {
  const knn = await regressor(shuffled(randomWalks(1, 600), 1), { k: 3, scale: 'standard' });
  const byTime = await knn.evaluate({ time: 'date' });
  expect((await knn.evaluate({ folds: 5 })).r2).to.be.above(0.75);
  for (const { r2, time } of [byTime, await knn.evaluate()]) {
    expect([r2 < 0.3, time]).to.eql([true, 'date']);
  }
  expect((await knn.tune({ k: [3], time: 'date' })).best.r2).to.equal(byTime.r2);
});

it('names what is wrong with a time', async () => {
  const rows = randomWalks(1, 20);
  const knn = await regressor(rows.with(4, { ...rows[4], date: '' }), PLAIN);
  const faults = [
    [{ time: 'when' }, 'unknownTime'],
    [{ time: 'date' }, 'missingTime'],
    [{ time: [1, 2] }, 'invalidOption'],
    [{ time: times(20, () => 5) }, 'oneTime'],
    [{ time: 'a', groups: 'b' }, 'timeWithGroups'],
  ];
  for (const [options, code] of faults) {
    expect((await rejects(knn.evaluate(options))).code).to.equal(code);
  }
});
