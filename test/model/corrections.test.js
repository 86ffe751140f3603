/** `weights: 'auto'`: a taught row, and its near copies, get the taught label. */
import { it } from 'node:test';
import { KnnClassifier } from 'knn-classifier/core';
import { generator, times } from '../support/data.js';
import { expect } from '../support/expect.js';
import { interactingTable, topicTexts } from '../support/synthetic.js';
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

it('loses nothing to rows that match by chance, and still takes a correction among them', async () => {
  const survey = (seed, count) => {
    const { integer, uniform } = generator(seed);
    return times(count, () => times(3, () => integer(10))).map(([a, b, c]) => ({
      a,
      b,
      c,
      label: uniform() < (a + b > 9 ? 0.75 : 0.25) ? 'yes' : 'no',
    }));
  };
  const [rows, unseen] = [survey(1, 800), survey(2, 3000)];
  const labels = unseen.map(({ label }) => label);
  const [knn, equal] = [await fitted(rows), await fitted(rows, { weights: 'uniform' })];
  expect(await knn.score(unseen, labels)).to.be.above((await equal.score(unseen, labels)) - 0.03);
  const keyOf = ({ a, b, c }) => String([a, b, c]);
  const row = unseen.find((each) => each.a + each.b > 14 && !rows.map(keyOf).includes(keyOf(each)));
  expect(await knn.predict(row)).to.eql(['yes']);
  await knn.add(row, 'no');
  expect(await (await reloaded(knn)).predict(row)).to.eql(['no']);
});
