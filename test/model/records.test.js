/** An example stays what the user gave, through every edit. */
import { it } from 'node:test';
import { KnnClassifier, KnnRegressor, NearestNeighbors, readTable } from 'knn-classifier/core';
import { times } from '../support/data.js';
import { expect, rejects } from '../support/expect.js';
import { fitted, reloaded } from '../support/tables.js';

const PLAIN = { k: 1, scale: 'none' };
const SHOPS = [
  { shop: 'Aldi', label: 'food' },
  { shop: 'Shell', label: 'fuel' },
];

const numbersOf = async (knn) => [...(await knn.examples()).data];
const distancesOf = async (knn, row) =>
  (await knn.classify(row, { k: knn.size })).neighbors
    .toSorted((a, b) => a.id - b.id)
    .map(({ distance }) => distance);

it('takes in a category that no example had', async () => {
  const knn = await fitted(SHOPS);
  await knn.add({ shop: 'Vet' }, 'pets');
  await knn.add([{ shop: 'Cinema' }, { shop: 'VET' }], ['fun', 'pets']);
  for (const model of [knn, await reloaded(knn)]) {
    expect(await model.predict([{ shop: 'Vet' }, { shop: 'cinema' }])).to.eql(['pets', 'fun']);
    expect([model.dimensions, (await model.describe()).features[0].categories]).to.eql([
      4,
      ['Aldi', 'Cinema', 'Shell', 'Vet'],
    ]);
  }
});

it('keeps short codes apart that differ in case', async () => {
  const knn = await fitted('gene,label\nAA,x\nbb,y');
  await knn.add({ gene: 'Aa' }, 'z');
  expect(await knn.predict([{ gene: 'AA' }, { gene: 'Aa' }])).to.eql(['x', 'z']);
});

it('orders the steps of a scale as they come, and stops when a word is none of them', async () => {
  const knn = await fitted('risk,label\nlow,a\nhigh,b', PLAIN);
  await knn.add({ risk: 'medium' }, 'c');
  expect(await numbersOf(knn)).to.eql([0, 2, 1]);
  await knn.add({ risk: 'very low' }, 'd');
  expect(await numbersOf(knn)).to.eql([1, 3, 2, 0]);
  const [id] = await knn.add({ risk: 'unsure' }, 'e');
  expect([knn.dimensions, ...(await knn.predict([{ risk: 'unsure' }, { risk: 'high' }]))]).to.eql([
    5,
    'e',
    'b',
  ]);
  await knn.remove(id);
  expect(await numbersOf(knn)).to.eql([1, 3, 2, 0]);
});

it('imputes from the examples that there are, whenever the cell went missing', async () => {
  const knn = await fitted('x,label\n1.5,a\n2.5,a\n,b\n-999999999,a\n3.5,b');
  await knn.remove(3);
  expect(await numbersOf(knn)).to.eql([1.5, 2.5, 2.5, 3.5]);
  await knn.add({ x: null }, 'a');
  const loaded = await reloaded(knn);
  for (const model of [knn, loaded]) {
    await model.add({ x: 8.5 }, 'b');
    expect(await numbersOf(model)).to.eql([1.5, 2.5, 4, 3.5, 4, 8.5]);
    expect([...(await model.encode({ x: '' })).data]).to.eql([4]);
  }
});

it('saves nothing of a removed example, and keeps the meaning of rows of numbers', async () => {
  const table = times(40, (i) => ({
    x: i,
    noise: (i * 7919) % 1000,
    shop: 'ab'[i % 2].repeat(3),
    note: `n${i}`,
    label: i < 20 ? 'p' : 'q',
  }));
  table[7] = {
    x: -123456.789,
    noise: 1,
    shop: 'Secret shop',
    note: 'Secret note',
    label: 'Secret class',
  };
  const knn = await fitted(table, { scale: 'learned' }, { keep: ['note'] });
  const holds = async (part) => Buffer.from(await knn.save()).includes(part);
  const secrets = [
    'Secret shop',
    'Secret note',
    'Secret class',
    Buffer.from(Float64Array.of(-123456.789).buffer),
  ];
  expect(await Promise.all(secrets.map(holds))).to.eql([true, true, true, true]);
  const row = await knn.encode(table[30]);
  await knn.remove(7);
  expect(await Promise.all(secrets.map(holds))).to.eql([false, false, false, false]);
  expect(await (await reloaded(knn)).classifyAll(row)).to.eql(await knn.classifyAll(row));
});

for (const [metric, p, mismatch] of [
  ['euclidean', 2, Math.SQRT2],
  ['manhattan', 2, 2],
  ['chebyshev', 2, 1],
  ['minkowski', 3, 2 ** (1 / 3)],
  ['cosine', 2, 1],
]) {
  it(`puts a missing or unknown category a whole mismatch from any other, under ${metric}`, async () => {
    for (const backend of ['kdtree', 'scan']) {
      const knn = await fitted([...SHOPS, { shop: null, label: 'other' }], {
        ...PLAIN,
        metric,
        p,
        backend,
      });
      const expected = { Aldi: [0, 1, 1], Vet: [1, 1, 1], '': [1, 1, 1] };
      for (const [shop, mismatches] of Object.entries(expected)) {
        (await distancesOf(knn, { shop })).forEach((distance, id) =>
          expect(distance, `${shop} to ${id}`).to.be.closeTo(mismatch * mismatches[id], 1e-12),
        );
      }
    }
  });
}

it('weighs each missing category by its own feature', async () => {
  const knn = await fitted('a,b,label\nxx,uu,1\nyy,vv,2\n,,3', {
    ...PLAIN,
    metric: 'manhattan',
    featureWeights: { a: 3, b: 5 },
  });
  expect(await distancesOf(knn, { a: 'xx', b: null })).to.eql([10, 16, 16]);
});

it('leaves out a row that lacks a category, and no other, in leave-one-out', async () => {
  const knn = await fitted(
    [
      { shop: null, label: 'b' },
      ...times(3, () => SHOPS[0]),
      ...times(2, () => ({ shop: null, label: 'b' })),
    ],
    PLAIN,
    { features: ['shop'] },
  );
  // A row with no shop is tied with all five others: three of food, and two of its own class.
  expect((await knn.evaluate()).confusion).to.eql([
    [0, 3],
    [0, 3],
  ]);
});

it('relabels in place', async () => {
  const knn = await fitted('name,x,y,label\nAnn,1,,a\nBob,5,6,b\nCy,9,8,b', PLAIN, {
    features: ['x', 'y'],
    keep: ['name'],
  });
  await knn.relabel([0, 2], ['b', 'c']);
  for (const model of [knn, await reloaded(knn)]) {
    expect([model.classes, (await model.classify([1, 7])).neighbors]).to.eql([
      ['b', 'c'],
      [{ id: 0, label: 'b', distance: 0, weight: 1, row: 0, payload: { name: 'Ann' } }],
    ]);
    await model.add({ x: 0, y: 1 }, 'a');
    expect((await numbersOf(model))[1]).to.equal(5);
  }
  await knn.relabel([0, 1, 2], 'z');
  expect((await knn.examples()).labels).to.eql(['z', 'z', 'z', 'a']);
});

it('refuses a relabelling whole', async () => {
  const knn = new KnnRegressor();
  await knn.fit([[0], [1]], [5, 6]);
  const codeOf = async (...args) => (await rejects(knn.relabel(...args))).code;
  expect([
    await codeOf([0, 7], [1, 2]),
    await codeOf([0, 1], [1]),
    await codeOf([0, 1], [1, 'x']),
    await codeOf(0, NaN),
  ]).to.eql(['unknownId', 'wrongLabelCount', 'labelNotNumber', 'invalidLabels']);
  expect(await knn.predict([[0], [1]])).to.eql([5, 6]);
});

it('takes a class weight for a class that was relabelled away', async () => {
  const knn = new KnnClassifier({ classWeights: { a: 2 } });
  await knn.fit([[0], [1]], ['a', 'b']);
  await knn.relabel(0, 'c');
  expect(await (await reloaded(knn)).predict([0])).to.eql(['c']);
});

it('refuses a table with no header whose spare column could be either of two', async () => {
  const knn = await fitted('label,x,y\n0,1,1\n1,9,9\n0,2,2', PLAIN, { label: 'label' });
  const table = (text) => readTable(text, { header: false });
  expect(
    (await rejects(knn.predictTable(await table('9,9,1.5\n1,1,7.5')), 'Add a header')).code,
  ).to.equal('ambiguousColumns');
  expect(await knn.predictTable(await table('0,9,9\n,1,2'))).to.eql([1, 0]);
  expect(await knn.predictTable(await table('9,9\n1,2'))).to.eql([1, 0]);
});

it('gives each example all the neighbours that pass a filter, whatever others are asked for', async () => {
  const knn = new NearestNeighbors({ k: 2 });
  await knn.fit([[0], [1], [2], [4]]);
  const { k, ids, distances } = await knn.neighborsOf([3, 0], { filter: (id) => id < 2 });
  expect([k, [...ids], [...distances]]).to.eql([2, [1, 0, 1, 2 ** 32 - 1], [3, 4, 1, Infinity]]);
});
