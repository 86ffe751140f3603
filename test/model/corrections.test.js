/** `weights: 'auto'`: a taught row, and its near copies, get the taught label. */
import { describe, it } from 'node:test';
import { KnnClassifier } from 'knn-classifier/core';
import { times } from '../support/data.js';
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
