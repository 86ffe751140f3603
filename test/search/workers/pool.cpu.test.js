import { KnnClassifier } from '../../../src/core.ts';
import { generator, times } from '../../support/data.js';
import { expect, rejects, until } from '../../support/expect.js';
import { flat, TEXTBOOK } from '../../support/fixtures.js';

const started = [];
const alive = new Set();
const kill = Worker.prototype.terminate;
window.Worker = class extends Worker {
  constructor(...args) {
    super(...args);
    started.push(this);
    alive.add(this);
  }
  terminate() {
    alive.delete(this);
    super.terminate();
  }
};

const random = generator(11);
const rows = flat(random, 60_000, 48);
const labels = times(60_000, (i) => i % 4);
const queries = flat(random, 3000, 48);

async function large() {
  const knn = new KnnClassifier({ k: 3 });
  await knn.fit(rows, labels);
  return knn;
}

beforeEach(() => void (started.length = 0));
afterEach(() => until(() => alive.size === 0));

it('starts no worker for a small job', async () => {
  const knn = new KnnClassifier();
  await knn.fit(...TEXTBOOK);
  await knn.predict([3, 4]);
  expect(started).to.be.empty;
});

it('shares one pool among classifiers, until the last is disposed of', async () => {
  const both = [await large(), await large()];
  const [first, second] = await Promise.all(both.map((knn) => knn.predict(queries)));
  expect(first).to.eql(second);
  expect(started.length).to.be.within(1, navigator.hardwareConcurrency);
  both[0].dispose();
  expect(alive.size).to.equal(started.length);
  both[1].dispose();
});

const DEATHS = {
  'is killed without a word': (worker) => kill.call(worker),
  'reports an error': (worker) =>
    worker.dispatchEvent(new ErrorEvent('error', { message: 'out of memory' })),
};
for (const [death, strike] of Object.entries(DEATHS)) {
  it(`gives the same answer when a worker ${death}`, async () => {
    const knn = await large();
    const expected = await knn.neighbors(queries);
    const before = started.length;
    let struck = false;
    const onProgress = () => struck || ((struck = true), strike(started[0]));
    expect(await knn.neighbors(queries, { onProgress })).to.eql(expected);
    // The worker may have done its part already, and is then replaced only by the next call.
    expect(await knn.neighbors(queries)).to.eql(expected);
    expect(alive.has(started[0])).to.equal(false);
    expect(started.length).to.be.above(before);
    knn.dispose();
  });
}

it('stops at a cancellation, and answers rightly afterwards', async () => {
  const knn = await large();
  const expected = await knn.predict(queries);
  const controller = new AbortController();
  const fractions = [];
  const onProgress = (fraction) => fractions.push(fraction) && controller.abort();
  expect(
    (await rejects(knn.predict(queries, { signal: controller.signal, onProgress }))).name,
  ).to.equal('AbortError');
  expect(fractions).to.have.length(1);
  await knn.remove(await knn.add(queries.data.subarray(0, 48), 'passing'));
  expect(await knn.predict(queries)).to.eql(expected);
  knn.dispose();
});

it('uses workers for a scan, whatever the gpu option', async () => {
  const knn = await large();
  knn.configure({
    backend: 'scan',
    gpu: { requestAdapter: () => expect.fail('it asked for an adapter') },
  });
  await knn.predict(queries);
  expect(started).not.to.be.empty;
  knn.dispose();
});
