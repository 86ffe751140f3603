/** With fixed options, the answers are those that scikit-learn wrote into `wine.json`. */
import { readFileSync } from 'node:fs';
import { it } from 'node:test';
import { KnnClassifier, KnnRegressor } from 'knn-classifier/core';
import { expect } from '../support/expect.js';

const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');
const cases = JSON.parse(read('../fixtures/cases/wine.json'));
const wines = read('../../data/wine.csv')
  .trim()
  .split('\n')
  .slice(1)
  .map((line) => line.split(','));
const [examples, queries] = [wines.filter((_, i) => i % 3), wines.filter((_, i) => !(i % 3))];

const forCultivar = (part) => [
  part.map((cells) => cells.slice(0, -1).map(Number)),
  part.map((cells) => cells.at(-1)),
];
const forAlcohol = (part) => [
  part.map((cells) => cells.slice(1, -1).map(Number)),
  part.map((cells) => Number(cells[0])),
];

function expectClose(actual, expected) {
  expect(actual).to.have.length(expected.length);
  expected.forEach((value, i) => expect(actual[i]).to.be.closeTo(value, 1e-10));
}

for (const { options, values, r2 } of cases.regression) {
  it(`predicts the same values with ${JSON.stringify(options)}`, async () => {
    const knn = new KnnRegressor(options);
    await knn.fit(...forAlcohol(examples));
    expectClose(await knn.predict(forAlcohol(queries)[0]), values);
    expectClose([await knn.score(...forAlcohol(queries))], [r2]);
  });
}

it('gives a regression the same leave-one-out scores', async () => {
  const { options, scores } = cases.regressionLeftOut;
  const knn = new KnnRegressor(options);
  await knn.fit(...forAlcohol(wines));
  const { r2, rmse, mae } = await knn.evaluate();
  expectClose([r2, rmse, mae], [scores.r2, scores.rmse, scores.mae]);
});

for (const { options, probabilities } of cases.classWeights) {
  it(`weighs the classes alike with ${JSON.stringify(options)}`, async () => {
    const knn = new KnnClassifier(options);
    await knn.fit(...forCultivar(examples));
    expectClose((await knn.predictProba(forCultivar(queries)[0])).flat(), probabilities.flat());
  });
}

for (const { options, split, confusion, balancedAccuracy, spread } of cases.groups) {
  it(`scores groups alike in ${split.folds ?? 'single'} folds`, async () => {
    const knn = new KnnClassifier({ ...options, ties: 'first' });
    await knn.fit(...forCultivar(wines));
    const result = await knn.evaluate(split);
    expect(result.confusion).to.eql(confusion);
    expectClose([result.balancedAccuracy, result.spread], [balancedAccuracy, spread]);
  });
}
