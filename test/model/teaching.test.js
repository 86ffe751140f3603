/** A model that is taught is as good as one that is fitted, and its score is its own. */
import { it } from 'node:test';
import { KnnClassifier, KnnRegressor } from 'knn-classifier/core';
import { generator, times } from '../support/data.js';
import { expect } from '../support/expect.js';
import { ALL, further } from '../support/extent.js';
import { mixedTable, priceTable, shuffled } from '../support/synthetic.js';
import { recordsOf, fitted, reloaded } from '../support/tables.js';

const labelsOf = (records, label = 'label') => records.map((record) => record[label]);
const weightsOf = async (knn) =>
  Object.fromEntries((await knn.describe()).features.map(({ name, weight }) => [name, weight]));
const stateOf = async (knn) => [await weightsOf(knn), knn.options.k, knn.options.scale];

/** Two thirds to train on, and the rest. */
async function split(name) {
  const records = shuffled(await recordsOf(name), 1);
  const cut = Math.round((2 * records.length) / 3);
  return [records.slice(0, cut), records.slice(cut)];
}

it('is as good as a fit after three penguins and one add of the rest', async () => {
  const [training, unseen] = await split('penguins');
  const knn = await fitted(training.slice(0, 3), {}, { label: 'species' });
  await knn.add(training.slice(3), labelsOf(training.slice(3), 'species'));
  const fresh = await fitted(training, {}, { label: 'species' });
  expect(await knn.predictProba(unseen)).to.eql(await fresh.predictProba(unseen));
  expect(await knn.score(unseen, labelsOf(unseen, 'species'))).to.be.at.least(0.95);
  expect(await knn.evaluate()).to.eql(await fresh.evaluate());
});

for (const [name, label, Estimator] of [
  ['penguins', 'species', KnnClassifier],
  ...further(['iris', 'species', KnnClassifier], ['wine', 'cultivar', KnnClassifier]),
  ['penguins', 'body_mass_g', KnnRegressor],
]) {
  it(`is within 3 points of a fit when ${label} of ${name} is taught row by row`, async () => {
    const [training, unseen] = (await split(name)).map((part) =>
      part.filter((record) => !['', 'NA'].includes(record[label])),
    );
    const labelOf = (record) =>
      Estimator === KnnRegressor ? Number(record[label]) : record[label];
    const knn = await fitted(training.slice(0, 3), {}, { label }, Estimator);
    let selections = 0;
    for (const record of training.slice(3)) {
      await knn.add(record, labelOf(record));
      // A selection fills the first half of a call's progress.
      let selected = false;
      await knn.predict(unseen[0], { onProgress: (fraction) => (selected ||= fraction < 0.5) });
      selections += Number(selected);
    }
    const scoreOf = (model) => model.score(unseen, unseen.map(labelOf));
    expect(await scoreOf(knn)).to.be.above(
      (await scoreOf(await fitted(training, {}, { label }, Estimator))) - 0.03,
    );
    expect(selections).to.be.within(10, training.length / 3);
  });
}

it('learns weights from single adds to an empty model', async () => {
  const table = mixedTable(1, 200);
  const rows = table.map(({ loud, signal }) => [loud, signal]);
  const [knn, fresh] = times(2, () => new KnnClassifier({ k: 5, scale: 'learned' }));
  for (const [i, row] of rows.entries()) {
    await knn.add(row, table[i].label);
    if (i === 0) await knn.neighbors(row, { k: 1 });
  }
  await fresh.fit(rows, labelsOf(table));
  const { distances } = await knn.neighbors([[1e5, 0.5]]);
  expect(distances).to.eql((await fresh.neighbors([[1e5, 0.5]])).distances);
  expect(distances[4]).to.be.above(0);
});

it('follows a regression into a new range', async () => {
  const { uniform } = generator(1);
  const line = (count, from, to) =>
    times(count, () => from + (to - from) * uniform()).map((x) => ({
      x,
      noise: 1000 * uniform(),
      y: 3 * x,
    }));
  const knn = await fitted(line(300, 0, 1), {}, {}, KnnRegressor);
  expect(knn.options.scale).to.equal('learned');
  // Under a fifth of the examples, so it is the range that calls for a new selection.
  const [added, unseen] = [line(55, 2, 7), line(100, 2, 7)];
  await knn.add(added, labelsOf(added, 'y'));
  expect(await knn.score(unseen, labelsOf(unseen, 'y'))).to.be.above(0.95);
});

it('counts a column that was constant at the fit, once it varies', async () => {
  const table = mixedTable(1, 200).map((record) => ({ flag: 0, ...record }));
  const knn = await fitted(table);
  const marked = mixedTable(2, 30).map((record) => ({ flag: 1, ...record }));
  await knn.add(
    marked.slice(0, 20),
    times(20, () => 'marked'),
  );
  expect(await knn.predict(marked.slice(20))).to.eql(times(10, () => 'marked'));
});

it('counts a feature again once its weight of 0 is taken back', async () => {
  const table = mixedTable(1, 200);
  const knn = await fitted(table, { featureWeights: { signal: 0 } });
  expect((await weightsOf(knn)).signal).to.equal(0);
  knn.configure({ featureWeights: null });
  expect(await stateOf(knn)).to.eql(await stateOf(await fitted(table)));
  expect((await weightsOf(knn)).signal).to.equal(1);
});

it('keeps its selection through edits of under a fifth, and through a save', async () => {
  const table = mixedTable(1, 300).map((record) => ({ ...record, loud: record.loud % 1e5 }));
  const knn = await fitted(table);
  const before = await stateOf(knn);
  await knn.add(table.slice(0, 20), labelsOf(table.slice(0, 20)));
  await knn.remove(times(20, (i) => 100 + i));
  await knn.relabel(
    times(19, (i) => 200 + i),
    labelsOf(table.slice(200, 219)).map((label) => (label === 'yes' ? 'no' : 'yes')),
  );
  expect(await stateOf(knn)).to.eql(before);
  const loaded = await reloaded(knn);
  expect(await loaded.classifyAll(table)).to.eql(await knn.classifyAll(table));
  for (const model of [knn, loaded]) await model.remove(150);
  expect(await stateOf(knn)).not.to.eql(before);
  expect(await stateOf(loaded)).to.eql(await stateOf(knn));
});

it('selects with progress in the call that needs it, and can be cancelled there', async () => {
  const [first, more] = [priceTable(1, 50), priceTable(2, 400)];
  const knn = await fitted(first, {}, {}, KnnRegressor);
  const options = knn.options;
  await knn.add(more, labelsOf(more, 'price'));
  const aborter = new AbortController();
  const cancelled = knn.predict(first, {
    signal: aborter.signal,
    onProgress: (fraction) => fraction > 0.1 && aborter.abort(),
  });
  expect(await cancelled.catch(({ name }) => name)).to.equal('AbortError');
  expect(knn.options).to.eql(options);
  expect(await knn.predict(first)).to.eql(
    await (await fitted([...first, ...more], {}, {}, KnnRegressor)).predict(first),
  );
});

it('is one model whether maxDistance is set before the fit or after it', async () => {
  const wine = await recordsOf('wine');
  const before = new KnnClassifier({ maxDistance: 2 });
  const { warnings } = await before.fitTable(wine, { label: 'cultivar' });
  const after = await fitted(wine, {}, { label: 'cultivar' });
  expect(after.options.scale).not.to.equal('none');
  after.configure({ maxDistance: 2 });
  expect(await after.classifyAll(wine)).to.eql(await before.classifyAll(wine));
  expect([after.options, await after.evaluate()]).to.eql([before.options, await before.evaluate()]);
  expect(after.options.scale).to.equal('none');
  for (const each of [warnings, (await after.describe()).warnings]) {
    expect(each.map(({ code }) => code)).to.eql(['scalingWouldHelp']);
  }
});

it('takes a k that lets a new class win, or warns of the class', async () => {
  const knn = await fitted(await recordsOf('iris'));
  expect(knn.options.k).to.be.above(2);
  const flower = [5, 2, 2.5, 2.4];
  await knn.add(flower, 'fourth');
  expect(await knn.predict(flower)).to.eql(['fourth']);
  expect((await knn.describe()).warnings).to.eql([]);
  knn.configure({ k: 19 });
  const [{ code, values }] = (await knn.describe()).warnings;
  expect([code, values]).to.eql(['smallClass', { label: 'fourth', count: 1, k: 19 }]);
});

/** What each record is to become, as plain lists. A fresh fit of `records` is the reference. */
const ACTIONS = {
  async add(world) {
    const added = times(1 + world.random.integer(12), world.newRecord);
    const ids = await world.knn.add(added, labelsOf(added));
    world.records.push(...added.map((record, i) => ({ ...record, id: ids[i] })));
  },
  async remove({ knn, records, random }) {
    if (records.length < 20) return;
    await knn.remove(
      records.splice(random.integer(records.length - 8), 1 + random.integer(8)).map(({ id }) => id),
    );
  },
  async relabel({ knn, records, random, newRecord }) {
    const record = records[random.integer(records.length)];
    await knn.relabel(record.id, (record.label = newRecord().label));
  },
  configure({ knn, options, random }) {
    const choices = {
      metric: ['manhattan', 'cosine', null],
      weights: ['distance', null],
      k: [3, null],
      scale: ['rank', 'standard', 'learned', null, null],
      featureWeights: [{ size: 0 }, null],
    };
    const name = Object.keys(choices)[random.integer(5)];
    knn.configure({
      [name]: (options[name] = choices[name][random.integer(choices[name].length)]),
    });
  },
  async reload(world) {
    const answers = await world.knn.predict(world.records);
    world.knn = await reloaded(world.knn);
    expect(await world.knn.predict(world.records)).to.eql(answers);
  },
  query: ({ knn, newRecord }) => knn.predict(newRecord()),
};

for (const Estimator of [KnnClassifier, KnnRegressor]) {
  it(`gives a fresh fit's answers after random edits of a ${Estimator.name}`, async () => {
    for (let seed = 0; seed < Number(process.env.TEST_SEEDS ?? (ALL ? 12 : 6)); seed++) {
      const random = generator(seed);
      const pick = (list) => list[Math.floor(list.length * random.uniform() ** 2)];
      const sometimes = (value) => (random.uniform() < 0.1 ? null : value);
      const newRecord = () => {
        const [size, shop] = [random.gaussian(), pick(['Aldi', 'Shell', 'Vet', 'Cinema', 'Zoo'])];
        const amount = Number((size + shop.length + random.gaussian() / 3).toFixed(2));
        return {
          size: sometimes(size),
          noise: Math.round(1000 * random.uniform()),
          shop: sometimes(shop),
          level: sometimes(pick(['high', 'low', 'medium', 'very low'])),
          label:
            Estimator === KnnRegressor
              ? amount
              : pick([amount > 4.5 ? 'dear' : 'cheap', 'dear', 'odd']),
        };
      };
      const columns = { label: 'label', features: ['size', 'noise', 'shop', 'level'] };
      const records = times(12, (id) => ({ ...newRecord(), id }));
      const world = {
        random,
        newRecord,
        records,
        options: {},
        knn: await fitted(records, {}, columns, Estimator),
      };
      const trail = times(14, () => Object.keys(ACTIONS)[random.integer(6)]);
      for (const name of trail) await ACTIONS[name](world);

      const { knn, options } = world;
      // To set an option again asks for a fresh choice.
      knn.configure({ k: options.k ?? 'auto', scale: options.scale ?? 'auto' });
      const fresh = await fitted(records, options, columns, Estimator);
      const queries = [...times(20, newRecord), { ...newRecord(), shop: 'Kiosk' }];
      const answersOf = async (model, idOf) => {
        const all = await (model.classifyAll ?? model.estimateAll).call(model, queries);
        const { mistakes, predictions, ...scores } = await model.evaluate({ folds: 2 });
        const answers = all.map(({ neighbors, ...rest }) => ({
          ...rest,
          neighbors: neighbors.map(({ id, distance }) => [idOf(id), distance]),
        }));
        return {
          answers,
          options: model.options,
          scores,
          wrong: mistakes?.length,
          predicted: predictions?.predicted,
        };
      };
      expect(await answersOf(knn, (id) => id), `seed ${seed}: ${trail}`).to.eql(
        await answersOf(fresh, (id) => records[id].id),
      );
    }
  });
}
