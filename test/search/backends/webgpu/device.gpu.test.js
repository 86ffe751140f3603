import { KnnClassifier } from '../../../../src/core.ts';
import { generator, times } from '../../../support/data.js';
import { expect, rejects, until } from '../../../support/expect.js';
import { ALL } from '../../../support/extent.js';
import { flat } from '../../../support/fixtures.js';
import { watchedGpu } from '../../../support/gpu.js';

const random = generator(3);
const rows = flat(random, 30_000, 24);
const labels = times(30_000, (i) => i % 3);
const queries = flat(random, 70, 24);
const made = [];

async function fitted(options) {
  const knn = new KnnClassifier({ k: 5, backend: 'webgpu', ...options });
  made.push(knn);
  await knn.fit(rows, labels);
  return knn;
}

/** Makes the n-th call of a device's method do something else first. */
function sabotage(target, name, nth, action) {
  const original = target[name].bind(target);
  let calls = 0;
  target[name] = (...args) => original(...((++calls === nth && action(...args)) || args));
}

const tooLarge = (descriptor) => [{ ...descriptor, size: 2 ** 40 }];

let expected;
before(async () => void (expected = await (await fitted({ backend: 'scan' })).neighbors(queries)));
afterEach(() => made.splice(0).forEach((knn) => knn.dispose()));

it('reads back under 4% of the distance matrix', async () => {
  const { gpu, seen } = watchedGpu();
  expect(await (await fitted({ gpu })).neighbors(queries)).to.eql(expected);
  expect(seen.bytesRead).to.be.within(1, 0.04 * 4 * 70 * 30_000);
});

it('uploads a byte per number, and answers one query with one read-back', async () => {
  const { gpu, seen } = watchedGpu();
  const knn = new KnnClassifier({ k: 5, backend: 'webgpu', gpu });
  made.push(knn);
  // The shader's self-test comes first.
  await knn.fit([[0]], [0]).then(() => knn.predict([0], { k: 1 }));
  Object.assign(seen, { reads: 0, bytesWritten: 0 });
  await knn.fit({ data: rows.data, dimensions: 240 }, labels.slice(0, 3000));
  const { ids } = await knn.neighbors(rows.data.subarray(240, 480));
  expect([ids[0], seen.reads, [...seen.formats]]).to.eql([1, 1, [1]]);
  expect(seen.bytesWritten).to.be.within(rows.data.length, 1.2 * rows.data.length);
});

it('takes float32 where codes would rule out too few rows', async () => {
  // Two clusters, whose rows are far closer to each other than a step of a code.
  const data = Float64Array.from(rows.data, (value, i) => value + (i % 48 < 24 ? 1e4 : 0));
  const { gpu, seen } = watchedGpu();
  const knn = new KnnClassifier({ k: 5, backend: 'webgpu', gpu });
  made.push(knn);
  await knn.fit({ data, dimensions: 24 }, labels);
  const answer = await knn.neighbors(queries);
  knn.configure({ backend: 'scan' });
  expect([answer, [...seen.formats]]).to.eql([await knn.neighbors(queries), [0]]);
});

it('makes dispatches smaller once a large one has lost the device, also after another fit', async () => {
  const { gpu, seen } = watchedGpu({
    onDevice(device) {
      const submit = device.queue.submit.bind(device.queue);
      device.queue.submit = (work) => {
        if (seen.largest > 200) device.destroy();
        seen.largest = 0;
        submit(work);
      };
    },
  });
  const first = await fitted({ gpu });
  expect(await first.neighbors(queries)).to.eql(expected);
  const devices = seen.devices.length;
  expect(devices).to.be.within(2, 3);
  expect(await (await fitted({ gpu })).neighbors(queries)).to.eql(expected);
  expect(seen.devices.length).to.equal(devices);
});

it('splits rows beyond the binding limit', async () => {
  const limit = 300_000;
  const { gpu, seen } = watchedGpu({ limits: { maxStorageBufferBindingSize: limit } });
  expect(await (await fitted({ gpu })).neighbors(queries)).to.eql(expected);
  expect(Math.max(...[...seen.buffers].map(({ size }) => size))).to.be.at.most(limit);
  expect([...seen.buffers].filter(({ size }) => size > 0.99 * limit).length).to.be.above(5);
});

it('splits a range whose hits overflow the list, and drops none', async () => {
  const { gpu } = watchedGpu();
  const knn = await fitted({ gpu });
  // From so far away, all 30,000 rows are tied.
  const results = await knn.classifyAll(times(9, () => times(24, () => 1e20)));
  expect(results.map(({ tied }) => tied)).to.eql(times(9, () => 29_995));
});

it('uploads nothing for an added example, a removal or a new k', async () => {
  const { gpu, seen } = watchedGpu();
  const knn = await fitted({ gpu, scale: 'standard' });
  const row = queries.data.subarray(0, 24);
  await knn.predict(row);
  const { bytesWritten, dispatches } = seen;
  const [id] = await knn.add(row, 'new');
  await knn.remove([0]);
  knn.configure({ k: 1, weights: 'distance' });
  expect((await knn.classify(row)).neighbors[0].id).to.equal(id);
  expect(seen.dispatches).to.be.above(dispatches);
  expect(seen.bytesWritten - bytesWritten).to.be.below(rows.data.byteLength / 100);
});

it('shares one device, and frees it with the last classifier', async () => {
  const { gpu, seen } = watchedGpu();
  const both = [await fitted({ gpu }), await fitted({ gpu })];
  await Promise.all(both.map((knn) => knn.predict(queries)));
  both[0].dispose();
  expect([seen.devices.length, seen.destroyed]).to.eql([1, 0]);
  both[1].dispose();
  await until(() => seen.destroyed === 1);
  expect(seen.buffers.size).to.equal(0);
});

const ACCIDENTS = {
  'is lost during a search': (device) =>
    sabotage(device.queue, 'submit', 3, () => device.destroy()),
  'fails an allocation': (device) => sabotage(device, 'createBuffer', 1, tooLarge),
  'silently skips a dispatch': (device) => sabotage(device.queue, 'submit', 1, () => [[]]),
};

for (const [accident, arrange] of Object.entries(ACCIDENTS)) {
  it(`answers on a new device when the first ${accident}`, async () => {
    const { gpu, seen } = watchedGpu({
      onDevice: (device, count) => count === 1 && arrange(device),
    });
    const knn = await fitted({ gpu });
    expect(await knn.neighbors(queries)).to.eql(expected);
    expect([knn.backendUsed, seen.devices.length]).to.eql(['webgpu', 2]);
  });
}

// Each device compiles its shaders anew, which takes a software adapter seconds.
for (const [accident, arrange] of Object.entries(ACCIDENTS).slice(0, ALL ? undefined : 1)) {
  it(`fails by name when every device ${accident}`, async () => {
    const { gpu } = watchedGpu({ onDevice: arrange });
    await rejects((await fitted({ gpu })).neighbors(queries), 'webgpu backend cannot run');
  });
}

it('answers after the device is lost between searches', async () => {
  const { gpu, seen } = watchedGpu();
  const knn = await fitted({ gpu });
  await knn.predict(queries);
  seen.devices[0].destroy();
  expect(await knn.neighbors(queries)).to.eql(expected);
});

it('answers rightly after a cancelled search', async () => {
  const knn = await fitted({});
  const controller = new AbortController();
  const job = knn.predict(flat(random, 9000, 24), { signal: controller.signal });
  setTimeout(() => controller.abort(), 150);
  expect((await rejects(job)).name).to.equal('AbortError');
  expect(await knn.neighbors(queries)).to.eql(expected);
});
