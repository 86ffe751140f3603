import { KnnClassifier, KnnRegressor } from '../../../src/core.ts';
import { generator, times } from '../../support/data.js';
import { expect, rejects, until } from '../../support/expect.js';

const alive = new Set();
let recordings = 0;
let onRecording;
window.Worker = class extends Worker {
  constructor(...args) {
    super(...args);
    alive.add(this);
    this.addEventListener('message', ({ data }) => {
      if (!data.value?.[0]?.predictions) return;
      recordings++;
      onRecording?.(this);
    });
  }
  terminate() {
    alive.delete(this);
    super.terminate();
  }
};

const { gaussian, integer } = generator(1);
const records = times(1200, (i) => {
  const cells = Object.fromEntries(times(12, (j) => [`x${j}`, i % 50 === j ? '' : gaussian()]));
  return { ...cells, shop: ['Aldi', 'Lidl', ''][integer(3)], amount: cells.x0 * 3 + gaussian() };
});
const labelled = records.map(({ amount, ...cells }) => ({
  ...cells,
  label: amount > 0 ? 'high' : 'low',
}));

/** With a GPU of the caller's, which cannot be sent to a worker, all stays on this thread. */
const NO_WORKERS = { gpu: { requestAdapter: async () => null } };

/** Enough folds that a worker gets some, however slowly it starts. */
const FOLDS = { folds: 24 };

beforeEach(() => void ([recordings, onRecording] = [0, undefined]));
afterEach(() => until(() => alive.size === 0));

for (const [Estimator, table, call] of [
  [KnnClassifier, labelled, (knn) => knn.evaluate(FOLDS)],
  [KnnRegressor, records, (knn) => knn.tune({ k: [1, 9], scale: ['none', 'learned'], ...FOLDS })],
]) {
  it(`gives a ${Estimator.name} the very scores that one thread gives, even if a worker dies`, async () => {
    const knn = new Estimator(NO_WORKERS);
    await knn.fitTable(table);
    const expected = await call(knn);
    expect(recordings).to.equal(0);
    knn.configure({ gpu: null });
    onRecording = (worker) =>
      recordings === 2 &&
      worker.dispatchEvent(new ErrorEvent('error', { message: 'out of memory' }));
    expect(await call(knn)).to.eql(expected);
    expect(recordings).to.be.at.least(2);
  });
}

it('stops the workers at a cancellation', async () => {
  const knn = new KnnClassifier();
  await knn.fitTable(labelled);
  const controller = new AbortController();
  onRecording = () => controller.abort();
  expect((await rejects(knn.evaluate({ ...FOLDS, signal: controller.signal }))).name).to.equal(
    'AbortError',
  );
});
