/** `weights: 'auto'`: a taught row, and its near copies, get the taught label. */
import { describe, it } from 'node:test';
import { KnnClassifier, KnnRegressor } from 'knn-classifier/core';
import { generator, times } from '../support/data.js';
import { expect } from '../support/expect.js';
import { interactingTable, surveyTable, topicTexts } from '../support/synthetic.js';
import { fitted, input, reloaded } from '../support/tables.js';

it('books next month’s payees as they were taught', async () => {
  const knn = await fitted(input('books.csv'));
  await knn.predictTable(input('books-july.csv'));
  await knn.add({ Date: '2026-07-03', Memo: 'GEICO *AUTO 034672', Amount: -120 }, 'Insurance');
  await knn.add({ Date: '2026-07-07', Memo: 'FIGMA MONTHLY RENEWAL', Amount: -15 }, 'Software');
  for (const model of [knn, await reloaded(knn)]) {
    const august = await model.predictTable(input('books-august.csv'));
    expect(august.slice(0, 2)).to.eql(['Insurance', 'Software']);
    const changed = [
      { Memo: 'GEICO *AUTO 118204', Amount: -126.5 },
      { Memo: 'FIGMA MONTHLY RENEWAL #5521', Amount: -18 },
    ];
    expect(await model.predict(changed)).to.eql(['Insurance', 'Software']);
  }
});

it('takes each of 40 texts that are taught one by one against their neighbours', async () => {
  const knn = new KnnClassifier();
  await knn.fit(...topicTexts(1, 600));
  const [texts, topics] = topicTexts(2, 40);
  const taught = topics.map((topic) => (topic === 'topic 0' ? 'topic 1' : 'topic 0'));
  for (const [i, text] of texts.entries()) {
    await knn.add(`${text} #${1000 + i}`, taught[i]);
    expect(await knn.predict(`${text} #${1000 + i}`)).to.eql([taught[i]]);
  }
  expect(await knn.predict(texts.map((text) => `${text} #77`))).to.eql(taught);
  const dated = await knn.predict(texts.map((text) => `${text} 2024-08-05`));
  expect(dated.filter((label, i) => label === taught[i]).length).to.be.at.least(36);
});

it('takes a row of numbers, unless its own copies outvote it', async () => {
  const knn = await fitted(interactingTable(1, 400));
  const [row] = interactingTable(2, 1);
  const [before] = await knn.predict(row);
  const other = before === 'same' ? 'opposite' : 'same';
  await knn.add(row, other);
  expect(await knn.predict(row)).to.eql([other]);
  await knn.add([row, row], [before, before]);
  expect(await knn.predict(row)).to.eql([before]);
});

it('takes nine in ten rows of numbers with another amount', async () => {
  const knn = await fitted(interactingTable(1, 800));
  const rows = interactingTable(2, 40);
  const taught = (await knn.predict(rows)).map((label) => (label === 'same' ? 'opposite' : 'same'));
  await knn.add(rows, taught);
  const labels = await knn.predict(rows.map((row) => ({ ...row, a: 1.02 * row.a })));
  expect(labels.filter((label, i) => label === taught[i]).length).to.be.at.least(36);
});

it('knows a far row once it is taught', async () => {
  const rows = times(200, (i) => ({ x: Math.cos(i), y: Math.sin(i), label: i % 2 ? 'a' : 'b' }));
  const knn = await fitted(rows, { unknown: 0.05 });
  const far = { x: 0, y: 0.1 };
  expect(await knn.predict(far)).to.eql([null]);
  await knn.add(far, 'a');
  expect(await knn.predict([far, { x: 0.001, y: 0.1 }])).to.eql(['a', 'a']);
});

it('keeps the textbook’s equal vote where k is set', async () => {
  const knn = new KnnClassifier({ k: 3 });
  await knn.fit([[0], [1], [2], [9]], ['a', 'b', 'b', 'a']);
  expect(await knn.classify([0])).to.include({ label: 'b', confidence: 2 / 3 });
  knn.configure({ weights: 'auto' });
  expect(await knn.predict([[0], [0.1]])).to.eql(['a', 'a']);
});

it('lets the default weights follow k in a model that was saved', async () => {
  const rows = interactingTable(1, 60);
  for (const [saved, k, weights] of [
    [{}, 3, 'uniform'],
    [{ k: 3 }, 'auto', 'auto'],
    [{ weights: 'uniform' }, 'auto', 'uniform'],
    [{ k: 3, weights: 'auto' }, 5, 'auto'],
  ]) {
    const knn = await reloaded(await fitted(rows, saved));
    knn.configure({ k });
    expect(knn.options.weights, JSON.stringify(saved)).to.equal(weights);
  }
});

describe('in a noisy table of few values', () => {
  const [rows, unseen] = [surveyTable(1, 800), surveyTable(2, 3000)];
  const cellsOf = ({ a, b, c }) => [a, b, c];
  const labelsOf = (some) => some.map(({ label }) => label);
  const keys = rows.map((row) => String(cellsOf(row)));
  const lone = [...rows.keys()].filter(
    (id) => keys.indexOf(keys[id]) === keys.lastIndexOf(keys[id]),
  );
  const wrong = lone.filter((id) => rows[id].a + rows[id].b > 12 && rows[id].label === 'yes');

  it('loses nothing to rows that match by chance, however they came', async () => {
    const scoreOf = (knn, queries = unseen) => knn.score(queries, labelsOf(unseen));
    const least = (await scoreOf(await fitted(rows, { weights: 'uniform' }))) - 0.03;
    expect(await scoreOf(await fitted(rows))).to.be.above(least);
    const scores = [];
    for (const weights of ['auto', 'uniform']) {
      const knn = new KnnClassifier({ k: 'auto', weights });
      await knn.fit(rows.map(cellsOf), labelsOf(rows));
      scores.push(await scoreOf(knn, unseen.map(cellsOf)));
    }
    expect(scores[0]).to.be.above(scores[1] - 0.03);
    const added = await fitted(rows.slice(0, 100));
    await added.add(rows.slice(100), labelsOf(rows.slice(100)));
    expect(await scoreOf(added)).to.be.above(least);
  });

  it('takes an added row', async () => {
    const knn = await fitted(rows);
    const row = unseen.find(
      (each) => each.a + each.b > 14 && !keys.includes(String(cellsOf(each))),
    );
    expect(await knn.predict(row)).to.eql(['yes']);
    await knn.add(row, 'no');
    expect(await (await reloaded(knn)).predict(row)).to.eql(['no']);
  });

  it('takes each relabelled row', async () => {
    const knn = await fitted(rows);
    expect(wrong.length).to.be.above(30);
    for (const id of wrong) await knn.relabel(id, 'no');
    const queries = wrong.map((id) => rows[id]);
    for (const model of [knn, await reloaded(knn)]) {
      expect(await model.predict(queries)).to.eql(queries.map(() => 'no'));
    }
  });

  it('does not take a class’s new name for a correction of its rows', async () => {
    const knn = await fitted(rows);
    await knn.relabel(
      [...rows.keys()].filter((id) => rows[id].label === 'yes'),
      'y',
    );
    const renamed = await fitted(
      rows.map((row) => ({ ...row, label: row.label.replace('es', '') })),
    );
    expect(await knn.predict(unseen)).to.eql(await renamed.predict(unseen));
  });
});

describe('in a noisy table of a few amounts', () => {
  function loans(seed, count) {
    const { integer, uniform } = generator(seed);
    return times(count, () => {
      const [years, age, amount] = [integer(12), 20 + integer(45), 300 + integer(1500)];
      const day = `2026-0${1 + integer(6)}-${10 + integer(18)}`;
      const risk = 0.5 + (amount - 1050) / 4000 - (years - 6) / 30;
      return { day, years, age, amount, label: uniform() < risk ? 'bad' : 'good' };
    });
  }
  const [rows, corrected, unseen] = [loans(1, 1500), loans(2, 30), loans(3, 3000)];
  const labelsOf = (some) => some.map(({ label }) => label);
  const classifyEach = (knn, some) => Promise.all(some.map((row) => knn.classify(row)));
  const dearer = corrected.map((row) => ({ ...row, amount: 1.05 * row.amount }));

  async function teach(options, fitOptions) {
    const knn = await fitted(rows, options, fitOptions);
    const before = await knn.predict(corrected);
    const taught = before.map((label) => (label === 'bad' ? 'good' : 'bad'));
    for (const [i, row] of corrected.entries()) await knn.add(row, taught[i]);
    const taken = async (queries, model = knn) =>
      (await model.predict(queries)).filter((label, i) => label === taught[i]).length;
    return { knn, taught, taken };
  }

  for (const [name, options] of [
    ['by default', {}],
    ['with the date as a feature', { columns: { day: 'date' } }],
  ]) {
    it(`takes nine in ten near copies with another amount and date, ${name}`, async () => {
      const { knn, taken } = await teach({}, options);
      const later = dearer.map((row) => ({ ...row, day: row.day.replace(/-0\d-/, '-08-') }));
      expect(await taken(corrected)).to.equal(30);
      expect(await taken(dearer)).to.be.at.least(27);
      expect(await taken(later)).to.be.at.least(27);
      expect(await taken(later, await reloaded(knn))).to.be.at.least(27);
    });
  }

  it('lists a near copy from beyond the k nearest at its true distance, unless it is ruled out', async () => {
    const knn = new KnnClassifier({ k: 21, weights: 'auto', scale: 'none' });
    await knn.fit(
      times(400, (i) => [1 + (i % 7), 900 + i]),
      times(400, () => 'good'),
    );
    const [id] = await knn.add([[3.5, 1000]], ['bad']);
    const { label, neighbors } = await knn.classify([3.5, 1100]);
    expect([label, neighbors.length]).to.eql(['bad', 21]);
    expect(neighbors[0]).to.include({ id, distance: 100, weight: 1 });
    knn.configure({ maxDistance: 50 });
    expect(await knn.predict([3.5, 1100])).to.eql(['good']);
    knn.configure({ maxDistance: null });
    await knn.remove(id);
    expect(await knn.predict([3.5, 1100])).to.eql(['good']);
  });

  it('lists the near copy first and weighs it alone, unless a fitted one is nearer', async () => {
    const { knn } = await teach({ k: 41, weights: 'auto', scale: 'standard' });
    const answers = await classifyEach(knn, dearer);
    expect(labelsOf(answers)).to.eql(await knn.predict(dearer));
    for (const [i, { neighbors }] of answers.entries()) {
      const sorted = [...neighbors].sort((a, b) => a.distance - b.distance || a.id - b.id);
      const [voters, rest] = [true, false].map((votes) =>
        sorted.filter(({ weight }) => weight > 0 === votes),
      );
      expect(neighbors).to.eql([...voters, ...rest]);
      const { years, age, amount } = dearer[i];
      const [nearest] = [...rows, ...corrected]
        .map((row, id) => ({ ...row, id, gap: Math.abs(row.amount - amount) }))
        .filter((row) => row.years === years && row.age === age)
        .sort((a, b) => a.gap - b.gap);
      if (nearest.id < rows.length) expect(voters.length).to.be.at.least(41);
      else expect(voters.map(({ id }) => id)).to.eql([nearest.id]);
    }
  });

  it('states no more confidence in a near copy than new rows bear out', async () => {
    const knn = await fitted(rows, { coverage: 0.9 });
    const [earlier, later] = [loans(4, 400), loans(5, 12_000)];
    const predicted = await knn.predict(earlier);
    const wrong = earlier.filter(({ label }, i) => label !== predicted[i]).slice(0, 100);
    await knn.add(wrong, labelsOf(wrong));
    const decided = (await knn.classifyAll(later))
      .map((answer, i) => ({ ...answer, truth: later[i].label }))
      .filter(({ neighbors }) => neighbors.at(-1).weight === 0);
    const mean = (of) => decided.reduce((sum, each) => sum + of(each), 0) / decided.length;
    expect(decided.length).to.be.above(200);
    expect(mean(({ confidence }) => confidence)).to.be.below(0.55);
    expect(mean(({ set, truth }) => set.includes(truth))).to.be.above(0.86);
  });

  it('does not reach a row that differs in two numbers, or by half in one', async () => {
    const { knn } = await teach({ k: 41, weights: 'auto', scale: 'standard' });
    const others = corrected.flatMap((row, i) => [
      { ...dearer[i], age: row.age + 1 },
      { ...row, amount: 1.5 * row.amount },
    ]);
    for (const { neighbors } of await classifyEach(knn, others)) {
      expect(neighbors.every(({ weight }) => weight > 0)).to.equal(true);
    }
  });

  it('loses nothing where data comes a few rows at a time', async () => {
    const options = { k: 41, weights: 'auto' };
    const amounts = (some) => some.map(({ amount }, i) => [amount + i / 4096]);
    const [all, streamed] = times(2, () => new KnnClassifier(options));
    await all.fit(amounts(rows), labelsOf(rows));
    for (let at = 0; at < rows.length; at += 50) {
      await streamed.add(amounts(rows).slice(at, at + 50), labelsOf(rows).slice(at, at + 50));
    }
    const queries = unseen.map(({ amount }) => [amount + 0.6]);
    expect(await streamed.predict(queries)).to.eql(await all.predict(queries));
  });

  it('lets a regression’s value follow the amount', async () => {
    const knn = new KnnRegressor({ k: 41, weights: 'auto' });
    await knn.fit(
      rows.map(({ years, amount }) => [years, amount]),
      rows.map(({ amount }) => amount / 10),
    );
    await knn.add([3, 1000.5], 0);
    const [same, near] = await knn.predict([
      [3, 1000.5],
      [3, 1030.5],
    ]);
    expect(same).to.equal(0);
    expect(near).to.be.above(50);
  });
});
