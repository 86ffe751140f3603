/** The real Transformers.js with the real MiniLM, from the packed tarball: by script tag, under bundlers and in Node. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { before, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { build, createServer } from 'vite';
import { serve } from '../../scripts/static-server.js';
import { button } from '../support/controls.js';
import { expect, until } from '../support/expect.js';
import { ALL } from '../support/extent.js';
import { FURTHER_BUNDLERS, packedApp, startNext } from '../support/packed.js';
import { axeViolations, site } from '../support/pages.js';
import {
  fetchMiniLm,
  MINILM,
  MINILM_FILES,
  MODELS,
  SAME_START,
  standInForHosts,
  transformers,
  writeImageModel,
} from '../support/pretrained.js';

const pages = site();
const app = packedApp('pretrained', [
  ...transformers(process.env.TEST_TRANSFORMERS),
  'esbuild@0.28',
  ...FURTHER_BUNDLERS,
]);
before(fetchMiniLm);

const DIST = '/node_modules/knn-classifier/dist';
const script = (path) => `<script type="module" src="${path}"></script>`;
const scripts = (origin = '') =>
  script(`${origin}${DIST}/knn-classifier.js`) + script(`${origin}${DIST}/lib/transformers.js`);

/** No row shares a word with the question. */
const TABLE = `<table><tr><th>note<th>team${[
  ['my screen is cracked', 'repairs'],
  ['this device stopped working', 'repairs'],
  ['it fell and will not turn on', 'repairs'],
  ['I was charged twice', 'billing'],
  ['please refund my money', 'billing'],
  ['that invoice is too high', 'billing'],
]
  .map(([note, team]) => `<tr><td>${note}<td>${team}`)
  .join('')}</table>`;
const ELEMENT = `<knn-classifier embedder="${MINILM}" k="1" label-column="team">${TABLE}</knn-classifier>`;

/** A page on which the hub and the CDN are local files. `warnings` has what the library says in the console. */
async function blank() {
  const page = await pages.blank();
  const asked = await standInForHosts(page.context(), app.folder);
  const warnings = [];
  page.on('console', (line) => /^knn-classifier/.test(line.text()) && warnings.push(line.text()));
  await page.addInitScript(() => {
    // The runtime's module is the only one of over a megabyte.
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = (bytes, ...rest) => {
      window.ranHere ||= bytes.byteLength > 1e6;
      return instantiate(bytes, ...rest);
    };
  });
  return { page, asked, warnings };
}

async function serveApp(test) {
  const server = await serve(app.folder, { 'access-control-allow-origin': '*' });
  test.after(() => server.close());
  return server;
}

async function open(test, body, prepare) {
  const server = await serveApp(test);
  server.routes.set('/page.html', {
    body: `<!doctype html><html lang="en"><title>Test</title><main><h1>Test</h1>${body}</main>`,
  });
  const opened = await blank();
  await prepare?.({ ...opened, server });
  await opened.page.goto(`${server.origin}/page.html`, { waitUntil: 'commit' });
  return opened;
}

async function expectAnswers({ page, warnings }, inWorker = true) {
  const element = page.locator('knn-classifier');
  await element.locator('[part=label]').waitFor({ timeout: 120_000 });
  expect(
    await element.evaluate((each) => each.predict(['payment overdue', 'broken phone'])),
  ).to.eql(['billing', 'repairs']);
  expect([await page.evaluate(() => !!window.ranHere), warnings.length], String(warnings)).to.eql([
    !inWorker,
    Number(!inWorker),
  ]);
}

/** Holds back a page's requests until the function that it gives is called. */
async function hold(page, pattern) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.context().route(pattern, (route) => released.then(() => route.fallback()));
  return release;
}

const modelWorkers = (page) => page.workers().filter((each) => /model-worker/.test(each.url()));

it('runs in a worker from two script tags of another origin, of which the second comes late', async (test) => {
  const cdn = await serveApp(test);
  let release;
  const opened = await open(test, scripts(cdn.origin) + ELEMENT, async ({ page }) => {
    release = await hold(page, /lib\/transformers\.js/);
  });
  await opened.page.getByText('Running the embedder').waitFor();
  release();
  await expectAnswers(opened);
  const distances = await opened.page.locator('knn-classifier').evaluate(async (element, texts) => {
    await element.fit(texts, ['delivery', 'billing']);
    return [
      (await element.neighborsOf(0)).distances[0],
      (await element.neighbors('lost parcel')).ids[0],
    ];
  }, SAME_START);
  expect(distances[0]).to.be.above(0.3);
  expect(distances[1]).to.equal(0);
});

it('says what to import, in Chinese too, and goes on once that has come', async (test) => {
  const body = script(`${DIST}/knn-classifier.js`) + ELEMENT;
  const { page } = await open(test, body);
  await page.getByText('Import "knn-classifier/transformers"').waitFor();
  await page.evaluate(() => (document.documentElement.lang = 'zh'));
  await page.getByText('请导入 "knn-classifier/transformers"').waitFor();
  await page.evaluate((path) => import(path), `${DIST}/lib/transformers.js`);
  await button(page, '重试').click();
  await page.locator('[part=label]').waitFor();
});

it('shows the download, stops it on Cancel, and tries a failed runtime again', async (test) => {
  let release;
  const opened = await open(test, scripts() + ELEMENT, async ({ page, server }) => {
    // The weights' first 5 MB come at once, and the rest when they are released.
    const weights = readFileSync(join(MODELS, MINILM, 'onnx/model_quantized.onnx'));
    const released = new Promise((resolve) => (release = resolve));
    server.routes.set('/weights', () => ({
      headers: { 'content-length': weights.length },
      body: (async function* () {
        yield weights.subarray(0, 5e6);
        await released;
        yield weights.subarray(5e6);
      })(),
    }));
    await page.context().route(/\.onnx$/, (route) =>
      route.fulfill({
        status: 302,
        headers: { location: `${server.origin}/weights`, 'access-control-allow-origin': '*' },
      }),
    );
    await page.context().route(/\.wasm$/, (route) => route.abort());
  });
  const { page } = opened;
  await page.getByText(/Loading the model: 5\.7 of 23\.7 MB/).waitFor();
  expect(await page.locator('progress').evaluate(({ value }) => value)).to.be.closeTo(0.24, 0.01);
  expect(await axeViolations(page)).to.eql([]);
  await button(page, 'Cancel').click();
  await page.getByText('You stopped the embedder').waitFor();
  await until(() => modelWorkers(page).length === 0);
  expect(await page.locator('[part=progress], [part=error], [part=empty]').count()).to.equal(0);

  release();
  await button(page, 'Resume').click();
  await page.getByText(`The embedder "${MINILM}" failed`).waitFor();
  await page.context().unroute(/\.wasm$/);
  await button(page, 'Try again').click();
  await expectAnswers(opened);
  expect(modelWorkers(page)).to.have.length(1);
});

it('takes all from the page’s own server under an import map and `env`, and only once a text needs it', async (test) => {
  const cdn = await serveApp(test);
  const library = '/node_modules/@huggingface/transformers/dist/transformers.min.js';
  const map = JSON.stringify({ imports: { '@huggingface/transformers': library } });
  const { page, asked } = await open(
    test,
    `<script type="importmap">${map}</script>`,
    ({ server }) => {
      for (const name of MINILM_FILES) {
        server.routes.set(`/models/mini/${name}`, {
          body: readFileSync(join(MODELS, MINILM, name)),
        });
      }
    },
  );
  await page.waitForLoadState();
  const seen = await page.evaluate(async (dist) => {
    const { transformersEmbedder } = await import(`${dist}/lib/transformers.js`);
    const { KnnClassifier } = await import(`${dist}/lib/core.js`);
    const files = new Set();
    const embedder = transformersEmbedder('mini', { onDownload: ({ file }) => files.add(file) });
    const knn = new KnnClassifier({ embedder });
    await knn.fit([[1]], ['number']);
    const early = performance
      .getEntriesByType('resource')
      .some(({ name }) => /huggingface/.test(name));
    const { env } = await import('@huggingface/transformers');
    env.allowLocalModels = true;
    const { wasm } = env.backends.onnx;
    const own = (url) => url.replace(/^.*\/npm\/(.+?)@[^/]+/, 'node_modules/$1');
    wasm.wasmPaths = wasm.wasmPaths.wasm
      ? { mjs: own(wasm.wasmPaths.mjs), wasm: own(wasm.wasmPaths.wasm) }
      : own(wasm.wasmPaths);
    await knn.fit(['a cat', 'a car'], ['pet', 'vehicle']);
    const labels = await knn.predict(['kitten', 'truck']);

    const control = new AbortController();
    const cancelled = knn.predict('word '.repeat(19_000), { signal: control.signal });
    setTimeout(() => control.abort(), 100);
    const reason = await cancelled.catch(({ name }) => name);
    const kinds = ['onnx', 'wasm'].filter((kind) =>
      [...files].some((file) => file?.endsWith(kind)),
    );
    return [early, labels, reason, await knn.predict('puppy'), kinds, !!window.ranHere];
  }, cdn.origin + DIST);
  expect(seen).to.eql([false, ['pet', 'vehicle'], 'AbortError', ['pet'], ['onnx', 'wasm'], false]);
  expect(asked).to.eql([]);
});

it('teaches pictures through a model that the attribute names', async (test) => {
  writeImageModel(app.folder, 'test/patches', {});
  const { page } = await open(
    test,
    `${scripts()}<knn-classifier input="files" embedder="test/patches"></knn-classifier>`,
  );
  await page.locator('[part=card]').first().waitFor();
  const labels = await page.locator('knn-classifier').evaluate(async (element) => {
    const withCorner = (colour, corner) => {
      const context = new OffscreenCanvas(32, 32).getContext('2d');
      for (const [fillStyle, side] of [
        [colour, 32],
        [corner, 8],
      ]) {
        Object.assign(context, { fillStyle }).fillRect(0, 0, side, side);
      }
      return context.canvas;
    };
    await element.add([withCorner('red', 'blue'), withCorner('blue', 'red')], ['red', 'blue']);
    element.unknown = false;
    return element.predict([withCorner('red', 'red'), withCorner('blue', 'blue')]);
  });
  expect([labels, modelWorkers(page).length]).to.eql([['red', 'blue'], 1]);
});

const tool = (line) => {
  const [name, ...args] = line.split(' ');
  app.run(join(app.folder, 'node_modules/.bin', name), args);
};

/** Runs a bundler's command, and serves the folder that it writes. */
const built = (folder, line, tag) => async () => {
  tool(line);
  const server = await serve(join(app.folder, folder));
  if (tag) server.routes.set('/index.html', { body: `<!doctype html><body>${tag}` });
  return server;
};

const WORKER = 'transformers-worker=knn-classifier/transformers-worker';

const BUNDLERS = {
  async 'Vite’s build'() {
    await build({ root: app.folder, configFile: false, logLevel: 'error' });
    return serve(join(app.folder, 'dist'));
  },
  'esbuild with the worker as an entry': built(
    'esbuild',
    `esbuild index=src/index.js ${WORKER} --bundle --format=esm --outdir=esbuild`,
    script('index.js'),
  ),
  'esbuild’s defaults, on the page’s thread': built(
    'plain',
    'esbuild src/index.js --bundle --outdir=plain',
    '<script src="index.js"></script>',
  ),
  ...(ALL && {
    async 'Vite’s server'() {
      const server = { host: '127.0.0.1', port: 0 };
      const vite = await createServer({
        root: app.folder,
        logLevel: 'error',
        server,
        optimizeDeps: { entries: ['index.html'] },
      });
      await vite.listen();
      return {
        origin: `http://127.0.0.1:${vite.httpServer.address().port}`,
        close: () => vite.close(),
      };
    },
    webpack: built('webpack', 'webpack --output-path webpack', '<script src="main.js"></script>'),
    'Rollup with the worker as an entry': built(
      'rollup',
      `rollup index=src/index.js ${WORKER} --plugin node-resolve --dir rollup`,
      script('index.js'),
    ),
    Parcel() {
      // Otherwise it takes the build of Transformers.js that is for Node.
      app.run('npm', ['pkg', 'set', '@parcel/resolver-default.packageExports=true', '--json']);
      return built('parcel', 'parcel build index.html --dist-dir parcel')();
    },
    Next: async () => ({ ...(await startNext(app)), path: '/' }),
  }),
};

for (const [name, start] of Object.entries(BUNDLERS)) {
  it(`takes the attribute under ${name}`, async (test) => {
    const { origin, path = '/index.html', close } = await start();
    test.after(close);
    const opened = await blank();
    await opened.page.goto(origin + path);
    await opened.page.waitForFunction(() => customElements.get('knn-classifier'));
    await opened.page.evaluate(
      (html) => document.body.insertAdjacentHTML('beforeend', html),
      ELEMENT,
    );
    await expectAnswers(opened, !name.includes('thread'));
  });
}

/** What the app's own code would import. */
async function inNode() {
  const all = await import(pathToFileURL(join(app.folder, 'src/node.js')));
  Object.assign(all.env, { localModelPath: MODELS, allowRemoteModels: false });
  return all;
}

const distance = (a, b) => Math.hypot(...a.map((value, j) => value - b[j]));

it('gives a short text the library’s own vector, and reads all of a long one, in Node', async () => {
  const { pipeline, transformersEmbedder } = await inNode();
  const extract = await pipeline('feature-extraction', MINILM, { dtype: 'q8' });
  const embed = (texts, options) => transformersEmbedder(MINILM, options).embed(texts, {});
  const own = await extract('query: a cat', { pooling: 'mean', normalize: true });
  expect(await embed(['a cat'], { prefix: 'query: ' })).to.eql([own.data]);
  const last = (await extract('a cat')).tolist()[0].at(-1);
  const [given] = await embed(['a cat'], { pooling: 'last_token' });
  expect(
    distance(
      given,
      last.map((value) => value / Math.hypot(...last)),
    ),
  ).to.be.below(1e-5);

  const withoutSpaces = ['猫', '水'].map((end) => '天地人'.repeat(200) + end.repeat(200));
  for (const texts of [SAME_START, withoutSpaces]) {
    for (const pooling of ['mean', 'cls']) {
      const vectors = await embed(texts, { pooling });
      expect(distance(...vectors), pooling).to.be.above(0.02);
      expect(Math.hypot(...vectors[0])).to.be.closeTo(1, 1e-5);
    }
  }
});

/** Its top-left patch is blue, its top-right one green, and the other 14 are red. */
const FLAG = {
  width: 32,
  height: 32,
  data: Uint8ClampedArray.from({ length: 4096 }, (_, i) => {
    const [x, y] = [(i >> 2) % 32, i >> 7];
    return i % 4 === 3 || i % 4 === (y < 8 && x < 8 ? 2 : y < 8 && x >= 24 ? 1 : 0) ? 255 : 0;
  }),
};

it('takes an image model’s pooled output, or else its class token, or else all its patches', async () => {
  const { transformersEmbedder } = await inNode();
  for (const [name, kind, colour] of [
    ['test/pooled', { pooler: true }, [1, 1, 1]],
    ['test/token', { classToken: true }, [1, 1, 1]],
    ['test/patches', {}, [14, 1, 1]],
  ]) {
    writeImageModel(app.folder, name, kind);
    const [vector] = await transformersEmbedder(name).embed([FLAG], {});
    const expected = colour.map((value) => value / Math.hypot(...colour));
    expect(distance(vector, expected), name).to.be.below(1e-5);
  }
});

it('reads new inputs as 0.3.0 did for a model with its vectors, until that is fitted again', async () => {
  const { KnnClassifier, pipeline, RawImage } = await inNode();
  writeImageModel(app.folder, 'test/patches', {});
  const text = await pipeline('feature-extraction', MINILM, { dtype: 'q8' });
  const image = await pipeline('image-feature-extraction', 'test/patches', { dtype: 'fp32' });
  // The embedders of that release, whose id was all that a file said of them.
  const start = async (input) => (await text(input, { pooling: 'mean', normalize: true })).data;
  const corner = async ({ data }) =>
    (await image(new RawImage(data, 32, 32, 4).rgb())).tolist()[0][0];
  const blue = { ...FLAG, data: FLAG.data.map((_, i) => (i % 4 > 1 ? 255 : 0)) };
  for (const [id, embedOne, [example, alike]] of [
    [MINILM, start, SAME_START],
    ['test/patches', corner, [FLAG, blue]],
  ]) {
    const old = new KnnClassifier({
      embedder: { id, embed: (all) => Promise.all(all.map(embedOne)) },
    });
    await old.fit([example], ['a']);
    const knn = new KnnClassifier({ embedder: id });
    const nearest = async () => (await knn.neighbors([alike])).distances[0];
    await knn.load(await old.save());
    await knn.load(await knn.save());
    expect(await nearest(), id).to.be.below(1e-5);
    await knn.fit([example], ['a']);
    await knn.load(await knn.save());
    expect(await nearest(), id).to.be.above(0.3);
    await old.load(await knn.save());
    expect((await old.neighbors([alike]).catch((error) => error)).code).to.equal('wrongEmbedder');
  }
});
