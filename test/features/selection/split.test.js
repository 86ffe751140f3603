/** How a model holds its examples out: by group, with their copies, and by time. Every stated number follows that. */
import { it } from 'node:test';
import { KnnClassifier, KnnRegressor, readTable } from 'knn-classifier/core';
import { meanOf } from '../../support/claims.js';
import { generator, times } from '../../support/data.js';
import { expect, rejects } from '../../support/expect.js';
import { shape } from '../../support/pictures.js';
import { mixedTable, priceTable, randomWalks, topicTexts } from '../../support/synthetic.js';
import { fitted, input, reloaded } from '../../support/tables.js';

const heldBy = (answers, amounts) =>
  meanOf(answers.map(({ interval: [low, high] }, i) => low <= amounts[i] && amounts[i] <= high));
const unknownIn = (labels) => meanOf(labels.map((label) => label === null));

it('knows new poses from three recordings a class', async () => {
  const { gaussian } = generator(1);
  const names = ['disc', 'cross', 'stripes'];
  const recording = (name, frames) => {
    const place = 4 * gaussian();
    return times(frames, () => shape(name, place + gaussian() / 10));
  };
  const knn = new KnnClassifier({ unknown: 0.05 });
  for (const name of names) {
    for (const take of [1, 2, 3]) await knn.add(recording(name, 10), name, { group: name + take });
  }
  const labels = times(90, (i) => names[i % 3]);
  const poses = labels.flatMap((name) => recording(name, 1));
  expect(unknownIn(await knn.predict(poses))).to.be.below(0.2);
  const { accuracy, margin } = await knn.evaluate();
  knn.configure({ unknown: null });
  expect(await knn.score(poses, labels)).to.be.closeTo(accuracy, margin);
});

it('covers new groups in a regression that was added in groups', async () => {
  const { gaussian } = generator(1);
  const draw = () => ((point) => [point, 3 * point[0] + gaussian()])(times(3, gaussian));
  const knn = new KnnRegressor({ k: 3, scale: 'standard', coverage: 0.9 });
  for (let group = 0; group < 150; group++) {
    const [point, amount] = draw();
    const rows = times(6, () => point.map((value) => value + gaussian() / 50));
    await knn.add(
      rows,
      rows.map(() => amount + gaussian() / 50),
      { group },
    );
  }
  const unseen = times(1000, draw);
  const answers = await knn.estimateAll(unseen.map(([point]) => point));
  expect(
    heldBy(
      answers,
      unseen.map(([, amount]) => amount),
    ),
  ).to.be.within(0.85, 0.96);
});

it('saves a table’s groups, and takes those of added records', async () => {
  const options = { k: 1, scale: 'none' };
  const knn = await reloaded(
    await fitted(input('repeated-subjects.csv'), options, { groups: 'person' }),
  );
  expect((await knn.describe()).features.map(({ name }) => name)).to.eql(['a', 'b', 'c']);
  expect((await knn.evaluate()).accuracy).to.be.below(0.6);
  const visits = [0, 0.01].map((a) => ({ person: 'new', a: 500 + a, b: 500, c: 500 }));
  const ids = await knn.add(visits, ['novel', 'novel']);
  expect((await knn.evaluate()).mistakes.map(({ id }) => id)).to.include.members(ids);
});

it('names what is wrong with groups and times', async () => {
  const rows = randomWalks(1, 40);
  const codeOf = async (table, options) =>
    (await rejects(fitted(table, {}, { label: 'price', ...options }, KnnRegressor))).code;
  expect([
    await codeOf(rows, { groups: 'who' }),
    await codeOf(rows, { groups: 'a', time: 'date' }),
    await codeOf(rows.with(7, { ...rows[7], date: 'soon' }), { time: 'date' }),
  ]).to.eql(['unknownColumn', 'timeWithGroups', 'invalidTimeCell']);
  const knn = new KnnClassifier();
  await knn.add(
    times(30, (i) => [i, i % 7]),
    times(30, (i) => i % 2),
    { group: 'only' },
  );
  expect((await rejects(knn.importances())).code).to.equal('oneGroup');
});

const COPIES = {
  'each once': (text) => [text],
  'each twice': (text) => [text, text],
  'each twice, with references': (text, i) => [`${text} #${1000 + i}`, `${text} #${7000 - i}`],
};

for (const [name, copiesOf] of Object.entries(COPIES)) {
  it(`keeps its word on 300 texts, ${name}`, async () => {
    const [[texts, labels], [unseen, truth]] = [topicTexts(1, 300, 20), topicTexts(2, 1500, 20)];
    const rows = texts.flatMap((text, i) =>
      copiesOf(text, i).map((copy) => ({ text: copy, label: labels[i] })),
    );
    const knn = await fitted(rows, { coverage: 0.9 }, { columns: { text: 'text' } });
    const { accuracy, margin, duplicates } = await knn.evaluate();
    expect([knn.options.scale, duplicates.count]).to.eql(['embedding', rows.length - 300]);
    const score = await knn.score(unseen, truth);
    // Each fold learned from four fifths of few examples, so the score may be a little low.
    expect(accuracy).to.be.within(score - margin - 0.1, score + margin);
    const answers = await knn.classifyAll(unseen);
    expect(meanOf(answers.map(({ set }, i) => set.includes(truth[i])))).to.be.above(0.86);
    knn.configure({ unknown: 0.05 });
    expect(unknownIn(await knn.predict(unseen))).to.be.within(0.01, 0.1);
  });
}

it('finds nothing in texts with random labels, each twice', async () => {
  const [[texts], { integer }] = [topicTexts(1, 150), generator(2)];
  const labels = texts.map(() => integer(2));
  const knn = new KnnClassifier();
  await knn.fit([...texts, ...texts], [...labels, ...labels]);
  expect((await knn.evaluate()).accuracy).to.be.within(0.38, 0.62);
  const { accuracy, duplicates } = await knn.evaluate({ folds: 4 });
  expect(accuracy - duplicates.gain).to.be.within(0.38, 0.62);
});

it('covers later sales, whether it is told of the time or finds it', async () => {
  const later = await readTable(input('sales-later.csv'));
  const prices = times(later.size, (row) => Number(later.cell(row, 3)));
  for (const given of [{}, { time: 'sold_on' }]) {
    const knn = await reloaded(
      await fitted(input('sales-earlier.csv'), { coverage: 0.9 }, given, KnnRegressor),
    );
    expect((await knn.evaluate()).time).to.equal('sold_on');
    expect(heldBy(await knn.estimateAll(later), prices)).to.be.within(0.8, 0.97);
  }
});

it('finds a trend in a series whose holidays err far more than it', async () => {
  for (const seed of [1, 2, 3]) {
    const { uniform, gaussian } = generator(seed);
    const days = times(2000, (day) => ({
      date: new Date(Date.UTC(2015, 0, 1 + day)).toISOString().slice(0, 10),
      wind: gaussian(),
      rain: gaussian(),
      riders: uniform() < 0.05 ? 3 * uniform() : 15 + day / 500 + 0.7 * gaussian(),
    }));
    const knn = await fitted(days, { k: 5, scale: 'none' }, { label: 'riders' }, KnnRegressor);
    expect((await knn.evaluate()).time).to.equal('date');
  }
});

it('is as sure of new rows as it is right, where the large groups are the easy ones', async () => {
  const works = (seed) => {
    const { uniform, gaussian } = generator(seed);
    return times(420, (artist) =>
      times(artist < 20 ? 60 : 2, () => ({
        artist: `a${artist}`,
        width: gaussian(),
        height: gaussian(),
        medium: uniform() < (artist < 20 ? 0.98 : 0.5) ? 'paper' : 'canvas',
      })),
    ).flat();
  };
  const [knn, unseen] = [
    await fitted(works(1), {}, { label: 'medium', groups: 'artist' }),
    works(2),
  ];
  const answers = await knn.classifyAll(unseen);
  const accuracy = meanOf(answers.map(({ label }, i) => label === unseen[i].medium));
  expect(meanOf(answers.map(({ confidence }) => confidence))).to.be.closeTo(accuracy, 0.04);
});

it('keeps an interval of amounts that are all positive above 0, and open beyond the examples', async () => {
  const { gaussian } = generator(1);
  const rows = priceTable(1, 300).map((row) => ({ ...row, price: Math.exp(8 + 2 * gaussian()) }));
  const knn = await fitted(rows, { coverage: 0.9 }, { label: 'price' }, KnnRegressor);
  const lows = (await knn.estimateAll(priceTable(2, 100))).map(({ interval }) => interval[0]);
  expect(Math.min(...lows)).to.equal(0);
  expect((await knn.estimate({ area: 9000, distance: 5 })).interval).to.eql([0, Infinity]);
});

it('gives the best of a tuning the same score under unknown, with the unanswered beside it', async () => {
  const knn = await fitted(mixedTable(1, 300), { unknown: 0.1 });
  const { best } = await knn.tune();
  knn.configure(best.options);
  const { accuracy, unanswered } = await knn.evaluate();
  expect(accuracy).to.equal(best.accuracy);
  expect(unanswered).to.be.within(15, 45);
});
