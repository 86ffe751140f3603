/** Pictures as rows, given as pixels. */
import { it } from 'node:test';
import { KnnClassifier, NearestNeighbors } from '../../../dist/lib/core.js';
import { expect } from '../../support/expect.js';
import { shape } from '../../support/pictures.js';

const SHIFTS = [-2, -1, 0, 1, 2];
const takes = (name, by = 0) => SHIFTS.map((shift) => shape(name, shift + by));
const codeOf = (call) =>
  call.then(
    () => 'none',
    ({ code }) => code,
  );

async function taught(options) {
  const knn = new KnnClassifier(options);
  for (const name of ['disc', 'cross']) await knn.add(takes(name), name, { group: name });
  return knn;
}

it('classifies pictures of any size, and the same after a save', async () => {
  const [knn, loaded] = [await taught(), new KnnClassifier()];
  const queries = [
    shape('cross', 3, { width: 900, height: 400 }),
    shape('disc', 0, { width: 12, height: 12 }),
  ];
  expect(await knn.predict(queries)).to.eql(['cross', 'disc']);
  await loaded.load(await knn.save());
  expect(await loaded.classifyAll(queries)).to.eql(await knn.classifyAll(queries));
});

it('takes what is transparent for white, or for black under white ink', async () => {
  const search = new NearestNeighbors();
  const invert = ({ data, ...size }) => ({
    ...size,
    data: data.map((value, i) => (i % 4 === 3 ? value : 255 - value)),
  });
  await search.fit([shape('disc'), invert(shape('disc'))]);
  const clear = shape('disc', 0, { clear: true });
  const { ids, distances } = await search.neighbors([clear, invert(clear)]);
  expect([...ids, ...distances]).to.eql([0, 1, 0, 0]);
});

it('tells colours of one brightness apart', async () => {
  const plain = (...colour) => ({ width: 1, height: 1, data: Uint8Array.of(...colour, 255) });
  const knn = new KnnClassifier();
  await knn.fit([plain(200, 0, 0), plain(0, 0, 200)], ['red', 'blue']);
  expect(await knn.predict([plain(20, 10, 150), plain(150, 10, 20)])).to.eql(['blue', 'red']);
});

it('holds a group out whole, after a save too', async () => {
  const knn = new KnnClassifier();
  await knn.load(await (await taught({ k: 1 })).save());
  expect((await knn.evaluate()).accuracy).to.equal(0);
  for (const name of ['disc', 'cross']) {
    await knn.add(takes(name, 3), name, { group: `${name} again` });
  }
  expect(await knn.evaluate()).to.include({ accuracy: 1, folds: null });
});

it('knows a class from one group, and calls what was never taught unknown', async () => {
  const knn = await taught({ unknown: 0.05 });
  expect(await knn.predict([shape('disc', 4), shape('stripes')])).to.eql(['disc', null]);
});

it('gives an embedder the pixels, and keeps to the one that the examples have', async () => {
  const embedder = {
    id: 'middle',
    embed: (all) => all.map(({ data, width }) => [data[4 * 24 * width] / 255, 1]),
  };
  const knn = await taught({ embedder });
  expect(await knn.predict(shape('cross', 9))).to.eql(['cross']);
  knn.configure({ embedder: null });
  expect(await codeOf(knn.predict(shape('cross')))).to.equal('wrongEmbedder');
  for (const name of ['disc', 'cross']) await knn.removeClass(name);
  await knn.add([shape('disc'), shape('stripes')], ['disc', 'stripes']);
  expect(await knn.predict(shape('stripes'))).to.eql(['stripes']);
});

it('refuses what is no picture, and changes nothing', async () => {
  const [knn, table] = [await taught(), new KnnClassifier()];
  await table.fit([[1], [2]], ['a', 'b']);
  const codes = await Promise.all(
    [
      knn.add([shape('disc'), 'disc.png'], 'disc'),
      knn.add({ ...shape('disc'), width: 3 }, 'disc'),
      knn.add(new Blob(['x']), 'disc'),
      knn.add(shape('disc'), 'disc', { group: {} }),
      knn.predict([1]),
      knn.predict('a disc'),
      table.add(shape('disc'), 'a'),
    ].map(codeOf),
  );
  expect(codes).to.eql([
    'invalidPicture',
    'wrongPixelCount',
    'noPictureDecoder',
    'invalidOption',
    'pictureNeeded',
    'pictureNeeded',
    'notPictures',
  ]);
  expect([knn.size, table.size]).to.eql([10, 2]);
});

it('takes bytes that have dimensions as rows, whatever else they say', async () => {
  const knn = new KnnClassifier();
  const rows = { data: Uint8Array.of(0, 0, 0, 1, 9, 9, 9, 8), dimensions: 4, width: 2, height: 1 };
  await knn.fit(rows, ['low', 'high']);
  expect([knn.dimensions, await knn.predict(rows)]).to.eql([4, ['low', 'high']]);
});

it('takes memory by the pixels of a very thin picture, and reads it as a short one', async () => {
  const halves = (width, height) => {
    const data = new Uint8Array(4 * width * height).fill(255);
    for (let at = 0; at < data.length / 2; at += 4) data.fill(0, at, at + 3);
    return { data, width, height };
  };
  const search = new NearestNeighbors({ k: 2 });
  await search.fit([halves(5600, 1), halves(1, 5600)]);
  const before = process.resourceUsage().maxRSS;
  const { ids, distances } = await search.neighbors([halves(1, 5e6), halves(5e6, 1)]);
  expect([...ids]).to.eql([1, 0, 0, 1]);
  expect(Math.max(distances[0], distances[2])).to.be.below(0.01);
  // In kB. The pictures themselves have 40 MB.
  expect(process.resourceUsage().maxRSS - before).to.be.below(300_000);
});
