/** What pages fetch of the packed tarball, in kB gzipped. A budget in `budgets.json` only goes down. */
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { it } from 'node:test';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';
import { serve } from '../../scripts/static-server.js';
import { expect, until } from '../support/expect.js';
import { packedApp } from '../support/packed.js';
import { site } from '../support/pages.js';

const BUDGETS = JSON.parse(readFileSync(new URL('../budgets.json', import.meta.url)));

const pages = site();
const app = packedApp('bundlers', []);
const installed = join(app.folder, 'node_modules/knn-classifier');

function expectWithin(test, name, root, paths) {
  const bytes = [...new Set(paths)].reduce(
    (sum, path) => sum + gzipSync(readFileSync(join(root, path))).length,
    0,
  );
  test.diagnostic(`${name}: ${bytes} bytes`);
  expect(bytes / 1000, name).to.be.within(10, BUDGETS[name]);
}

/** Opens a page of a folder, and lists the scripts that it and its workers ask for. */
async function visit(test, root, { body, init }) {
  const server = await serve(root);
  test.after(() => server.close());
  if (body) server.routes.set('/index.html', { body });
  const page = await pages.blank();
  const scripts = [];
  page.context().on('request', (request) => {
    const { pathname } = new URL(request.url());
    if (pathname.endsWith('.js')) scripts.push(pathname);
  });
  if (init) await page.addInitScript(init);
  await page.goto(`${server.origin}/index.html`);
  return { page, scripts };
}

it('classifies four points within its budget', async (test) => {
  const root = join(app.folder, 'four-points');
  mkdirSync(root);
  writeFileSync(
    join(root, 'index.html'),
    `<script type="module">
      import { KnnClassifier } from 'knn-classifier/core';
      const knn = new KnnClassifier({ k: 3, metric: 'manhattan' });
      await knn.fit([[1, 1], [2, 1], [8, 9], [9, 9]], ['low', 'low', 'high', 'high']);
      document.title = await knn.predict([[2, 2], [7, 7]]);
    </script>`,
  );
  await build({ root, configFile: false, logLevel: 'error' });
  const { page, scripts } = await visit(test, join(root, 'dist'), {});
  await until(async () => (await page.title()) === 'low,high');
  expectWithin(test, 'four points through /core, built by Vite', join(root, 'dist'), scripts);
});

/** In the page: notes when the first answer enters the element. */
function watchForAnswer() {
  const { attachShadow } = Element.prototype;
  Element.prototype.attachShadow = function (options) {
    const root = attachShadow.call(this, options);
    new MutationObserver(() => {
      if (root.querySelector('[part=label]')) window.answeredAt ??= performance.now();
    }).observe(root, { childList: true, subtree: true });
    return root;
  };
}

it('shows Iris within its budgets', async (test) => {
  const { page, scripts } = await visit(test, installed, {
    body: '<!doctype html><script type="module" src="/dist/knn-classifier.js"></script><knn-classifier src="/dist/data/iris.csv"></knn-classifier>',
    init: watchForAnswer,
  });
  await page.locator('[part=neighbors]').waitFor();
  await page.locator('[part=choice]', { hasText: '% right' }).waitFor();
  await until(
    async () => (await page.locator('canvas[data-cells]').getAttribute('data-cells')) >= 256,
  );
  await page.waitForLoadState('networkidle');
  const early = await page.evaluate(() =>
    performance
      .getEntriesByType('resource')
      .filter(({ name, startTime }) => name.endsWith('.js') && startTime < window.answeredAt)
      .map(({ name }) => new URL(name).pathname),
  );
  expectWithin(test, 'Iris in the element, up to its first answer', installed, early);
  expectWithin(test, 'Iris in the element, with its map and review', installed, scripts);
});

it('has a search worker within its budget, which imports nothing', (test) => {
  expectWithin(test, 'the search worker', installed, ['dist/lib/knn-worker.js']);
  expect(readFileSync(join(installed, 'dist/lib/knn-worker.js'), 'utf8')).not.to.match(
    /\bimport\b/,
  );
});

const shipped = (pattern) =>
  readdirSync(installed, { recursive: true }).filter((path) => pattern.test(path));

it('ships no file twice, and the code of a feature in one chunk', () => {
  const files = shipped(/\.(js|md|csv)$/).map((path) => [
    path,
    readFileSync(join(installed, path), 'utf8'),
  ]);
  const digests = files.map(([, text]) => createHash('sha256').update(text).digest('hex'));
  expect(new Set(digests).size).to.equal(files.length);
  for (const words of ['A workbook holds', 'The ml5 model is damaged', 'Pick another']) {
    const holders = files.filter(([path, text]) => path.endsWith('.js') && text.includes(words));
    expect(
      holders.map(([path]) => path),
      words,
    ).to.have.length(1);
  }
});

it('ships every file that its README and docs link to', () => {
  const links = shipped(/^(README|CHANGELOG|docs.*)\.md$/).flatMap((path) =>
    Array.from(
      readFileSync(join(installed, path), 'utf8').matchAll(/\]\((?!https?:)([^)#]+)/g),
      ([, target]) => join(dirname(path), target),
    ),
  );
  expect(links.length).to.be.above(20);
  expect(links.filter((path) => !existsSync(join(installed, path)))).to.eql([]);
});
