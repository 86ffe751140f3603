/** The built package, on the kinds of page that it may find itself in. */
import { after, before, it } from 'node:test';
import { WEBGPU_FLAGS } from '../../scripts/browsers.js';
import { serve } from '../../scripts/static-server.js';
import { expect, until } from '../support/expect.js';
import { further, QUICK_OPTIONS } from '../support/extent.js';
import { ROOT, SCRIPT, site } from '../support/pages.js';

const pages = site(WEBGPU_FLAGS);
const IRIS = '<knn-classifier src="/data/iris.csv" k="5"></knn-classifier>';

let cdn;
before(async () => (cdn = await serve(ROOT, { 'access-control-allow-origin': '*' })));
after(() => cdn.close());

/** In the page: a job large enough for workers. Each query is a training row, so its neighbour is known. */
async function largeJob(queries = 2000) {
  const element = document.querySelector('knn-classifier');
  const [rows, dimensions] = [40_000, 48];
  const data = Float32Array.from(
    { length: rows * dimensions },
    (_, i) => (Math.sin(i) * 43758.5453) % 1,
  );
  // Named, so that a machine with a real GPU tests the same thing.
  Object.assign(element, { hidden: true, backend: 'scan' });
  await element.fit({ data, dimensions }, new Uint8Array(rows));
  const { ids, k } = await element.neighbors({
    data: data.subarray(0, queries * dimensions),
    dimensions,
  });
  return {
    right: ids.filter((id, i) => i % k === 0 && id === i / k).length === queries,
    reason: element.backendReason,
  };
}

const TRUSTED = "require-trusted-types-for 'script'";
const HOSTS = [
  { name: 'an ordinary page', workers: true },
  // Stricter hosts below have these limits and more.
  ...further(
    { name: 'a page that loads it from a CDN', fromCdn: true, workers: true },
    { name: "default-src 'self'", policy: "default-src 'self'", workers: true },
  ),
  { name: 'Trusted Types', policy: `default-src 'self'; ${TRUSTED}`, workers: true },
  {
    name: 'Trusted Types that list only lit-html',
    policy: `default-src 'self'; ${TRUSTED}; trusted-types lit-html`,
    slower: 'policy forbids workers, and the page’s policy forbids WebAssembly.',
  },
  {
    name: 'a CDN under a policy without blob workers',
    fromCdn: true,
    policy: "default-src 'self' CDN; script-src CDN 'wasm-unsafe-eval'",
    slower: 'policy forbids workers.',
  },
  {
    name: 'a CDN under a policy without WebAssembly',
    fromCdn: true,
    policy: "default-src 'self' CDN; worker-src blob: CDN",
    workers: true,
    slower: 'policy forbids WebAssembly.',
  },
  {
    name: 'a CDN under the policy that the docs give',
    fromCdn: true,
    policy: `default-src 'self'; script-src CDN 'wasm-unsafe-eval'; worker-src blob: CDN; ${TRUSTED}; trusted-types lit-html knn-classifier`,
    workers: true,
  },
  {
    name: 'a server that lacks the worker file',
    missing: /knn-worker/,
    slower: 'because the workers’ script did not load.',
  },
  {
    name: "a server that lacks the workers' chunk",
    missing: /knn-executor/,
    slower: 'because the workers’ code did not load.',
  },
  {
    name: 'a server that lacks all that makes it faster',
    missing: /knn-(executor|worker|simd-scan|gpu-scan|gpu-scheduler|kernels|wasm)/,
    slower: 'the WebAssembly code did not load.',
  },
  {
    name: 'a server that lacks the kernels',
    missing: /knn-(worker|wasm)/,
    slower: 'WebAssembly could not start',
  },
  {
    name: 'WebAssembly with no memory to grow into',
    init: () => {
      window.Worker = undefined;
      WebAssembly.Memory.prototype.grow = () => {
        throw new RangeError('Maximum memory size exceeded');
      };
    },
    slower: 'because WebAssembly ran out of memory',
  },
  {
    name: 'a browser without navigator.gpu',
    init: () => delete Navigator.prototype.gpu,
    workers: true,
  },
];

for (const { name, fromCdn, policy, init, missing, workers = false, slower } of HOSTS) {
  it(`answers and draws under ${name}`, async () => {
    const headers = policy && { 'content-security-policy': policy.replaceAll('CDN', cdn.origin) };
    const page = await pages.open(
      SCRIPT.replace('/dist', `${fromCdn ? cdn.origin : ''}/dist`) +
        IRIS.replace('k=', 'controls k='),
      { headers, init },
    );
    if (missing) await page.context().route(missing, (route) => route.fulfill({ status: 404 }));
    await page.locator('canvas[data-cells]').waitFor();
    expect(await page.locator('[part=label]').innerText()).to.include('versicolor');
    expect((await page.locator('.plot-area').boundingBox()).height).to.be.above(200);
    // Without WebAssembly, far fewer queries make a large job.
    const { right, reason } = await page.evaluate(
      largeJob,
      /WebAssembly/.test(slower) ? 250 : 2000,
    );
    expect([right, page.workers().length > 0]).to.eql([true, workers]);
    if (slower) expect(reason).to.include(slower);
    else expect(reason).not.to.include('slower');
  });
}

it('works when it is loaded twice', async () => {
  const page = await pages.open(SCRIPT + SCRIPT.replace('/dist', `${cdn.origin}/dist`) + IRIS);
  expect(
    await page.evaluate(() => document.querySelector('knn-classifier').predict([5, 3, 1, 0])),
  ).to.eql(['setosa']);
});

it('takes properties that were set before it was defined', async () => {
  const page = await pages.open('<knn-classifier k="2"></knn-classifier>');
  const result = await page.evaluate(async () => {
    const element = Object.assign(document.querySelector('knn-classifier'), {
      src: '/data/penguins.csv',
      labelColumn: 'species',
      k: 7,
      controls: true,
    });
    await import('/dist/knn-classifier.js');
    await element.ready;
    return [element.classes.length, element.options.k, element.controls];
  });
  expect(result).to.eql([3, 7, true]);
});

it('reads a child table that the parser has yet to reach', async () => {
  const page = await pages.open(SCRIPT);
  const labels = await page.evaluate(async () => {
    document.open();
    document.write('<knn-classifier><table><tr><th>x<th>kind<tr><td>1<td>low');
    const asked = document.querySelector('knn-classifier').predict([8]);
    await new Promise((resolve) => setTimeout(resolve, 100));
    document.write('<tr><td>9<td>high</table></knn-classifier>');
    document.close();
    return asked;
  });
  expect(labels).to.eql(['high']);
});

it('frees its workers when detached, and answers again when attached', async () => {
  const page = await pages.open(SCRIPT + IRIS);
  await page.evaluate(largeJob);
  const element = await page.evaluateHandle(() => document.querySelector('knn-classifier'));
  expect(page.workers()).not.to.be.empty;
  await element.evaluate((each) => each.remove());
  await until(() => page.workers().length === 0);
  await element.evaluate((each) => (document.body.append(each), (each.hidden = false)));
  await page.locator('.neighbor').first().waitFor();
  expect(await element.evaluate(({ size }) => size)).to.equal(40_000);
});

it('shares one device and one pool among 50 elements, and frees both after the last', async () => {
  const init = () => {
    const { requestDevice } = GPUAdapter.prototype;
    window.devices = [];
    GPUAdapter.prototype.requestDevice = async function (...args) {
      const device = await requestDevice.apply(this, args);
      const record = window.devices[window.devices.push({ lost: false }) - 1];
      device.lost.then(() => (record.lost = true));
      return device;
    };
  };
  const page = await pages.open(
    SCRIPT + IRIS.replace('k="5"', `hidden ${QUICK_OPTIONS || 'k="5"'}`).repeat(50),
    { init },
  );
  const answers = await page.evaluate(() => {
    const many = {
      data: Float32Array.from({ length: 4 * 200_000 }, (_, i) => [5, 3, 1, 0][i % 4]),
      dimensions: 4,
    };
    return Promise.all(
      [...document.querySelectorAll('knn-classifier')].map(async (element, i) => {
        element.backend = i % 5 ? 'webgpu' : 'kdtree';
        return `${(await element.predict(i % 5 ? [5, 3, 1, 0] : many)).at(-1)} ${element.backendUsed}`;
      }),
    );
  });
  expect(new Set(answers)).to.eql(new Set(['setosa webgpu', 'setosa kdtree']));
  const devices = () => page.evaluate(() => window.devices);
  const cores = await page.evaluate(() => navigator.hardwareConcurrency);
  expect(page.workers().length).to.be.within(1, cores);

  await page.evaluate(() =>
    [...document.querySelectorAll('knn-classifier')]
      .slice(2)
      .forEach((element) => element.remove()),
  );
  await page.evaluate(() => document.querySelectorAll('knn-classifier')[1].predict([5, 3, 1, 0]));
  expect([await devices(), page.workers().length > 0]).to.eql([[{ lost: false }], true]);
  await page.evaluate(() => document.body.replaceChildren());
  await until(async () => page.workers().length === 0 && (await devices())[0].lost);
});

it('keeps what two tabs teach under one key, across a reload', async () => {
  const context = await pages.browser.newContext();
  const markup = `${SCRIPT}<knn-classifier storage-key="shared"></knn-classifier>`;
  const tabs = [await pages.open(markup, { context }), await pages.open(markup, { context })];
  const teach = async (label) => {
    for (let i = 0; i < 25; i++) {
      await document.querySelector('knn-classifier').add([i, label.length], label);
    }
  };
  await Promise.all(tabs.map((tab, i) => tab.evaluate(teach, ['one', 'another'][i])));
  await tabs[0].reload();
  const labels = await tabs[0].evaluate(
    async () => (await document.querySelector('knn-classifier').examples()).labels,
  );
  expect([labels.length, labels.filter((label) => label === 'one').length]).to.eql([50, 25]);
});

it('refuses a src that is over the limit without reading it', async () => {
  pages.server.routes.set('/huge.csv', {
    headers: { 'content-length': 2 ** 30 },
    body: 'x,label\n'.repeat(100_000),
  });
  const page = await pages.open(`${SCRIPT}<knn-classifier src="/huge.csv"></knn-classifier>`);
  expect(await page.getByRole('alert').innerText()).to.include('limit is 256 MB');
});

it('fits, teaches, saves, loads and evaluates in a service worker, which may not call import()', async () => {
  const answer = await pages.inServiceWorker(async ({ KnnClassifier }) => {
    const [first, second] = [new KnnClassifier(), new KnnClassifier()];
    await first.fitTable(await (await fetch('/data/iris.csv')).text());
    await first.add([9, 9, 9, 9], 'virginica');
    await second.load(await first.save());
    return [
      second.size,
      await second.predict([5, 3.4, 1.5, 0.2]),
      (await second.evaluate()).accuracy > 0.9,
    ];
  });
  expect(answer).to.eql([151, ['setosa'], true]);
});
