/** `scale: 'embedding'`, on tables and on texts. */
import { it } from 'node:test';
import { KnnClassifier, KnnRegressor } from 'knn-classifier/core';
import { generator, times } from '../../support/data.js';
import { expect, rejects } from '../../support/expect.js';
import {
  interactingTable,
  madeUpWords,
  mixedTable,
  shuffled,
  topicTexts,
} from '../../support/synthetic.js';
import { fitted, reloaded } from '../../support/tables.js';

const [TABLE, UNSEEN] = [interactingTable(1, 800), interactingTable(2, 400)];
const asRecords = ([texts, labels]) => texts.map((text, i) => ({ text, label: labels[i] }));
const [TEXTS, NEW_TEXTS] = [asRecords(topicTexts(1, 240)), asRecords(topicTexts(2, 300))];

const scoreOn = (knn, rows) =>
  knn.score(
    rows,
    rows.map(({ label }) => label),
  );
const distancesOf = async (knn, rows) => [...(await knn.neighbors(rows.slice(0, 20))).distances];

it('is chosen where columns interact, and for texts, and beats the plain distances there', async () => {
  for (const [rows, unseen, plain] of [
    [TABLE, UNSEEN, 'learned'],
    [TEXTS, NEW_TEXTS, 'none'],
  ]) {
    const knn = await fitted(rows);
    const score = await scoreOn(knn, unseen);
    expect(knn.options.scale).to.equal('embedding');
    const rival = await fitted(rows, { scale: plain, weights: 'uniform' });
    expect(score).to.be.above(0.05 + (await scoreOn(rival, unseen)));
    expect((await knn.evaluate()).accuracy).to.be.closeTo(score, 0.07);
  }
});

it('serves a regression', async () => {
  const amounts = (rows) =>
    rows.map((row) => ({ ...row, label: 100 * (row.b - row.a + row.d - row.c) }));
  const knn = await fitted(amounts(TABLE), {}, { label: 'label' }, KnnRegressor);
  expect(knn.options.scale).to.equal('embedding');
  expect(await scoreOn(knn, amounts(UNSEEN))).to.be.above(0.85);
});

it('has the same bits in any order of rows, chosen or asked for, on every backend, and after saving', async () => {
  for (const [rows, unseen] of [
    [TABLE, UNSEEN],
    [TEXTS, NEW_TEXTS],
  ]) {
    const knn = await fitted(rows);
    const expected = await distancesOf(knn, unseen);
    expect(new Set(expected).size).to.be.above(19);
    const { k } = knn.options;
    const others = [
      await fitted(shuffled(rows, 3)),
      await fitted(rows, { k, scale: 'embedding', backend: 'kdtree' }),
      await reloaded(knn),
    ];
    for (const other of others) expect(await distancesOf(other, unseen)).to.eql(expected);
    expect(await others[2].save()).to.eql(await knn.save());
  }
});

it('scores random labels near chance, though it can learn them by heart', async () => {
  const { gaussian, integer } = generator(5);
  const words = madeUpWords(6, 2000);
  const noise = [
    () => ({ text: times(6, () => words[integer(2000)]).join(' ') }),
    () => Object.fromEntries(times(30, (j) => [`x${j}`, gaussian()])),
  ];
  for (const make of noise) {
    const rows = times(300, () => ({ ...make(), label: 'ab'[integer(2)] }));
    const knn = await fitted(rows, { k: 5, scale: 'embedding' });
    expect(await scoreOn(knn, rows)).to.be.above(0.85);
    const { accuracy } = await knn.evaluate({ folds: 3 });
    expect(accuracy).to.be.within(0.4, 0.6);
    expect((await knn.tune({ k: [5], folds: 3 })).best.accuracy).to.equal(accuracy);
  }
});

it('keeps its map through an edit in known words, and learns again for new ones', async () => {
  const knn = await fitted(TEXTS, { k: 1 });
  const before = await distancesOf(knn, NEW_TEXTS);
  const [id] = await knn.add(NEW_TEXTS[299].text, NEW_TEXTS[299].label);
  expect((await knn.classify(NEW_TEXTS[299].text)).neighbors[0]).to.include({ id, distance: 0 });
  await knn.remove(id);
  expect(await distancesOf(knn, NEW_TEXTS)).to.eql(before);

  const taught = [
    { text: 'a quixotic whirlwind', label: 'topic 1' },
    { text: 'the jackhammer exchange', label: 'topic 2' },
  ];
  await knn.add(
    taught,
    taught.map(({ label }) => label),
  );
  expect(await knn.predict(['whirlwind', 'jackhammer'])).to.eql(['topic 1', 'topic 2']);
  expect(await distancesOf(knn, NEW_TEXTS)).to.eql(
    await distancesOf(await fitted([...TEXTS, ...taught], { k: 1 }), NEW_TEXTS),
  );
});

it('follows categories, gaps and feature weights', async () => {
  const rows = mixedTable(1, 300);
  const knn = await fitted(rows, { k: 7, scale: 'embedding', featureWeights: { loud: 0 } });
  expect(await scoreOn(knn, mixedTable(2, 300))).to.be.above(0.9);
  expect(await distancesOf(knn, [{ ...rows[0], loud: 1e140 }])).to.eql(
    await distancesOf(knn, [rows[0]]),
  );
  const far = await distancesOf(knn, [{ ...rows[0], signal: 1e140, kind: null }]);
  // The unlearned coordinates keep such a row far from all.
  expect(far.every((distance) => distance > 2 && Number.isFinite(distance))).to.equal(true);
});

it('works on one, two or three examples', async () => {
  for (const count of [1, 2, 3]) {
    for (const rows of [
      [
        [1, 2],
        [5, 1],
        [9, 9],
      ],
      ['red apple', 'green pear', 'blue plum'],
    ]) {
      const knn = new KnnClassifier({ scale: 'embedding', k: 'auto' });
      await knn.fit(rows.slice(0, count), [0, 1, 2].slice(0, count));
      expect(await knn.predict(rows.slice(0, count))).to.eql([0, 1, 2].slice(0, count));
    }
  }
});

it('has progress, and a cancelled fit leaves the model as it was', async () => {
  const knn = await fitted(TEXTS.slice(0, 5));
  const [fractions, control] = [[], new AbortController()];
  const onProgress = (fraction) => fractions.push(fraction) && fraction > 0.9 && control.abort();
  await rejects(knn.fitTable(TEXTS, {}, { signal: control.signal, onProgress }), 'abort');
  expect([fractions.length > 50, knn.size]).to.eql([true, 5]);
});
