/** The packed tarball under the defaults of other people's tools. */
import { join } from 'node:path';
import { it } from 'node:test';
import { serve } from '../../scripts/static-server.js';
import { expect } from '../support/expect.js';
import { ALL } from '../support/extent.js';
import { FURTHER_BUNDLERS, packedApp, startNext } from '../support/packed.js';
import { site } from '../support/pages.js';

const pages = site();

// The package's own tests cover Vite.
const app = packedApp('bundlers', ['esbuild@0.28', ...FURTHER_BUNDLERS]);
const tool = (name) => join(app.folder, 'node_modules/.bin', name);

/** Rollup finds no package at all without its resolver. esbuild and Rollup do not copy the worker's file. */
const BUNDLERS = {
  esbuild: {
    args: 'src/index.js --bundle --outdir=esbuild',
    script: '<script src="index.js"></script>',
    workers: false,
  },
  webpack: {
    args: '--output-path webpack',
    script: '<script src="main.js"></script>',
    workers: true,
  },
  rollup: {
    args: 'src/index.js --plugin node-resolve --dir rollup',
    script: '<script type="module" src="index.js"></script>',
    workers: false,
  },
  parcel: { args: 'build index.html --dist-dir parcel', workers: true },
};

/** In the page. Each query is a training row, so its label is known. */
async function largeJob(knn) {
  const data = Float32Array.from({ length: 40_000 * 48 }, (_, i) => (Math.sin(i) * 43758.5453) % 1);
  knn.configure({ k: 1, scale: 'none', maxDistance: null });
  await knn.fit(
    { data, dimensions: 48 },
    Uint32Array.from({ length: 40_000 }, (_, i) => i % 100),
  );
  const labels = await knn.predict({ data: data.subarray(0, 2000 * 48), dimensions: 48 });
  return {
    right: labels.every((label, i) => label === i % 100),
    slower: knn.backendReason.includes('slower'),
  };
}

for (const [name, { args, script, workers }] of Object.entries(
  ALL ? BUNDLERS : { esbuild: BUNDLERS.esbuild },
)) {
  it(`works under ${name}`, async (test) => {
    app.run(tool(name), args.split(' '));
    const server = await serve(join(app.folder, name));
    test.after(() => server.close());
    if (script) server.routes.set('/index.html', { body: `<!doctype html><body>${script}` });
    server.routes.set('/quoted.csv', { body: '"x","y","kind"\n1,1,"a, b"\n9,8,"c"' });
    const page = await pages.blank();
    await page.goto(`${server.origin}/index.html`);
    await page.evaluate(
      () => (document.body.innerHTML = '<knn-classifier lang="zh" controls src="/quoted.csv">'),
    );
    await page.locator('canvas[data-cells]').waitFor();
    await page.getByText('2 个样本').waitFor();
    const knn = await page.evaluateHandle(() => new window.KnnClassifier());
    expect(await knn.evaluate(largeJob)).to.eql({ right: true, slower: !workers });
  });
}

if (ALL) {
  it('is the same when Next renders it on the server', async (test) => {
    const { origin, close } = await startNext(app);
    test.after(close);
    const page = await pages.blank();
    await page.goto(origin);
    const [tag, component] = [page.locator('#tag'), page.locator('#component')];
    for (const element of [tag, component]) await element.locator('[part=label]').waitFor();
    expect(
      await tag.evaluate((each) => [each.report.label, each.storageKey, each.maxDistance]),
    ).to.eql(['kind', 'flowers', 9]);
    await component.evaluate((each) => each.classify([9]));
    await page.locator('output').getByText('rose').waitFor();
    expect(await component.evaluate(largeJob)).to.eql({ right: true, slower: false });
  });
}
