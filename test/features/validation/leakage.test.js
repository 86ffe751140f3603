/** A score must not be better than what unseen rows would get. */
import { it } from 'node:test';
import { KnnClassifier, KnnRegressor } from 'knn-classifier/core';
import { generator, times } from '../../support/data.js';
import { expect, rejects } from '../../support/expect.js';
import { mixedTable, shuffled } from '../../support/synthetic.js';
import { fitted, input } from '../../support/tables.js';

const PLAIN = { k: 1, scale: 'none' };

it('scores random labels near 50%, though learned weights can fit them', async () => {
  const { gaussian } = generator(1);
  const knn = new KnnClassifier({ k: 'auto', scale: 'learned' });
  const rows = times(200, () => times(150, gaussian));
  const labels = times(200, (i) => i % 2);
  await knn.fit(rows, labels);
  const { accuracy, baseline, folds } = await knn.evaluate();
  expect([baseline, folds]).to.eql([0.5, 5]);
  expect(accuracy).to.be.within(0.42, 0.58);

  knn.configure({ k: 6 });
  const { ids } = await knn.neighbors(rows);
  const alike = ids.filter((id, i) => i % 6 && labels[id] === labels[Math.floor(i / 6)]);
  expect(alike.length / 1000).to.be.above(0.57);
});

it("fills a gap with its fold's own mean", async () => {
  const knn = await fitted(input('means-leak-into-folds.csv'), { ...PLAIN, ties: 'first' });
  expect((await knn.evaluate({ folds: 2 })).accuracy).to.equal(0.9);
  const loaded = new KnnClassifier();
  await loaded.load(await knn.save());
  expect((await loaded.evaluate({ folds: 2 })).accuracy).to.equal(0.9);
});

it("keeps a person's rows on one side", async () => {
  const knn = await fitted(input('repeated-subjects.csv'), PLAIN, { features: ['a', 'b', 'c'] });
  expect((await knn.evaluate()).accuracy).to.equal(1);
  expect((await knn.evaluate({ groups: 'person' })).accuracy).to.equal(0.41);
  expect((await knn.tune({ k: 1, groups: 'person' })).best.accuracy).to.equal(0.41);
  await rejects(knn.evaluate({ groups: 'patient' }), '"patient"', '"person"');
  await rejects(knn.evaluate({ groups: [1, 2] }), '2 values', '100 examples');
  await rejects(knn.evaluate({ groups: times(100, () => 'all') }), 'one group');
});

it('finds a rare class when it tunes for balanced accuracy', async () => {
  const knn = await fitted(input('imbalanced-classes.csv'));
  const { best } = await knn.tune({ score: 'balancedAccuracy' });
  expect(best.balancedAccuracy).to.be.at.least(0.68);
  knn.configure(best.options);
  expect((await knn.evaluate()).balancedAccuracy).to.equal(best.balancedAccuracy);
});

it('counts duplicate rows, and says what they add', async () => {
  const table = mixedTable(1, 60).map((row) => ({ ...row, quiet: row.quiet ?? 0 }));
  const distinct = await (await fitted(table, PLAIN)).evaluate();
  const doubled = await fitted([...table, ...table], PLAIN);
  expect(distinct.duplicates).to.eql({ count: 0, gain: 0 });
  const held = await doubled.evaluate();
  expect(held.duplicates).to.eql({ count: 60, gain: 0 });
  expect(held.accuracy).to.be.closeTo(distinct.accuracy, 0.05);
  const dealt = await doubled.evaluate({ folds: 120 });
  expect(dealt.accuracy).to.equal(1);
  expect(dealt.duplicates.gain).to.be.closeTo(1 - distinct.accuracy, 0.05);
});

it('lists a mislabelled row first among the mistakes', async () => {
  const table = mixedTable(2, 200);
  const id = table.findIndex(({ signal }) => signal > 1.8);
  table[id].label = 'no';
  const { mistakes, accuracy } = await (await fitted(table)).evaluate();
  expect(mistakes).to.have.length(Math.round(200 * (1 - accuracy)));
  expect(mistakes[0]).to.include({ id, label: 'no', predicted: 'yes' });
  expect(mistakes[0].confidence).to.be.within(0.95, 1);
  const confidences = mistakes.map(({ confidence }) => confidence);
  expect(confidences).to.eql(confidences.toSorted((a, b) => b - a));
});

it('gives the same score for any order of the rows', async () => {
  const table = mixedTable(3, 120);
  const scoresOf = async (rows) => {
    const { confusion, spread } = await (await fitted(rows)).evaluate();
    return { confusion, spread };
  };
  expect(await scoresOf(shuffled(table, 2))).to.eql(await scoresOf(table));
});

const VISITS = String(input('visits-by-patient.csv'));
const BY_PATIENT = { features: ['a', 'b', 'c'] };

it('keeps a relabelled row in its group', async () => {
  const knn = await fitted(VISITS, {}, BY_PATIENT);
  await knn.relabel(5, 'well');
  const evaluation = await knn.evaluate({ groups: 'patient_id' });
  expect(evaluation).to.include({ accuracy: 0.495, folds: 8 });
  const corrected = await fitted(VISITS.replace('0.505,ill', '0.505,well'), {}, BY_PATIENT);
  expect(evaluation).to.eql(await corrected.evaluate({ groups: 'patient_id' }));
});

it('knows the group of an added record, and refuses one that has none', async () => {
  const { gaussian, integer } = generator(4);
  const patients = times(60, (i) => ({
    patient_id: `P${i}`,
    at: times(3, gaussian),
    dx: 'ab'[integer(2)],
  }));
  const visits = times(5, () =>
    patients.map(({ patient_id, at, dx }) => ({
      patient_id,
      ...Object.fromEntries(at.map((value, j) => ['abc'[j], value + gaussian() / 100])),
      dx,
    })),
  ).flat();
  const knn = await fitted(visits.slice(0, 240), {}, { ...BY_PATIENT, label: 'dx' });
  await knn.add(
    visits.slice(240),
    visits.slice(240).map(({ dx }) => dx),
  );
  const { accuracy, folds } = await knn.evaluate({ groups: 'patient_id' });
  expect(accuracy).to.be.within(0.3, 0.65);
  expect(folds).to.equal(10);
  knn.configure(PLAIN);
  expect((await knn.evaluate({ groups: 'patient_id' })).folds).to.equal(60);

  await knn.add({ a: 0, b: 0, c: 0 }, 'a');
  const { code, values } = await rejects(knn.evaluate({ groups: 'patient_id' }));
  expect([code, values]).to.eql(['missingGroup', { id: 300, column: 'patient_id' }]);
});

it('takes the margin over the groups that the caller names, and refuses an empty one', async () => {
  const { gaussian, integer } = generator(5);
  const speakers = times(12, () => ({ at: gaussian(), label: 'ab'[integer(2)] }));
  const groups = times(360, (i) => i % 12);
  const knn = new KnnClassifier({ k: 3 });
  await knn.fit(
    groups.map((group) => [speakers[group].at + gaussian() / 100]),
    groups.map((group) => speakers[group].label),
  );
  expect((await knn.evaluate({ groups })).margin).to.be.above(0.2);
  for (const empty of ['', null]) {
    const { code, values } = await rejects(knn.evaluate({ groups: groups.with(7, empty) }));
    expect([code, values.id]).to.eql(['missingGroup', 7]);
  }
});

it('gives every tuned combination the score that evaluate then gives', async () => {
  const knn = await fitted(input('tune-25-rows.csv'), {}, { label: 'outcome' });
  const { results } = await knn.tune({
    k: [1, 7, 22],
    metric: ['l1', 'cosine'],
    scale: ['rank', 'learned'],
    classWeights: [null, 'balanced'],
  });
  expect(results).to.have.length(24);
  for (const { options, accuracy, balancedAccuracy } of results) {
    knn.configure(options);
    expect(await knn.evaluate(), JSON.stringify(options)).to.include({
      accuracy,
      balancedAccuracy,
    });
  }
});

it('counts an unanswered row in the MAE as it does in the RMSE', async () => {
  const knn = new KnnRegressor({ maxDistance: 2 });
  await knn.fit([[0], [1], [50]], [1, 2, 9]);
  // The last has no voter, so it counts as if the mean, 4, had been predicted.
  expect(await knn.evaluate()).to.include({ unanswered: 1, mae: 7 / 3, rmse: 3 });
});
