import { readFileSync } from 'node:fs';
import { it } from 'node:test';
import { KnnClassifier, KnnRegressor } from 'knn-classifier/core';
import { generator, times } from '../../support/data.js';
import { expect, rejects } from '../../support/expect.js';
import { mixedTable, priceTable, shuffled } from '../../support/synthetic.js';
import { fitted } from '../../support/tables.js';

const TABLE = mixedTable(1, 300);
const UNSEEN = mixedTable(2, 300);

const weightsOf = async (knn) =>
  Object.fromEntries((await knn.describe()).features.map(({ name, weight }) => [name, weight]));
const stateOf = async (knn) => [knn.options.k, knn.options.scale, await weightsOf(knn)];
const distancesOf = async (knn, row) =>
  (await knn.classify(row)).neighbors.map(({ distance }) => distance);
const accuracyOf = (knn) =>
  knn.score(
    UNSEEN,
    UNSEEN.map(({ label }) => label),
  );

it('learns which columns of a table matter, unless the options are set', async () => {
  const knn = await fitted(TABLE);
  const { signal, kind, loud, quiet } = await weightsOf(await fitted(TABLE, { scale: 'learned' }));
  expect(knn.options.scale).to.be.oneOf(['learned', 'embedding']);
  expect(Math.min(signal, kind)).to.be.above(2 * Math.max(loud, quiet));
  expect(await accuracyOf(knn)).to.be.above(0.9);

  const plain = await fitted(TABLE, { k: 1, scale: 'none' });
  expect(plain.options).to.include({ k: 1, scale: 'none' });
  expect(await accuracyOf(plain)).to.be.below(0.6);
  const { k, scale } = (await fitted(TABLE, { k: 40 })).options;
  expect(k).to.equal(40);
  expect(scale).to.be.oneOf(['learned', 'embedding']);
});

it("keeps the textbook's defaults for rows of numbers, and chooses there when asked", async () => {
  const knn = new KnnClassifier();
  await knn.fit(
    TABLE.map(({ loud, signal }) => [loud, signal]),
    TABLE.map(({ label }) => label),
  );
  expect(knn.options).to.include({ k: 1, scale: 'none' });
  knn.configure({ k: 'auto', scale: 'auto' });
  await knn.predict([[0, 0]]);
  expect(knn.options.k).to.be.above(1);
  expect(knn.options.scale).not.to.be.oneOf(['none', 'auto']);
});

it("leaves the textbook's table the distances that a student works out", async () => {
  const knn = await fitted(readFileSync(new URL('../../../data/textbook.csv', import.meta.url)));
  expect(knn.options).to.include({ k: 1, scale: 'none' });
  knn.configure({ k: 3 });
  expect(await distancesOf(knn, [3, 4.5])).to.eql([3.25, 4.25, 7.25].map(Math.sqrt));
});

for (const rows of [150, 4500]) {
  it(`gives the same model for ${rows} rows in any order`, async () => {
    const table = mixedTable(3, rows);
    const [one, other] = [await fitted(table), await fitted(shuffled(table, 1))];
    expect(await stateOf(other)).to.eql(await stateOf(one));
    expect(await other.predictProba(UNSEEN)).to.eql(await one.predictProba(UNSEEN));
  });
}

it('keeps the model that it had when choosing is cancelled', async () => {
  const knn = await fitted(priceTable(1, 100), {}, {}, KnnRegressor);
  const before = await knn.save();
  const aborter = new AbortController();
  const fractions = [];
  const onProgress = (fraction) => fractions.push(fraction) && fraction > 0.7 && aborter.abort();
  const error = await rejects(
    knn.fitTable(priceTable(2, 2000), {}, { signal: aborter.signal, onProgress }),
  );
  expect(error.name).to.equal('AbortError');
  expect(fractions).to.eql(fractions.toSorted((a, b) => a - b));
  expect(fractions.at(-1)).to.be.below(0.9);
  expect(await knn.save()).to.eql(before);
});

it('measures by rank, with equal values sharing a place', async () => {
  const knn = new KnnClassifier({ k: 5, scale: 'rank' });
  await knn.fit([[1], [10], [10], [1000], [1e9]], ['a', 'b', 'c', 'd', 'e']);
  expect(await distancesOf(knn, [1])).to.eql([0, 0.375, 0.375, 0.75, 1]);
  expect((await distancesOf(knn, [2e9]))[0]).to.be.closeTo(1, 1e-6);
  expect((await distancesOf(knn, [505]))[0]).to.equal(0.1875);
});

it('multiplies each scaled feature by its weight, given by name or by position', async () => {
  const table = 'x,y,label\n0,0,a\n10,1,b';
  for (const featureWeights of [{ y: 4, x: 3 }, [3, 4]]) {
    const knn = await fitted(table, { k: 2, scale: 'minmax', featureWeights });
    expect(await distancesOf(knn, [0, 0])).to.eql([0, 5]);
  }
  const codeOf = async (featureWeights) => (await rejects(fitted(table, { featureWeights }))).code;
  expect(await codeOf({ z: 1 })).to.equal('unknownWeight');
  expect(await codeOf([1])).to.equal('wrongWeightCount');
  expect(await codeOf([1, -1])).to.equal('invalidOption');
});

it('chooses for tables that leave nothing to learn', async () => {
  for (const table of [
    'x,label\n1,a',
    'x,label\n1,a\n1,b',
    `x,y,label\n${times(40, (i) => `${i % 7},3,a`).join('\n')}`,
    `x,label\n${times(40, (i) => `${i * i},class ${i}`).join('\n')}`,
  ]) {
    for (const scale of ['auto', 'learned', 'rank']) {
      const knn = new KnnClassifier({ scale });
      await knn.fitTable(table, { label: 'label' });
      const { data, dimensions } = await knn.examples();
      expect(await distancesOf(knn, data.slice(0, dimensions)), table).to.eql([0]);
    }
  }
});

it('scales the columns where a wide one hides all that tells of a rare class', async () => {
  for (const seed of times(6, (i) => i + 1)) {
    const { uniform, gaussian } = generator(seed);
    const loans = times(1500, () => {
      const rate = gaussian();
      return {
        amount: 1e4 * uniform(),
        rate,
        ...Object.fromEntries(times(4, (j) => [`x${j}`, gaussian()])),
        label: uniform() < 0.04 * Math.exp(0.5 * rate) ? 'bad' : 'good',
      };
    });
    expect((await fitted(loans)).options.scale, `seed ${seed}`).not.to.equal('none');
  }
});
