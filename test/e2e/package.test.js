/** The packed tarball, installed outside the checkout. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { it } from 'node:test';
import { createServer, build } from 'vite';
import { serve } from '../../scripts/static-server.js';
import { expect } from '../support/expect.js';
import { ROOT, site } from '../support/pages.js';
import { packedApp } from '../support/packed.js';

const pages = site();
const packed = packedApp('app', [
  'react@19',
  'react-dom@19',
  '@types/react@19',
  '@types/react-dom@19',
  'vue@3',
]);
const { folder: app, run } = packed;

const tool = (name, ...args) => run(join(ROOT, 'node_modules/.bin', name), args, ROOT);
const script = (source) => run(process.execPath, ['--input-type=module', '--eval', source]).trim();

it('runs in Node, which then exits by itself', () => {
  const output = script(`
    import { KnnClassifier } from 'knn-classifier/core';
    const knn = new KnnClassifier({ backend: 'scan' });
    const rows = { data: Float32Array.from({ length: 200_000 }, (_, i) => Math.sin(i * i)), dimensions: 100 };
    await knn.fit(rows, Array.from({ length: 2000 }, (_, i) => i));
    console.log((await knn.predict(rows)).at(-1));`);
  expect(output).to.equal('1999');
});

it('can be imported during server rendering', () => {
  const output = script(`
    import 'knn-classifier';
    import { createElement } from 'react';
    import { renderToString } from 'react-dom/server';
    console.log(renderToString(createElement('knn-classifier', { k: 5 })));`);
  expect(output).to.equal('<knn-classifier k="5"></knn-classifier>');
});

it('passes publint and attw', () => {
  expect(tool('publint', 'run', packed.tarball, '--strict')).to.include('All good');
  expect(tool('attw', packed.tarball, '--profile', 'esm-only', '--no-color')).to.include(
    'knn-classifier/core',
  );
});

it('has types for the tag, its events and JSX', () => {
  expect(tool('tsc', '--project', app)).to.equal('');
});

it('describes the element in custom-elements.json', () => {
  const [element] = JSON.parse(
    readFileSync(join(app, 'node_modules/knn-classifier/dist/custom-elements.json')),
  ).modules[0].declarations;
  expect(element.attributes.map(({ name }) => name)).to.include.members([
    'k',
    'max-distance',
    'embedder',
    'label-column',
    'storage-key',
  ]);
  expect([element.tagName, element.events.length]).to.eql(['knn-classifier', 5]);
});

const SERVERS = {
  async build() {
    const { output } = await build({ root: app, logLevel: 'error' });
    const lits = output
      .flatMap(({ moduleIds = [] }) => moduleIds)
      .filter((id) => /\/lit(-html)?\.js$/.test(id));
    expect(lits.map((id) => id.split('node_modules/').at(-1))).to.eql(['lit-html/lit-html.js']);
    return serve(join(app, 'dist'));
  },
  async development() {
    const vite = await (
      await createServer({ root: app, logLevel: 'error', server: { host: '127.0.0.1', port: 0 } })
    ).listen();
    return {
      origin: `http://127.0.0.1:${vite.httpServer.address().port}`,
      close: () => vite.close(),
    };
  },
};

for (const [mode, start] of Object.entries(SERVERS)) {
  it(`works in React 19 and Vue 3 under Vite's ${mode}, workers included`, async (test) => {
    const server = await start();
    test.after(() => server.close());
    const page = await pages.blank();
    await page.goto(`${server.origin}/index.html`);
    for (const framework of [page.locator('#react'), page.locator('#vue')]) {
      await framework.getByRole('button', { name: 'Classify', exact: true }).click();
      await framework.getByText('setosa 3', { exact: true }).waitFor();
      await framework.getByRole('button', { name: 'More' }).click();
      await framework.getByText('setosa 7', { exact: true }).waitFor();
    }
    const reason = await page.evaluate(async () => {
      const element = document.querySelector('knn-classifier');
      await element.predict({ data: new Float32Array(4e5), dimensions: 4 });
      return element.backendReason;
    });
    expect([reason.includes('slower'), page.workers().length > 0]).to.eql([false, true]);
  });
}
