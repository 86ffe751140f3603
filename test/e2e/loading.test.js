/** Code that loads on demand: when it fails to, and where it may not. */
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { it } from 'node:test';
import { expect } from '../support/expect.js';
import { ROOT, SCRIPT, site } from '../support/pages.js';

const pages = site();
const IRIS = '<knn-classifier src="/data/iris.csv"></knn-classifier>';

/** Makes the server refuse the files that match, until the result is called. */
async function breakFiles(page, pattern) {
  await page.route(pattern, (route) => route.fulfill({ status: 503 }));
  return () => page.unroute(pattern);
}

/** In the page: each needs a chunk that four points do not. */
const CALLS = {
  tables: (knn, call) => knn.fitTable('x,kind\n1,a\n2,a\n3,b', {}, call),
  edits: (knn, call) => knn.add([5, 5], 'middle', call),
  'model-file': (knn, call) => knn.save(call),
  evaluation: (knn, call) => knn.evaluate(call),
  'read-pictures': (knn, call) =>
    knn.fit([{ data: new Uint8Array(4), width: 1, height: 1 }], ['dot'], call),
  texts: (knn, call) => knn.fit(['red fox', 'blue whale'], ['land', 'sea'], call),
  selection: (knn, call) => (knn.configure({ k: 'auto' }), knn.predict([2, 2], call)),
  conformal: (knn, call) => (knn.configure({ coverage: 0.5 }), knn.classify([2, 2], call)),
};

async function fourPoints(page) {
  return page.evaluateHandle(async () => {
    const { KnnClassifier } = await import('/dist/lib/core.js');
    const knn = new KnnClassifier({ k: 1, scale: 'none' });
    await knn.fit(
      [
        [1, 1],
        [2, 1],
        [8, 9],
        [9, 9],
      ],
      ['low', 'low', 'high', 'high'],
    );
    return knn;
  });
}

const outcome = (knn, call) =>
  knn.evaluate(
    (own, source) =>
      eval(source)(own).then(
        () => 'done',
        ({ code }) => code,
      ),
    String(call),
  );
const contents = (knn) => knn.evaluate(async (own) => [own.size, own.dimensions, own.classes]);

for (const [chunk, call] of Object.entries(CALLS)) {
  it(`gives a coded error while the chunk ${chunk} fails, and fetches it again`, async () => {
    const page = await pages.open('');
    const knn = await fourPoints(page);
    const mend = await breakFiles(page, new RegExp(`knn-${chunk}-`));
    expect(await outcome(knn, call)).to.equal('codeNotLoaded');
    expect(await contents(knn)).to.eql([4, 2, ['high', 'low']]);
    await mend();
    expect(await outcome(knn, call)).to.equal('done');
  });
}

const STALLED = {
  ...CALLS,
  'simd-tree': (knn, call) =>
    knn
      .fit(
        Array.from({ length: 20_000 }, (_, i) => [i % 97, i]),
        Array(20_000).fill('a'),
      )
      .then(() => knn.predict(Array(5000).fill([1, 1]), call)),
  'wasm-training': async (knn, call) => (
    knn.configure({ scale: 'learned' }),
    knn.fitTable(await (await fetch('/data/penguins.csv')).text(), {}, call)
  ),
};

for (const [chunk, call] of Object.entries(STALLED)) {
  it(`cancels a call while the chunk ${chunk} stalls, and goes on to the next`, async () => {
    const page = await pages.open('');
    const knn = await fourPoints(page);
    const asked = new Promise((resolve) => page.route(new RegExp(`knn-${chunk}-`), resolve));
    const aborter = await page.evaluateHandle(() => new AbortController());
    const ended = knn.evaluate(
      (own, [source, { signal }]) => eval(source)(own, { signal }).catch(({ name }) => name),
      [String(call), aborter],
    );
    await asked;
    await aborter.evaluate((own) => own.abort());
    expect(await Promise.race([ended, page.waitForTimeout(20_000)])).to.equal('AbortError');
    expect(await knn.evaluate((own) => own.clear().then(() => own.size))).to.equal(0);
  });
}

it('searches a tree in JavaScript while the chunk simd-tree fails', async () => {
  const page = await pages.open('');
  let refused = 0;
  await page.route(/knn-simd-tree-/, (route) => (refused++, route.fulfill({ status: 503 })));
  const found = await page.evaluate(async () => {
    window.Worker = undefined;
    const search = new (await import('/dist/lib/core.js')).NearestNeighbors({ k: 1 });
    const rows = Array.from({ length: 20_000 }, (_, i) => [i % 97, i]);
    await search.fit(rows);
    const { ids } = await search.neighbors(rows.slice(0, 5000).map(([x, y]) => [x, y + 0.25]));
    return [search.backendUsed, ids.length, ids.every((id, i) => id === i)];
  });
  expect(found).to.eql(['kdtree', 5000, true]);
  expect(refused).to.be.above(0);
});

it('commits no step if a later one fails', async () => {
  const page = await pages.open('');
  const knn = await page.evaluateHandle(async () => {
    const own = new (await import('/dist/lib/core.js')).KnnClassifier({ k: 1, scale: 'none' });
    await own.fitTable(await (await fetch('/data/iris.csv')).text());
    own.configure({ k: 'auto', coverage: 0.9 });
    return own;
  });
  const mend = await breakFiles(page, /knn-conformal-/);
  const classify = (own) => own.classify([5, 3, 1, 0]);
  const k = () => knn.evaluate((own) => own.options.k);
  expect([await outcome(knn, classify), await k()]).to.eql(['codeNotLoaded', 1]);
  await mend();
  expect(await outcome(knn, classify)).to.equal('done');
  expect(await k()).to.be.above(1);
});

it('waits for the words of an error, and gives its facts if they cannot be had', async () => {
  const page = await pages.open('');
  const knn = await fourPoints(page);
  const refusal = () =>
    knn.evaluate((own) =>
      own
        .remove(17)
        .catch((error) => [error.name, error.code, error.message, error.stack.split('\n')[0]]),
    );
  const mend = await breakFiles(page, /knn-error-texts-/);
  expect((await refusal()).slice(1, 3)).to.eql(['unknownId', 'unknownId (id: 17)']);
  await mend();
  const message = 'There is no example with id 17.';
  expect(await refusal()).to.eql(['RangeError', 'unknownId', message, `RangeError: ${message}`]);
});

it('shows and announces a refused table in words that were slow to come', async () => {
  pages.server.routes.set('/bad.csv', { body: 'x,label\n' });
  const page = await pages.open(SCRIPT);
  await page.route(/knn-error-texts-/, (route) => setTimeout(() => route.continue(), 300));
  const heard = await page.evaluate(
    () =>
      new Promise((resolve) => {
        addEventListener('knn-error', ({ detail }) => resolve(detail.error.message));
        document.body.innerHTML = '<knn-classifier src="/bad.csv"></knn-classifier>';
      }),
  );
  expect(heard).to.include('a header but no rows');
  expect(await page.getByRole('alert').innerText()).to.include('a header but no rows');
});

it('answers without its map while that fails, and draws it after the next input', async () => {
  const page = await pages.open(SCRIPT);
  const mend = await breakFiles(page, /knn-explanation-/);
  await page.evaluate((markup) => (document.body.innerHTML = markup), IRIS);
  expect(await page.getByRole('alert').innerText()).to.include('did not load');
  expect(await page.locator('[part=label]').innerText()).to.include('versicolor');
  await mend();
  await page.locator('[name=petal_length]').fill('1.2');
  await page.locator('canvas[data-cells]').waitFor();
  expect(await page.getByRole('alert').count()).to.equal(0);
});

it('loads its table at the next call, after the code for that has failed', async () => {
  const page = await pages.open(SCRIPT);
  const mend = await breakFiles(page, /knn-tables-/);
  await page.evaluate((markup) => (document.body.innerHTML = markup), IRIS);
  const element = page.locator('knn-classifier');
  const predict = (own) => own.predict([5, 3.4, 1.5, 0.2]);
  expect(await outcome(element, predict)).to.equal('codeNotLoaded');
  await mend();
  expect(await element.evaluate(predict)).to.eql(['setosa']);
});

/** By chunk: a page that asks for it with no call, and what shows only once it has come. */
const OWN_NEEDS = {
  tables: [IRIS, '[part=label]'],
  selection: [IRIS, '[part=label]'],
  review: [IRIS, '[part=choice]:has-text("% right")'],
  controls: [IRIS.replace('src', 'controls src'), '[part=toolbar]'],
  'picture-view': ['<knn-classifier input="drawing"></knn-classifier>', '[part=picture]'],
};

for (const [chunk, [markup, sign]] of Object.entries(OWN_NEEDS)) {
  it(`says that the chunk ${chunk} did not load, and has a button that fetches it`, async () => {
    const page = await pages.open(SCRIPT);
    const mend = await breakFiles(page, new RegExp(`knn-${chunk}-[^/]{8}\\.js`));
    await page.evaluate((html) => (document.body.innerHTML = html), markup);
    // The controls are asked for before the table is in, and once more when it is.
    if (chunk === 'controls') await page.locator('[part=label]').waitFor();
    expect(await page.getByRole('alert').innerText()).to.include('did not load');
    expect(await page.getByText('Loading…').count()).to.equal(0);
    await mend();
    await page.getByRole('button', { name: 'Try again' }).click();
    await page.locator(sign).waitFor();
    await page.getByRole('alert').waitFor({ state: 'detached' });
  });
}

/** Opens Iris with one more example in its store, and reloads while some files fail. */
async function reloadedWithout(pattern) {
  const page = await pages.open(SCRIPT);
  const show = () =>
    page.evaluate(
      (html) => (document.body.innerHTML = html),
      IRIS.replace('src', 'controls k="1" storage-key="a" src'),
    );
  const element = page.locator('knn-classifier');
  await show();
  await element.evaluate((own) => own.add([9, 9, 9, 9], 'giant'));
  const mend = await breakFiles(page, pattern);
  await page.reload();
  await show();
  expect(await page.getByRole('alert').innerText()).to.include('did not load');
  return { page, element, mend };
}

it('does not take missing code for a change of the page’s data', async () => {
  const { page, element, mend } = await reloadedWithout(/knn-tables-/);
  expect(await element.evaluate((own) => own.ready.then(() => own.size))).to.equal(151);
  await page.waitForLoadState('networkidle');
  expect(await element.evaluate((own) => own.outdated)).to.equal(false);
  await mend();
  await page.getByRole('button', { name: 'Try again' }).click();
  await page.locator('[part=label-column]').waitFor();
  expect(await element.evaluate((own) => own.outdated)).to.equal(false);
});

it('offers no ways to mend a table for which only code is missing', async () => {
  const page = await pages.open(SCRIPT);
  await breakFiles(page, /knn-texts-/);
  await page.evaluate(
    (markup) => (document.body.innerHTML = markup),
    '<knn-classifier controls src="/data/tickets.csv"></knn-classifier>',
  );
  await page.locator('[part=error] p[role=alert]').waitFor();
  expect(await page.locator('button, select').allInnerTexts()).to.eql(['Try again']);
});

it('shows neither the page’s data nor an empty model while the code for its store fails', async () => {
  const { page, element, mend } = await reloadedWithout(/knn-indexeddb-store-/);
  expect(await page.locator('[part=empty], [part=label]').count()).to.equal(0);
  const predict = (own) => own.predict([9, 9, 9, 9]);
  expect(await outcome(element, predict)).to.equal('codeNotLoaded');
  await mend();
  expect(await element.evaluate(predict)).to.eql(['giant']);
});

for (const width of [375, 1200]) {
  it(`keeps the room of its map while that loads, at ${width} px`, async () => {
    const page = await pages.open(SCRIPT, { viewport: { width, height: 800 } });
    const held = new Promise((resolve) => page.route(/knn-explanation-/, resolve));
    await page.evaluate((markup) => (document.body.innerHTML = markup), IRIS);
    const room = await page.locator('.main', { hasText: 'Loading…' }).boundingBox();
    await page.route(/knn-explanation-/, (route) => route.continue());
    await (await held).continue();
    await page.locator('canvas[data-cells]').waitFor();
    const { height } = await page.locator('[part=plot]').boundingBox();
    expect(height).to.be.closeTo(room.height, 30);
  });
}

it('has no import() in any file of /static', () => {
  const files = new Set([join(ROOT, 'dist/lib/static.js')]);
  for (const file of files) {
    const code = readFileSync(file, 'utf8');
    expect(/\bimport\(/.test(code), file).to.equal(false);
    for (const [, path] of code.matchAll(/(?:from|import)\s*"(\.[^"]*)"/g)) {
      files.add(join(dirname(file), path));
    }
  }
  expect(files.size).to.be.above(20);
});

it('reads a workbook, texts and pictures through /static in a service worker', async () => {
  const answer = await pages.inServiceWorker(async ({ KnnClassifier }) => {
    const knn = new KnnClassifier();
    await knn.fitTable(await (await fetch('/test/fixtures/formats/penguins.xlsx')).blob(), {
      label: 'species',
    });
    const { size } = knn;
    await knn.fit(['red fox', 'blue whale'], ['land', 'sea']);
    const [text] = await knn.predict('a whale');
    const dot = (value) => ({
      data: new Uint8Array(4).fill(value).fill(255, 3),
      width: 1,
      height: 1,
    });
    await knn.fit([dot(0), dot(255)], ['dark', 'light']);
    return [size, text, ...(await knn.predict(dot(30))), await knn.remove(9).catch(String)];
  });
  expect(answer).to.eql([29, 'sea', 'dark', 'RangeError: There is no example with id 9.']);
});
