/** `auto` beside a real adapter that poses as hardware. Each test makes one side slow by far, so no clock decides it. */
import { KnnClassifier } from '../../../src/core.ts';
import { Shard } from '../../../src/search/index/shard.ts';
import { generator, times } from '../../support/data.js';
import { expect, rejects, until } from '../../support/expect.js';
import { flat, TEXTBOOK } from '../../support/fixtures.js';
import { watchedGpu } from '../../support/gpu.js';

const random = generator(5);
const rows = flat(random, 3000, 64);
const labels = times(3000, (i) => i % 3);
const queries = flat(random, 2000, 64);
const one = (q) => queries.data.subarray(64 * q, 64 * (q + 1));
const made = [];

/** By side, the milliseconds that a call takes on top, and those that each of its queries does. */
let handicap;
const { search } = Shard.prototype;
Shard.prototype.search = async function (request, signal) {
  const batch = await search.call(this, request, signal);
  const [call, query] = handicap[request.index === 'webgpu' ? 'gpu' : 'cpu'] ?? [0, 0];
  const extra = call + query * request.queries.count;
  const end = performance.now() + extra;
  await until(() => signal?.aborted || performance.now() >= end, Infinity);
  signal?.throwIfAborted();
  return { ...batch, time: batch.time + extra };
};
// Workers would not have the handicap.
window.Worker = undefined;

async function fitted(options, data = rows) {
  const knn = new KnnClassifier({ k: 5, ...options });
  made.push(knn);
  await knn.fit(data, labels.slice(0, data.data.length / data.dimensions));
  return knn;
}

let expected;
before(async () => {
  handicap = {};
  expected = await (await fitted({ backend: 'scan' })).classifyAll(queries);
});
beforeEach(() => void (handicap = {}));
afterEach(() => made.splice(0).forEach((knn) => knn.dispose()));

it('lets a faster GPU join a job that the CPU has begun', async () => {
  handicap.cpu = [0, 15];
  const { gpu, seen } = watchedGpu({ hardware: true });
  const knn = await fitted({ gpu });
  expect(await knn.classifyAll(queries)).to.eql(expected);
  expect([knn.backendUsed, seen.bytesWritten > rows.data.length]).to.eql(['webgpu', true]);
  expect(knn.backendReason).to.match(/^WebGPU answered \d\d% .* ms and the CPU took .* ms a query/);
  expect(await knn.predict(queries)).to.eql(expected.map(({ label }) => label));
});

it('uploads nothing to a GPU that its trial finds too slow', async () => {
  handicap.cpu = [0, 0.5];
  const { gpu, seen } = watchedGpu({ hardware: true, delay: 400 });
  const knn = await fitted({ gpu });
  await until(async () => {
    expect(await knn.classifyAll(queries)).to.eql(expected);
    return knn.backendReason.startsWith('By a trial');
  }, 120_000);
  expect([knn.backendUsed, seen.dispatches > 0]).to.eql(['scan', true]);
  expect(seen.bytesWritten).to.be.below(rows.data.length);
});

it('ends on the CPU when the GPU never answers the batches that it took', async () => {
  handicap = { cpu: [0, 4], gpu: [-1e6, 1e6] };
  const { gpu, seen } = watchedGpu({ hardware: true });
  const knn = await fitted({ gpu });
  await until(async () => {
    expect(await knn.classifyAll(queries)).to.eql(expected);
    return seen.bytesWritten > rows.data.length + 64 * 64;
  }, 120_000);
  expect(knn.backendUsed).to.equal('scan');
});

it('keeps single calls on a CPU that answers them sooner', async () => {
  const { gpu, seen } = watchedGpu({ hardware: true, delay: 100 });
  const knn = await fitted({ gpu }, flat(random, 300, 1024));
  const row = times(1024, random.gaussian);
  for (let i = 0; i < 70; i++) {
    await knn.classify(row);
    expect(knn.backendUsed).not.to.equal('webgpu');
  }
  expect(seen.bytesWritten).to.be.below(300 * 1024);
});

it('moves single calls to a faster GPU, at one read-back each, and back when it slows', async () => {
  const { gpu, seen } = watchedGpu({ hardware: true });
  // A scan of these takes long enough that a GPU might beat it.
  const wide = flat(random, 2000, 512);
  const row = (i) => wide.data.subarray(512 * i, 512 * (i + 1));
  const reference = await fitted({ backend: 'scan' }, wide);
  const expected = await Promise.all(times(3, (i) => reference.classify(row(i))));
  const knn = await fitted({ gpu }, wide);
  // The planner considers a GPU only after many such calls, which need not be slow ones.
  for (let i = 0; i < 100; i++) await knn.classify(row(0));
  expect(knn.backendUsed).to.equal('scan');
  handicap.cpu = [600, 0];
  const answeredBy = (backend) =>
    until(async () => {
      expect(await knn.classify(row(1))).to.eql(expected[1]);
      return knn.backendUsed === backend;
    }, 120_000);
  await answeredBy('webgpu');
  const { reads } = seen;
  expect(await knn.classify(row(2))).to.eql(expected[2]);
  expect([knn.backendUsed, seen.reads - reads]).to.eql(['webgpu', 1]);
  handicap = { cpu: [600, 0], gpu: [2000, 0] };
  await answeredBy('scan');
});

it('does without a GPU that is lost twice, also after another fit', async () => {
  handicap.cpu = [0, 2];
  const onDevice = (device) => {
    const submit = device.queue.submit.bind(device.queue);
    device.queue.submit = (work) => (device.destroy(), submit(work));
  };
  const { gpu, seen } = watchedGpu({ hardware: true, onDevice });
  for (let fit = 0; fit < 2; fit++) {
    const knn = await fitted({ gpu });
    await until(async () => {
      expect(await knn.classifyAll(queries)).to.eql(expected);
      return knn.backendReason.includes('WebGPU failed');
    }, 120_000);
  }
  expect(seen.devices.length).to.equal(2);
});

it('answers rightly after a shared job is cancelled', async () => {
  handicap.cpu = [0, 15];
  const { gpu, seen } = watchedGpu({ hardware: true });
  const knn = await fitted({ gpu });
  const aborter = new AbortController();
  const onProgress = () => seen.bytesWritten > rows.data.length && aborter.abort();
  const error = await rejects(knn.classifyAll(queries, { signal: aborter.signal, onProgress }));
  expect(error.name).to.equal('AbortError');
  await knn.remove(await knn.add(one(0), 'passing'));
  expect(await knn.classifyAll(queries)).to.eql(expected);
  knn.dispose();
  await until(() => seen.buffers.size === 0 && seen.destroyed === seen.devices.length);
});

it('never uses a software adapter', async () => {
  handicap.cpu = [0, 0.5];
  const { gpu, seen } = watchedGpu();
  const knn = await fitted({ gpu });
  await knn.predict(queries);
  expect([knn.backendUsed, seen.devices.length]).to.eql(['scan', 0]);
  expect(knn.backendReason).to.include('software adapter');
});

it('asks for no adapter for a job that cannot use one', async () => {
  const { gpu, seen } = watchedGpu({ hardware: true });
  const knn = new KnnClassifier({ gpu });
  await knn.fit(...TEXTBOOK);
  await knn.predict([3, 4]);
  expect([knn.backendUsed, seen.adapters]).to.eql(['kdtree', 0]);
});
