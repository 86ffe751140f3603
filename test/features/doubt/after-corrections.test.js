/** Corrections are the hardest rows, so the numbers that a model states are measured on the others. */
import { it } from 'node:test';
import { KnnClassifier } from 'knn-classifier/core';
import { meanOf, scoreOf } from '../../support/claims.js';
import { generator, times } from '../../support/data.js';
import { expect } from '../../support/expect.js';
import { topicTexts } from '../../support/synthetic.js';
import { reloaded } from '../../support/tables.js';

function noisyRows(seed, count) {
  const { gaussian } = generator(seed);
  const rows = times(count, () => times(6, gaussian));
  return [rows, rows.map(([a, b]) => (a + b + gaussian() > 0 ? 'yes' : 'no'))];
}

function noisyTexts(seed, count) {
  const [[texts, labels], { uniform, integer }] = [topicTexts(seed, count), generator(seed + 50)];
  return [texts, labels.map((label) => (uniform() < 0.25 ? `topic ${integer(4)}` : label))];
}

/** A model of 400 rows that is then given 100 more one by one: by default, only rows that it gets wrong. */
async function taught(draw, options, isAdded = (wrong) => wrong) {
  const [knn, [rows, labels]] = [new KnnClassifier({ k: 'auto', ...options }), draw(2, 1000)];
  await knn.fit(...draw(1, 400));
  const predicted = await knn.predict(rows);
  const added = [...rows.keys()].filter((i) => isAdded(predicted[i] !== labels[i])).slice(0, 100);
  for (const i of added) await knn.add([rows[i]], [labels[i]]);
  return knn;
}

const scoredBy = ({ perClass }) => perClass.reduce((sum, { support }) => sum + support, 0);

for (const draw of [noisyRows, noisyTexts]) {
  it(`states the score and the confidence that new rows get, for ${draw.name}`, async () => {
    const [knn, [rows, labels]] = [await taught(draw), draw(3, 3000)];
    const answers = await knn.classifyAll(rows);
    const accuracy = scoreOf(
      answers.map(({ label }) => label),
      labels,
    );
    const evaluation = await knn.evaluate();
    expect([evaluation.corrections, scoredBy(evaluation)]).to.eql([100, 400]);
    expect(evaluation.accuracy).to.be.closeTo(accuracy, evaluation.margin);
    expect(meanOf(answers.map(({ confidence }) => confidence))).to.be.closeTo(accuracy, 0.05);
    expect(await (await reloaded(knn)).evaluate()).to.eql(evaluation);
  });
}

it('tunes on the same rows, and still lists a correction among the mistakes', async () => {
  const knn = await taught(noisyRows);
  const { accuracy, mistakes } = await knn.evaluate();
  expect((await knn.tune({ k: knn.options.k })).best.accuracy).to.equal(accuracy);
  expect(mistakes.filter(({ id }) => id >= 400).length).to.be.above(50);
});

it('scores every row where they came as data, where k is set, and in folds that were asked for', async () => {
  for (const evaluation of [
    await (await taught(noisyRows, {}, () => true)).evaluate(),
    await (await taught(noisyRows, { k: 15 })).evaluate(),
    await (await taught(noisyRows)).evaluate({ folds: 5 }),
  ]) {
    expect([evaluation.corrections, scoredBy(evaluation)]).to.eql([undefined, 500]);
  }
});

it('scores relabelled rows, and those of a class that was only added', async () => {
  const [knn, [rows, labels]] = [new KnnClassifier({ k: 'auto' }), noisyRows(1, 400)];
  await knn.fit(rows, labels);
  for (let id = 0; id < 30; id++) await knn.relabel(id, labels[id] === 'yes' ? 'no' : 'yes');
  await knn.add(
    noisyRows(2, 10)[0],
    times(10, () => 'maybe'),
  );
  expect(scoredBy(await knn.evaluate())).to.equal(410);
});

it('widens the margin of a map of texts by what the fold that it lacks may be worth', async () => {
  const knn = new KnnClassifier({ scale: 'embedding' });
  await knn.fit(...noisyTexts(1, 3000));
  const { accuracy, margin } = await knn.evaluate();
  const variance = accuracy * (1 - accuracy);
  expect(margin).to.be.closeTo(Math.hypot(2.4 * Math.sqrt(variance / 3000), variance / 4), 0.002);
});
