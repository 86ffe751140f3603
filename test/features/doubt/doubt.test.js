/** `coverage`, `unknown` and the warning `outOfRange`. */
import { it } from 'node:test';
import { KnnClassifier, KnnRegressor } from 'knn-classifier/core';
import { meanOf } from '../../support/claims.js';
import { generator, times } from '../../support/data.js';
import { expect } from '../../support/expect.js';
import { madeUpWords, mixedTable, priceTable, shuffled } from '../../support/synthetic.js';
import { fitted, recordsOf, reloaded } from '../../support/tables.js';

const share = (list, test) => list.filter(test).length / list.length;
const codes = ({ warnings }) => warnings.map(({ code }) => code);

/** The noise is ten times as large where x is above 5. */
function unevenTable(seed, rows) {
  const { gaussian, uniform } = generator(seed);
  return times(rows, () => {
    const x = 10 * uniform();
    return { x, other: gaussian(), price: 3 * x + gaussian() * (x > 5 ? 5 : 0.5) };
  });
}

/** Three classes that overlap. */
function overlapping(seed, rows) {
  const { gaussian, integer } = generator(seed);
  return times(rows, () => integer(3)).map((c) => ({
    x: 1.5 * c + gaussian(),
    y: gaussian(),
    label: 'abc'[c],
  }));
}

const priced = (rows, options) => fitted(rows, options, { label: 'price' }, KnnRegressor);

for (const options of [{ k: 1, scale: 'none' }, {}, { k: 7, scale: 'embedding' }]) {
  it(`gives intervals that hold as often as stated, and are narrower where neighbours agree, under ${JSON.stringify(options)}`, async () => {
    const [knn, other] = await Promise.all(
      [1, 3].map((seed) => priced(unevenTable(seed, 1200), options)),
    );
    const unseen = unevenTable(2, 2000);
    for (const coverage of [0.8, 0.95]) {
      const [intervals, others] = await Promise.all(
        [knn, other].map(async (model) => {
          model.configure({ coverage });
          return (await model.estimateAll(unseen)).map(({ interval }) => interval);
        }),
      );
      const held = share([...intervals, ...others], ([low, high], i) => {
        const { price } = unseen[i % unseen.length];
        return low <= price && price <= high;
      });
      expect(held).to.be.closeTo(coverage, 0.035);
      const width = (test) =>
        intervals.reduce((sum, [low, high], i) => sum + (test(unseen[i].x) ? high - low : 0), 0);
      expect(width((x) => x < 4)).to.be.below(width((x) => x > 6) / 2);
    }
    expect((await knn.evaluate({ folds: 2 })).coverage).to.be.closeTo(0.95, 0.03);
  });

  it(`gives sets that hold as often as stated, and calls that share unknown, under ${JSON.stringify(options)}`, async () => {
    const [knn, unseen] = [await fitted(overlapping(1, 1200), options), overlapping(2, 2000)];
    const plain = await knn.classifyAll(unseen);
    knn.configure({ coverage: 0.9 });
    const answers = await knn.classifyAll(unseen);
    expect(share(answers, ({ set }, i) => set.includes(unseen[i].label))).to.be.closeTo(0.9, 0.03);
    expect(share(answers, ({ set }) => set.length === 1)).to.be.within(0.1, 0.7);
    expect(answers).to.eql(
      plain.map((each, i) => ({ ...each, set: [each.label, ...answers[i].set.slice(1)] })),
    );
    knn.configure({ coverage: null, unknown: 0.05 });
    const labels = await knn.predict(unseen);
    expect(share(labels, (label) => label === null)).to.be.within(0.03, 0.07);
    expect((await knn.classifyAll(unseen)).map(({ label }) => label)).to.eql(labels);
    const far = await knn.classify({ x: 1, y: 30 });
    expect([far.label, far.unknown, codes(far)]).to.eql([
      null,
      true,
      ['outOfRange', 'unlikeExamples'],
    ]);
  });
}

it('calls that share unknown on a small table whose folds learn other weights', async () => {
  function passengers(seed, count) {
    const { integer, uniform } = generator(seed);
    return times(count, () => {
      const [deck, sex, age, port] = [integer(3), integer(2), 1 + integer(70), integer(3)];
      const fare = Math.round(8 / (0.02 + uniform()));
      const saved = uniform() < 0.1 + 0.5 * sex + 0.12 * deck + (age < 10 ? 0.2 : 0);
      return { deck, sex, age, port, fare, label: saved ? 'yes' : 'no' };
    });
  }
  for (let seed = 1; seed <= 8; seed++) {
    const knn = await fitted(passengers(seed, 600), { scale: 'learned', unknown: 0.05 });
    const labels = await knn.predict(passengers(100 + seed, 1000));
    expect(share(labels, (label) => label === null)).to.be.within(0.02, 0.09);
  }
});

it('calls a gap between the examples unknown, though it is within every range', async () => {
  const ring = times(200, (i) => [Math.cos(i), Math.sin(i)]);
  const knn = new KnnClassifier({ unknown: 0.05 });
  await knn.fit(
    ring,
    ring.map(([x]) => Number(x > 0)),
  );
  expect(await knn.predict([[0.1, 0], ring[0]])).to.eql([null, 1]);
  expect((await knn.evaluate()).unanswered).to.be.within(1, 14);
});

it('makes no promise that too few examples cannot keep', async () => {
  const estimate = async (rows) =>
    (await priced(priceTable(1, rows), { coverage: 0.9 })).estimate({ area: 70, distance: 9000 });
  for (const rows of [1, 8]) {
    const { interval, warnings } = await estimate(rows);
    expect([interval, warnings.at(-1).values]).to.eql([
      [0, Infinity],
      { coverage: 0.9, needed: 9 },
    ]);
  }
  expect((await estimate(9)).interval.every(Number.isFinite)).to.equal(true);
  const answer = await (
    await fitted(overlapping(1, 12), { coverage: 0.99 })
  ).classify({ x: 0, y: 0 });
  expect([answer.set.toSorted(), codes(answer)]).to.eql([['a', 'b', 'c'], ['tooFewForCoverage']]);
});

it('is the same in any order of rows, is saved, and follows the examples', async () => {
  const [rows, queries, options] = [
    unevenTable(1, 300),
    unevenTable(2, 20),
    { coverage: 0.9, unknown: 0.02 },
  ];
  const intervalsOf = async (knn) =>
    (await knn.estimateAll(queries)).map(({ interval }) => interval);
  const whole = await priced(rows, options);
  const expected = await intervalsOf(whole);
  expect(await intervalsOf(await priced(shuffled(rows, 1), options))).to.eql(expected);

  const grown = await priced(rows.slice(0, 200), options);
  expect(await intervalsOf(grown)).not.to.eql(expected);
  await grown.add(
    rows.slice(200),
    rows.slice(200).map(({ price }) => price),
  );
  expect(await intervalsOf(grown)).to.eql(expected);

  await whole.add(queries[0], 1);
  const copy = await reloaded(whole);
  expect([copy.options.coverage, await intervalsOf(copy)]).to.eql([0.9, await intervalsOf(whole)]);
});

it('refuses a value that is no share', () => {
  for (const name of ['coverage', 'unknown']) {
    for (const value of [0, 1, 90, NaN, '0.9', true]) {
      expect(() => new KnnClassifier({ [name]: value }))
        .to.throw('above 0 and below 1')
        .with.property('code', 'invalidOption');
    }
  }
});

it('keeps every scaling rising beyond the examples, and warns there', async () => {
  const incomes = times(60, (i) => ({ income: 30_000 * (i + 1), label: i < 30 ? 'low' : 'high' }));
  for (const scale of ['rank', 'learned', 'standard']) {
    const knn = await fitted(incomes, { k: 1, scale });
    const answers = await knn.classifyAll([1.9e6, 1e7, 1e12].map((income) => ({ income })));
    const [near, far, farthest] = answers.map(({ neighbors }) => neighbors[0].distance);
    expect([near > 0, far > 10 * near, farthest > 1e4 * far]).to.eql([true, true, true]);
    expect(answers.map(codes)).to.eql([[], ['outOfRange'], ['outOfRange']]);
  }
  const houses = await priced(times(80, (i) => ({ feet: 800 + 40 * i, price: 1000.5 * i })));
  const warningsAt = async (feet) =>
    (await houses.estimate({ feet })).warnings.map(({ values }) => values);
  expect([
    await warningsAt(12_000),
    await warningsAt(-1500),
    await warningsAt(4200),
    await warningsAt(600),
  ]).to.eql([[{ column: 'feet', above: true }], [{ column: 'feet', above: false }], [], []]);
});

it('ranks the features that matter, under any scaling, and gives noise nothing', async () => {
  for (const scale of ['standard', 'learned', 'embedding']) {
    const found = await (await fitted(mixedTable(1, 400), { scale })).importances();
    expect(found.slice(0, 2).map(({ feature }) => feature)).to.have.members(['signal', 'kind']);
    expect([found[1].importance > 0.1, Math.abs(found[2].importance) < 0.025]).to.eql([true, true]);
  }
  // Shuffling the only feature of two even classes loses half of a perfect score.
  const even = await fitted(
    times(200, (i) => ({ x: i + 1000 * (i % 2), label: i % 2 })),
    { k: 1, scale: 'none' },
  );
  expect((await even.importances())[0].importance).to.be.closeTo(0.5, 0.06);
  const [[top], [first]] = [
    await (await priced(priceTable(1, 200))).importances(),
    await (await fitted(await recordsOf('iris'))).importances(),
  ];
  expect([top.feature, top.importance > 1.5, first.feature.startsWith('petal')]).to.eql([
    'area',
    true,
    true,
  ]);
});

it('calls that share unknown among unlearned texts, of which many have words of their own', async () => {
  const words = madeUpWords(3, 300);
  function messages(seed, count) {
    const { integer } = generator(seed);
    const name = () => times(7, () => String.fromCharCode(97 + integer(26))).join('');
    return times(count, () =>
      [...times(6, () => words[integer(300)]), ...times(integer(5), name)].join(' '),
    );
  }
  const shares = [];
  for (const seed of [1, 2, 3]) {
    const knn = new KnnClassifier({ unknown: 0.05, scale: 'none' });
    await knn.fit(
      messages(seed, 400),
      times(400, (i) => i % 2),
    );
    shares.push(share(await knn.predict(messages(seed + 10, 1000)), (label) => label === null));
  }
  expect(meanOf(shares)).to.be.within(0.02, 0.09);
});
