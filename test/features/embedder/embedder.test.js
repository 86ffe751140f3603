/** The option `embedder`, with a stand-in for a pretrained model. */
import { execFileSync } from 'node:child_process';
import { it } from 'node:test';
import { KnnClassifier, NearestNeighbors } from 'knn-classifier/core';
import { transformersEmbedder } from 'knn-classifier/transformers';
import { times } from '../../support/data.js';
import { expect, rejects } from '../../support/expect.js';

const MEANINGS = { cat: [1, 0], kitten: [1, 0.25], car: [0, 1], truck: [0.25, 1] };

/** It goes by a text's first word, and notes its batches. */
function embedder(id = 'toy') {
  const batches = [];
  const embed = async (texts) => (
    batches.push(texts),
    texts.map((text) => MEANINGS[text.split(' ')[0]])
  );
  return { id, embed, batches };
}

async function taught(options) {
  const knn = new KnnClassifier(options);
  await knn.fit(['cat', 'car'], ['pet', 'vehicle']);
  return knn;
}

it('measures between the embedder’s own vectors', async () => {
  const { label, neighbors } = await (await taught({ embedder: embedder() })).classify('kitten');
  expect([label, neighbors[0].distance]).to.eql(['pet', 0.25]);
  const search = new NearestNeighbors({ embedder: embedder() });
  await search.fit(['cat', 'car']);
  expect([...(await search.neighbors('truck')).ids]).to.eql([1]);
});

it('embeds each text once, in batches, with progress', async () => {
  const [toy, fractions] = [embedder(), []];
  const texts = times(200, (i) => `${['cat', 'car'][i % 2]} ${i % 100}`);
  const knn = new KnnClassifier({ embedder: toy });
  await knn.fit(
    [...texts, ''],
    times(201, (i) => i % 2),
    { onProgress: (each) => fractions.push(each) },
  );
  expect((await knn.evaluate()).accuracy).to.be.above(0.99);
  await knn.tune({ k: [1, 3], scale: ['none', 'embedding'], folds: 2 });
  await knn.add('cat 0', 0);
  expect(await knn.predict(texts.slice(0, 2))).to.eql([0, 1]);
  expect(toy.batches.map(({ length }) => length)).to.eql([32, 32, 32, 4]);
  expect(fractions.filter((each) => each > 0.1 && each < 0.9).length).to.be.above(2);
});

it('gives the same model when it is set after the fit', async () => {
  const knn = await taught();
  knn.configure({ embedder: embedder() });
  expect(await knn.save()).to.eql(await (await taught({ embedder: embedder() })).save());
  expect(await knn.predict('truck')).to.eql(['vehicle']);
});

it('saves the vectors and the id, and refuses a new text under another id or none', async () => {
  const bytes = await (await taught({ embedder: embedder() })).save();
  const toy = embedder();
  for (const given of [undefined, embedder('other'), toy]) {
    const knn = new KnnClassifier({ embedder: given });
    await knn.load(bytes);
    expect([...(await knn.neighborsOf(0)).distances]).to.eql([Math.SQRT2]);
    if (given === toy) expect(await knn.predict('kitten')).to.eql(['pet']);
    for (const call of given === toy ? [] : [knn.predict('kitten'), knn.add('kitten', 'pet')]) {
      expect((await rejects(call, '"toy"')).code).to.equal('wrongEmbedder');
    }
  }
  expect(toy.batches).to.eql([['kitten']]);
});

const FAULTS = [
  [() => Promise.reject(new Error('out of memory')), 'embedderFailed', 'out of memory'],
  [() => JSON.parse('{'), 'embedderFailed', 'JSON'],
  [() => undefined, 'wrongVectorCount', 'undefined'],
  [() => [[1, 0]], 'wrongVectorCount', '1 vector for 2 inputs'],
  [() => [[1, 0], [1]], 'wrongVectorLength', 'expected 2'],
  [() => [[], []], 'wrongVectorLength', '0 numbers'],
  [
    () => [
      [1, 0],
      [NaN, 0],
    ],
    'invalidVector',
    'NaN',
  ],
  [() => [1, 0], 'invalidVector', 'gave 1'],
];
for (const [embed, code, text] of FAULTS) {
  it(`changes nothing on ${code}: ${text}`, async () => {
    const knn = await taught({ embedder: embedder() });
    const before = await knn.save();
    knn.configure({ embedder: { id: 'toy', embed } });
    const texts = ['kitten', 'truck'];
    for (const call of [knn.fit(texts, [0, 1]), knn.add(texts, [0, 1]), knn.predict(texts)]) {
      expect((await rejects(call, '"toy"', text)).code).to.equal(code);
    }
    expect(await knn.save()).to.eql(before);
  });
}

it('is cancelled at once, even if the embedder does not listen', async () => {
  const control = new AbortController();
  let heard;
  const embed = (_, { signal }) => new Promise(() => ((heard = signal), control.abort()));
  const knn = new KnnClassifier({ embedder: { id: 'slow', embed } });
  const error = await rejects(knn.fit(['cat'], ['pet'], { signal: control.signal }));
  expect([error.name, heard.aborted, knn.size]).to.eql(['AbortError', true, 0]);
});

it('refuses what is no embedder, and leaves a table with no text alone', async () => {
  expect(() => new KnnClassifier({ embedder: { embed() {} } })).to.throw('string id');
  const toy = embedder();
  await new KnnClassifier({ embedder: toy }).fit([[1], [2]], [0, 1]);
  expect(toy.batches).to.eql([]);
});

it('names a Transformers.js model by all that shapes its vectors', () => {
  const idOf = (options) => transformersEmbedder('org/model', options).id;
  expect([
    idOf(),
    idOf({ device: 'webgpu' }),
    idOf({ dtype: 'fp32', pooling: 'cls' }),
    idOf({ id: 'mine' }),
  ]).to.eql(['org/model', 'org/model', 'org/model fp32 cls', 'mine']);
  expect(() => transformersEmbedder('')).to.throw('name on the hub');
  expect(() => idOf({ dtyp: 'fp32' })).to.throw('no option "dtyp"');
});

it('takes a model’s name, and says what to import if nothing reads names', () => {
  const script = `import { KnnClassifier } from 'knn-classifier/core';
    const knn = new KnnClassifier({ embedder: 'org/model' });
    const error = await knn.fit(['cat'], ['pet']).catch((each) => each);
    console.log(knn.options.embedder.id, knn.size, error.code, error.message);`;
  expect(
    String(execFileSync(process.execPath, ['--input-type=module', '--eval', script])),
  ).to.match(/^org\/model 0 embedderNotImported .*"knn-classifier\/transformers"/);
  expect(() => new KnnClassifier({ embedder: ' ' })).to.throw("a model's name");
});

it('keeps to the edition that a model was fitted with, and refuses a later one', async () => {
  const asked = [];
  const ofEdition = (edition) => ({
    id: 'toy',
    edition,
    embed: (texts, options) => (asked.push(options.edition), embedder().embed(texts)),
  });
  const knn = await taught({ embedder: ofEdition(undefined) });
  knn.configure({ embedder: ofEdition(3) });
  await knn.add('kitten', 'pet');
  await knn.fit(['cat', 'car'], ['pet', 'vehicle']);
  await knn.load(await knn.save());
  await knn.predict('truck');
  expect(asked).to.eql([1, 1, 3, 3]);
  knn.configure({ embedder: ofEdition(2) });
  expect((await rejects(knn.predict('truck'), '"toy #3"')).code).to.equal('wrongEmbedder');
});
