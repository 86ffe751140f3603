/** `calibrate`: confidence as the chance of being right. */
import { it } from 'node:test';
import { KnnClassifier } from 'knn-classifier/core';
import { areaUnderCurve, meanOf } from '../../support/claims.js';
import { generator, times } from '../../support/data.js';
import { expect, rejects } from '../../support/expect.js';
import { interactingTable, mixedTable, shuffled, topicTexts } from '../../support/synthetic.js';
import { fitted, input, recordsOf, reloaded } from '../../support/tables.js';

/** One text in five has a label at random. */
function noisyTexts(seed, rows) {
  const [[texts, labels], { uniform, integer }] = [topicTexts(seed, rows), generator(seed + 50)];
  return [texts, labels.map((label) => (uniform() < 0.2 ? `topic ${integer(4)}` : label))];
}

function meansOf(answers, labels) {
  const confidences = answers.map(({ confidence }) => confidence);
  const right = answers.map(({ label }, i) => label === labels[i]);
  return [meanOf(confidences), meanOf(right), areaUnderCurve(confidences, right)];
}

it('is as sure of texts as it is right, though the neighbours agree', async () => {
  const [knn, [texts, labels]] = [new KnnClassifier(), noisyTexts(2, 2000)];
  await knn.fit(...noisyTexts(1, 1000));
  const answers = await knn.classifyAll(texts);
  const [confidence, accuracy] = meansOf(answers, labels);
  expect(confidence).to.be.closeTo(accuracy, 0.04);
  expect(answers.filter((answer) => answer.confidence === 1)).to.eql([]);
});

it('agrees in every form, keeps the shares in votes, and is saved', async () => {
  const rows = mixedTable(1, 200);
  const [knn, unseen] = [await fitted(rows), mixedTable(2, 100)];
  const [answers, chances] = [await knn.classifyAll(unseen), await knn.predictProba(unseen)];
  answers.forEach(({ label, confidence, probabilities }, i) => {
    expect(probabilities[0]).to.eql({ label, probability: confidence });
    expect(chances[i][knn.classes.indexOf(label)]).to.equal(confidence);
    expect(chances[i][0] + chances[i][1]).to.be.closeTo(1, 1e-9);
  });
  expect(await (await reloaded(knn)).classifyAll(unseen)).to.eql(answers);
  expect(await (await fitted(shuffled(rows, 1))).predictProba(unseen)).to.eql(chances);
  knn.configure({ calibrate: false });
  const shares = (await knn.classifyAll(unseen)).map(({ probabilities }) =>
    probabilities.map(({ label, probability }) => ({ label, share: probability })),
  );
  expect(answers.map(({ votes }) => votes)).to.eql(shares);
});

it('is on from 30 examples, where k is chosen or the scaling is learned', async () => {
  const cases = [
    [30, {}, true],
    [29, {}, false],
    [60, { k: 5, scale: 'standard' }, false],
    [60, { k: 5, scale: 'learned' }, true],
    [60, { k: 5, scale: 'standard', calibrate: true }, true],
  ];
  for (const [rows, options, expected] of cases) {
    const knn = await fitted(mixedTable(1, rows), options);
    expect(knn.options.calibrate, JSON.stringify([rows, options])).to.equal(expected);
  }
});

it('gives a call with its own k a calibration of its own', async () => {
  const [rows, unseen] = [interactingTable(1, 600), interactingTable(2, 1500)];
  const options = { scale: 'standard', calibrate: true, coverage: 0.9 };
  const own = await (await fitted(rows, { ...options, k: 25 })).classifyAll(unseen, { k: 1 });
  expect(own).to.eql(await (await fitted(rows, { ...options, k: 1 })).classifyAll(unseen));
  const [confidence, accuracy, auc] = meansOf(
    own,
    unseen.map(({ label }) => label),
  );
  expect(confidence).to.be.closeTo(accuracy, 0.05);
  expect(auc).to.be.above(0.6);
});

it('catches as many new cases at a threshold as its curve says, within the margin', async () => {
  const rare = (seed, count) => {
    const { gaussian, uniform } = generator(seed);
    return times(count, () => Number(uniform() < 0.15)).map((ill) => ({
      ...Object.fromEntries(times(8, (j) => [`x${j}`, gaussian() + (j < 3 ? ill : 0)])),
      label: ill ? 'ill' : 'well',
    }));
  };
  const cases = rare(200, 6000).filter(({ label }) => label === 'ill');
  const misses = [];
  for (let seed = 1; seed <= 10; seed++) {
    const knn = await fitted(rare(seed, 400), { threshold: { ill: 0.2 } });
    const { roc, confusion } = await knn.evaluate();
    const { caught, margin } = roc.points.findLast(({ threshold }) => threshold >= 0.2);
    expect([roc.label, caught, margin < 0.17]).to.eql(['ill', confusion[0][0], true]);
    const share = meanOf((await knn.predict(cases)).map((label) => label === 'ill'));
    misses.push((share - caught / roc.positives) / margin);
  }
  expect(misses.filter((miss) => Math.abs(miss) > 1).length).to.be.at.most(1);
  expect(meanOf(misses)).to.be.closeTo(0, 0.3);
});

it('finds no more in the chances of a rare class than there is, where the labels are random', async () => {
  const areas = [];
  for (const seed of times(20, (i) => i + 1)) {
    const { uniform, gaussian } = generator(seed);
    const knn = new KnnClassifier({ k: 61, scale: 'none', weights: 'auto', calibrate: true });
    await knn.fit(
      times(600, () => times(8, gaussian)),
      times(600, () => (uniform() < 0.05 ? 'bad' : 'good')),
    );
    areas.push((await knn.evaluate()).auc);
  }
  expect(meanOf(areas)).to.be.within(0.44, 0.56);
});

it('refuses a third class under a threshold, and can still be saved', async () => {
  const knn = await fitted(mixedTable(1, 60), { threshold: { yes: 0.3 } });
  expect((await rejects(knn.add(mixedTable(2, 1), ['maybe']))).code).to.equal('notTwoClasses');
  expect((await reloaded(knn)).classes).to.eql(['no', 'yes']);
});

it('finds first the ticket that says the same, and is unsure of nonsense', async () => {
  const tickets = await recordsOf('tickets');
  for (const scale of ['auto', 'embedding']) {
    const knn = await fitted(tickets, { scale });
    const { neighbors } = await knn.classify('where is my parcel');
    expect(tickets[neighbors[0].row].message).to.include('Where is my parcel?');
    const nonsense = ['asdf qwer zxcv', 'blah blah blah'];
    for (const { confidence } of await knn.classifyAll(nonsense)) {
      expect(confidence).to.be.below(0.5);
    }
    knn.configure({ unknown: 0.02 });
    expect(await knn.predict(nonsense)).to.eql([null, null]);
  }
});

it('is unsure of a payee that it has never seen, whatever the amount', async () => {
  const knn = await fitted(input('books.csv'));
  const rows = [-5, -50, -400].map((Amount) => ({ Memo: 'qqqq', Amount }));
  for (const { confidence } of await knn.classifyAll(rows)) expect(confidence).to.be.below(0.4);
});

it('is left as it was by a cancelled call, with its choice and its vectors', async () => {
  const embed = (texts) => texts.map((text) => times(8, (j) => text.charCodeAt(3 * j) % 7));
  for (const options of [{}, { embedder: { id: 'letters', embed } }]) {
    const outcomes = [];
    for (const cancels of [false, true]) {
      const knn = new KnnClassifier(options);
      await knn.fit(...noisyTexts(1, 200));
      await knn.add(...noisyTexts(2, 100));
      const [[queries], aborter] = [noisyTexts(3, 200), new AbortController()];
      const onProgress = (share) => share > 0.6 && aborter.abort();
      if (cancels) {
        const error = await rejects(knn.predict(queries, { signal: aborter.signal, onProgress }));
        expect(error.name).to.equal('AbortError');
      }
      await knn.remove(times(10, (id) => id));
      outcomes.push([await knn.predictProba(queries), await knn.save()]);
    }
    expect(outcomes[1]).to.eql(outcomes[0]);
  }
});

it('holds among more rows than an embedding trains on', async () => {
  const noisy = (seed, count) => {
    const { uniform } = generator(seed + 50);
    return interactingTable(seed, count).map((row) =>
      uniform() < 0.2 ? { ...row, label: 'same' } : row,
    );
  };
  const [knn, unseen] = [await fitted(noisy(1, 48_000), { scale: 'embedding' }), noisy(2, 4000)];
  const labels = unseen.map(({ label }) => label);
  const [confidence, accuracy] = meansOf(await knn.classifyAll(unseen), labels);
  expect(confidence).to.be.closeTo(accuracy, 0.02);
  knn.configure({ unknown: 0.05 });
  expect(meanOf((await knn.predict(unseen)).map((label) => label === null))).to.be.within(
    0.03,
    0.07,
  );
});

/** Few features matter, and those have few values, so the weights in force leave many rows at the distance 0. */
function loans(seed, count) {
  const { uniform, integer, gaussian } = generator(seed);
  return times(count, () => {
    const [grade, term] = [integer(6), integer(2)];
    const noise = Object.fromEntries(times(8, (j) => [`x${j}`, gaussian()]));
    return {
      grade,
      term,
      ...noise,
      label: uniform() < 0.02 + 0.03 * grade * (1 + term) ? 'bad' : 'good',
    };
  });
}

function forms(seed, count) {
  const { uniform, integer } = generator(seed);
  return times(count, () => {
    const [home, job, area] = times(3, () => integer(6));
    const label = uniform() < 0.15 + 0.06 * (home + job * (area % 2)) ? 'bad' : 'good';
    return { home: `h${home}`, job: `j${job}`, area: `a${area}`, label };
  });
}

for (const [name, table, scale] of [
  ['learned weights that leave few values', loans, 'learned'],
  ['an embedding of rows that recur', forms, 'embedding'],
]) {
  it(`states the score and the catch of ${name}`, async () => {
    const [gaps, held] = [[], []];
    for (const seed of times(8, (i) => i + 1)) {
      const [knn, unseen] = [await fitted(table(seed, 1500), { scale }), table(seed + 9, 6000)];
      const { accuracy, roc, folds } = await knn.evaluate();
      expect(folds).to.equal(scale === 'learned' ? null : 5);
      gaps.push(
        accuracy -
          (await knn.score(
            unseen,
            unseen.map(({ label }) => label),
          )),
      );
      const cases = unseen.filter(({ label }) => label === roc.label);
      for (const share of [0.5, 0.8, 0.9]) {
        const { threshold, caught, margin } = roc.points.find(
          (point) => point.caught >= share * roc.positives,
        );
        knn.configure({ threshold: { [roc.label]: threshold } });
        const got = meanOf((await knn.predict(cases)).map((label) => label === roc.label));
        held.push(Math.abs(got - caught / roc.positives) <= margin);
      }
    }
    expect(meanOf(gaps)).to.be.closeTo(0, 0.015);
    // Nineteen in twenty, less two standard errors of 24 trials.
    expect(meanOf(held)).to.be.at.least(0.86);
  });
}

it('says nothing of the score without copies where those have several labels', async () => {
  const { duplicates } = await (await fitted(forms(1, 600), { k: 15, scale: 'none' })).evaluate();
  expect(duplicates.count).to.be.above(200);
  expect(duplicates.gain).to.equal(null);
});

it('keeps the winner’s own chance where another class seems likelier', async () => {
  // A day's rows share their weather, so the nearest row is of another shop.
  const days = (seed, count) => {
    const { gaussian } = generator(seed);
    return times(count, () => times(2, gaussian)).flatMap(([heat, wind]) =>
      times(8, (shop) => ({ heat, wind, sales: (shop + gaussian()) / 30, label: `shop ${shop}` })),
    );
  };
  const rows = shuffled(days(1, 500), 1);
  const [knn, unseen] = [
    await fitted(rows.slice(0, 2500), { k: 3, scale: 'none', calibrate: true }),
    rows.slice(2500),
  ];
  const answers = await knn.classifyAll(unseen);
  const [confidence, accuracy] = meansOf(
    answers,
    unseen.map(({ label }) => label),
  );
  expect(confidence).to.be.closeTo(Math.max(accuracy, 1 / 8), 0.04);
  for (const { probabilities } of answers) {
    expect(probabilities[0].probability).to.be.above(probabilities[1].probability);
    expect(probabilities.reduce((sum, { probability }) => sum + probability, 0)).to.be.closeTo(
      1,
      1e-9,
    );
  }
});
