import { it } from 'node:test';
import { KnnClassifier, KnnRegressor, NearestNeighbors } from 'knn-classifier/core';
import { times } from '../support/data.js';
import { expect, rejects } from '../support/expect.js';

const SHOP =
  'sku,name,width,height,kind,secret note\nA-1,Stool,30,45,seat,pin 1234\nA-2,Lamp,20,150,,pin 9999\nA-3,Bench,120,45,seat,pin 4321\nA-4,Shelf,80,180,store,pin 5555';
const SIZES = { label: 'kind', features: ['width', 'height'] };
const codeOf = async (promise) => (await rejects(promise)).code;

it('searches items that have no labels, and keeps their payloads through edits and a save', async () => {
  const search = new NearestNeighbors({ k: 2 });
  const payloads = [{ name: 'a\n"b"', tags: ['\ud800'] }, null, 0];
  await search.fit([[0], [1], [5]], { payloads });
  payloads[0].name = 'changed';
  expect(await search.add([[6]])).to.eql([3]);
  await search.add([9], { payloads: ['last'] });
  await search.remove(1);

  const loaded = new NearestNeighbors();
  await loaded.load(await search.save());
  expect(await loaded.examples()).to.eql({
    ids: Uint32Array.of(0, 2, 3, 4),
    data: Float64Array.of(0, 5, 6, 9),
    dimensions: 1,
    payloads: [{ name: 'a\n"b"', tags: ['\ud800'] }, 0, undefined, 'last'],
  });
  expect([...(await loaded.neighbors([7])).ids]).to.eql([3, 2]);
  expect([...(await loaded.neighborsOf(3, { k: 1 })).ids]).to.eql([2]);
  expect([...(await loaded.within([[7], [100]], 2)).offsets]).to.eql([0, 3, 3]);
  const { ids } = await loaded.neighbors([7], { filter: (_, payload) => payload?.tags });
  expect([[...ids], loaded.options.k]).to.eql([[0], 2]);
});

it('takes every column of a table for a feature, as it has no label', async () => {
  const search = new NearestNeighbors({ metric: 'haversine' });
  const places = [
    { name: 'Heathrow', lat: 51.47, lon: -0.4543 },
    { name: 'Kennedy', lat: 40.6413, lon: -73.7781 },
  ];
  await search.fitTable(places, { keep: ['name'], columns: { name: 'ignore' } });
  await search.add({ name: 'Haneda', lat: 35.5494, lon: 139.7798 });
  expect((await search.neighborsOf(0)).distances[0]).to.be.closeTo(5540, 1);
  const { ids } = await search.neighbors({ lon: -179, lat: 30 });
  expect((await search.examples({ ids })).payloads).to.eql([{ name: 'Haneda' }]);
  expect(await codeOf(search.neighbors([139, 35]))).to.equal('notPlaces');
});

it('refuses what only labels could give a meaning to', async () => {
  expect(() => new NearestNeighbors({ k: 'auto' })).to.throw('option k');
  expect(() => new NearestNeighbors({ scale: 'learned' })).to.throw('option scale');
  expect(() => new NearestNeighbors({ weights: 'distance' })).to.throw('no option "weights"');
  const search = new NearestNeighbors();
  await search.fit([[1]]);
  await rejects(new KnnClassifier().load(await search.save()), 'NearestNeighbors');
});

it("gives a neighbour its table's row and kept columns, and saves no other column", async () => {
  const knn = new KnnClassifier();
  await knn.fitTable(SHOP, { ...SIZES, keep: ['sku'] });
  const bytes = await knn.save();
  expect(Buffer.from(bytes).toString())
    .to.include('A-3')
    .and.not.to.match(/pin|Bench|A-2/);
  const loaded = new KnnClassifier();
  await loaded.load(bytes);
  expect((await loaded.classify([119, 45])).neighbors).to.eql([
    { id: 1, row: 2, label: 'seat', distance: 1, weight: 1, payload: { sku: 'A-3' } },
  ]);
  await loaded.add([[1, 1]], ['toy']);
  expect((await loaded.classify([1, 1])).neighbors[0]).not.to.have.any.keys('row', 'payload');
});

it('takes a k and a filter for one call of a regressor', async () => {
  const knn = new KnnRegressor();
  await knn.fit([[0], [1], [2]], [10, 20, 60], { payloads: ['a', 'b', 'a'] });
  expect(await knn.predict([0], { k: 2 })).to.eql([15]);
  expect(await knn.predict([0], { k: 3, filter: (_, payload) => payload === 'a' })).to.eql([35]);
  expect(await knn.estimate([0], { filter: () => false })).to.deep.include({
    value: null,
    neighbors: [],
  });
  expect(await knn.predict([0])).to.eql([10]);
  await rejects(knn.predict([0], { k: 0 }), 'option k');
  await rejects(knn.predict([0], { filter: async () => true }), 'promise');
  await rejects(knn.within([0], -1), 'radius');
  await rejects(knn.within([0], 1, { k: 1 }), 'no option "k"');
});

it('refuses a payload that JSON would change, or that is past a limit, and adds nothing', async () => {
  const search = new NearestNeighbors();
  await search.fit([[0]]);
  const add = (...payloads) =>
    codeOf(
      search.add(
        payloads.map(() => [1]),
        { payloads },
      ),
    );
  const cyclic = {};
  cyclic.self = cyclic;
  for (const bad of [
    NaN,
    { at: new Date() },
    new Map(),
    [undefined],
    () => {},
    1n,
    cyclic,
    new Uint8Array(1),
  ]) {
    expect(await add(bad)).to.equal('invalidPayload');
  }
  expect(await add('x'.repeat(1e6))).to.equal('payloadTooLarge');
  expect(await add(...Array(300).fill('x'.repeat(9e5)))).to.equal('payloadTooLarge');
  expect(await codeOf(search.add([[1]], { payloads: [1, 2] }))).to.equal('wrongPayloadCount');
  expect(search.size).to.equal(1);
});

it('refuses a radius whose answer is far past the limit', async () => {
  const search = new NearestNeighbors();
  const rows = times(50_000, (i) => [i]);
  await search.fit(rows);
  await rejects(search.within(rows, Infinity), 'limit is 1,000 MB');
  search.dispose();
});

it('refuses haversine for what are no places, and leaves places unscaled', async () => {
  const knn = new KnnClassifier({ metric: 'haversine' });
  await knn.fitTable(
    times(60, (i) => ({ lat: i / 4, lon: (7 * i) % 50, label: i < 30 ? 'a' : 'b' })),
  );
  expect([knn.options.scale, (await knn.tune()).best.options.metric]).to.eql(['none', 'haversine']);
  knn.configure({ scale: 'standard' });
  await rejects(knn.predict([1, 1]), 'a scaling');
  await rejects(knn.fitTable('a,b,c,label\n1,2,3,x\n2,3,4,y'), '3 dimensions');
  await rejects(
    new KnnClassifier({ metric: 'haversine' }).fitTable('a,b,label\n120,30,x\n1,2,y'),
    'latitude of 120',
  );
});
