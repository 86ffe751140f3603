import { readFileSync } from 'node:fs';
import { it } from 'node:test';
import CRC32 from 'crc-32';
import { KnnClassifier } from 'knn-classifier/core';
import { generator } from '../../support/data.js';
import { expect, rejects } from '../../support/expect.js';
import { TEXTBOOK } from '../../support/fixtures.js';
import { expectWhole } from '../../support/released.js';

const fixture = (name) =>
  new Uint8Array(readFileSync(new URL(`../../fixtures/${name}`, import.meta.url)));
const V1 = fixture('model-v1.knn');
const V2 = fixture('model-v2.knn');
const V3 = fixture('model-v3.knn');
const json = (value) => new TextEncoder().encode(JSON.stringify(value));

async function loaded(bytes) {
  const knn = new KnnClassifier();
  await knn.load(bytes);
  return knn;
}

function resealed(bytes) {
  new DataView(bytes.buffer).setInt32(bytes.length - 4, CRC32.buf(bytes.subarray(0, -4)), true);
  return bytes;
}

it('opens a file of format version 1 whole', async () => {
  const knn = await loaded(V1);
  const { ids, labels, data } = await knn.examples();
  expect([[...ids], labels, [...data]]).to.eql([
    [0, 2, 3, 4],
    ['a', 'b', '007', 7],
    [1.5, 0, 1, 3, 1, 0, 0.1, 1, 0, 8, 0, 0],
  ]);
  expect(knn.options).to.include({
    k: 2,
    metric: 'minkowski',
    p: Infinity,
    weights: 'distance',
    scale: 'minmax',
    ties: 'first',
    maxDistance: 5,
  });
  expect((await knn.classify({ size: 3, colour: 'BLUE' })).label).to.equal('b');
  expect(await knn.add({ size: '-', colour: 'red' }, 'c')).to.eql([5]);
});

it('opens a file of format version 2 whole', async () => {
  const knn = await loaded(V2);
  const row = {
    mass: '1.200 g',
    size: 'high',
    day: '01/02/2024',
    vec: [1, 2],
    colour: 'red',
    paid: 'yes',
  };
  expect([...(await knn.encode(row)).data]).to.eql([1.2, 2, 19_754, 1, 2, 0, 1, 1]);
  expect([(await knn.examples()).labels, knn.options.k]).to.eql([['a', 'b', 'a'], 2]);
});

it('opens a file of format version 3 whole, and writes the same bytes', async () => {
  const knn = await loaded(V3);
  const { ids, labels, data, payloads, sampleWeights } = await knn.examples();
  expect([[...ids], labels, payloads.map(({ name }) => name), [...sampleWeights]]).to.eql([
    [0, 2, 3, 4],
    ['b', 'a', 'b', 'c'],
    ['Ann', 'Cy', 'Di', 'Ed'],
    [1, 2, 0.5, 3],
  ]);
  // The mass, the size, the day, the list, and then blue, a colour that is gone, red and teal.
  expect([...data.subarray(27)]).to.eql([2, 1, 19_756, 7, 8, 0, 0, 0, 1]);
  expect([knn.options.scale, await knn.save()]).to.eql(['learned', V3]);
});

it('names what a file of version 3 requires, if this release lacks it', async () => {
  const text = Buffer.from(V3).toString('latin1').replace('column:date', 'column:tone');
  await rejects(
    loaded(resealed(Uint8Array.from(Buffer.from(text, 'latin1')))),
    '"column:tone"',
    'Upgrade',
  );
});

it('writes a model of version 1 as version 3, with nothing lost', async () => {
  const bytes = await (await loaded(fixture('release-0.1.0/table.knn'))).save();
  expect(bytes[4]).to.equal(3);
  const knn = await loaded(bytes);
  expect([...(await knn.encode({ size: 1, weight: '2 kg', colour: 'RED' })).data]).to.eql([
    1, 2, 0, 0, 1,
  ]);
  await expectWhole(knn, RELEASED['table.knn']);
});

it('passes over a field that it does not know, unless the file requires it', async () => {
  const edited = (from, to) =>
    resealed(
      Uint8Array.from(Buffer.from(Buffer.from(V2).toString('latin1').replace(from, to), 'latin1')),
    );
  expect((await loaded(edited('"requires":[],', '"r":[],"ab":1,'))).size).to.equal(3);
  const error = await rejects(
    loaded(edited('"requires":[],"count":3,', '"requires":["payloads"],')),
    '"payloads"',
    'Upgrade',
  );
  expect(error.code).to.equal('newerFeature');
});

const RELEASED = JSON.parse(new TextDecoder().decode(fixture('release-0.1.0/files.json')));
for (const [name, expected] of Object.entries(RELEASED)) {
  it(`opens ${name} of release 0.1.0 whole`, async () =>
    expectWhole(await loaded(fixture(`release-0.1.0/${name}`)), expected));
}

it('takes its place among the calls that set options', async () => {
  const knn = new KnnClassifier({ k: 5, weights: 'uniform', backend: 'scan' });
  const loading = knn.load(V1);
  knn.configure({ k: 5 });
  await loading;
  expect(knn.options).to.include({ k: 5, weights: 'distance', backend: 'scan' });
  await knn.fit(...TEXTBOOK);
  knn.configure({ scale: null });
  expect(knn.options).to.include({ k: 5, weights: 'distance', scale: 'none' });
});

it('takes bytes at any offset, a buffer or a Blob', async () => {
  const shifted = new Uint8Array(V1.length + 3);
  shifted.set(V1, 3);
  for (const source of [shifted.subarray(3), V1.buffer, new Blob([V1])]) {
    expect(await (await loaded(source)).save()).to.eql(await (await loaded(V1)).save());
  }
});

it('stores bytes as bytes, and an empty model too', async () => {
  const knn = new KnnClassifier();
  expect((await loaded(await knn.save())).size).to.equal(0);
  await knn.fit(
    { data: new Float64Array(100_000).fill(255), dimensions: 1000 },
    new Uint8Array(100),
  );
  expect((await knn.save()).length).to.be.within(100_000, 102_000);
});

it('refuses truncated, altered, newer and foreign files, and keeps the model', async () => {
  const knn = new KnnClassifier({ k: 3 });
  await knn.fit(...TEXTBOOK);
  await rejects(knn.load(V1.subarray(0, -9)), 'truncated');
  await rejects(knn.load(V1.with(-9, V1.at(-9) ^ 1)), 'checksum');
  await rejects(knn.load(resealed(V1.with(4, 4))), 'version 4', 'newer');
  await rejects(knn.load(fixture('inputs/clean.csv')), 'not a saved model');
  await rejects(knn.load(json({ dataset: {}, tensors: [] })), 'no examples');
  expect([knn.size, knn.options.k]).to.eql([6, 3]);
});

it('gives a clear error or a working model for mutated files', async () => {
  const random = generator(5);
  let refused = 0;
  for (let round = 0; round < 3000; round++) {
    const original =
      round % 3 === 2 ? fixture('inputs/ml5-saved.json') : [V1, V2, V3][random.integer(3)];
    const bytes = original.slice(
      0,
      random.uniform() < 0.1 ? 4 + random.integer(original.length) : undefined,
    );
    bytes[random.integer(bytes.length)] =
      random.uniform() < 0.5 ? 48 + random.integer(10) : random.integer(256);
    // A right checksum on wrong contents reaches the checks behind it.
    const knn = await loaded(round % 3 === 1 ? resealed(bytes) : bytes).catch((error) => {
      expect(error.message).to.match(/saved model|ml5 model|; expected /);
      refused++;
    });
    if (!knn) continue;
    if (round % 3 === 0) expect(bytes).to.eql(original);
    knn.configure({ k: 1, maxDistance: null });
    expect(await knn.predict(await knn.examples())).to.have.length(knn.size);
  }
  expect(refused).to.be.within(1500, 2999);
});

it('allocates nothing on the word of a header', async () => {
  const text = Buffer.from(V1)
    .toString('latin1')
    .replace(
      '"count":4,"dimensions":3,"type":"float64","nextId":5',
      '"count":4e9,"dimensions":3,"type":"uint8","nextId":5',
    );
  await rejects(
    loaded(resealed(Uint8Array.from(Buffer.from(text, 'latin1')))),
    'length does not match',
  );
});

it('reads ml5 files, with gaps in the keys and numeric classes', async () => {
  const knn = await loaded(fixture('inputs/ml5-saved.json'));
  expect([knn.options.metric, await knn.predict([0, 1])]).to.eql(['cosine', ['dog']]);
  const gaps = await loaded(
    json({
      dataset: { 0: { shape: [1, 2] }, 5: { shape: [2, 2] } },
      tensors: [
        { 0: 1, 1: 0 },
        { 0: 0, 1: 1, 2: 0.6, 3: 0.8 },
      ],
    }),
  );
  expect((await gaps.examples()).labels).to.eql([0, 5, 5]);
});

it('reads ml-knn files, and names a metric that was not saved', async () => {
  const file = {
    name: 'KNN',
    kdTree: {
      obj: [5, 5, 'b'],
      left: { obj: [0, 0, 'a'], left: null, right: null },
      right: { obj: [6, 6, 'b'] },
    },
    k: 3,
    isEuclidean: true,
  };
  const knn = await loaded(json(file));
  expect([knn.size, knn.options.k, await knn.predict([0, 0])]).to.eql([3, 3, ['b']]);
  await rejects(knn.load(json({ ...file, isEuclidean: false })), 'custom metric');
});
