import { KnnClassifier } from '../../../src/core.ts';
import { plan } from '../../../src/search/planner/plan.ts';
import { generator, times } from '../../support/data.js';
import { expect, rejects } from '../../support/expect.js';
import { TEXTBOOK } from '../../support/fixtures.js';

it('runs in a browser that gives no adapter', async () => {
  expect((await navigator.gpu?.requestAdapter()) ?? null).to.equal(null);
});

it('answers with the KD-tree, and says why', async () => {
  const knn = new KnnClassifier({ k: 3, metric: 'manhattan' });
  await knn.fit(...TEXTBOOK);
  expect(
    await knn.predict([
      [3, 4],
      [8, 2],
    ]),
  ).to.eql([1, 0]);
  expect([knn.backendUsed, knn.backendReason]).to.eql([
    'kdtree',
    `${navigator.gpu ? 'The job is too small for a GPU' : 'WebGPU is not available'}, so the KD-tree answers.`,
  ]);
});

it('fails, and says why, when WebGPU is asked for by name', async () => {
  const knn = new KnnClassifier({ backend: 'webgpu' });
  await knn.fit(...TEXTBOOK);
  await rejects(knn.predict([3, 4]), 'webgpu backend cannot run', /no adapter|is missing/);
});

it('takes the tree for rows in clusters, and the scan for as many rows of noise', async () => {
  const { gaussian, integer } = generator(1);
  const centres = times(60, () => times(24, () => 20 * gaussian()));
  const used = [];
  for (const spread of [1, 1000]) {
    const rows = times(40_000, () =>
      centres[integer(60)].map((value) => value + spread * gaussian()),
    );
    const knn = new KnnClassifier({ k: 1 });
    await knn.fit(
      rows,
      times(rows.length, (i) => i),
    );
    expect(await knn.predict(rows.slice(0, 4000))).to.eql(times(4000, (i) => i));
    used.push(knn.backendUsed);
    knn.dispose();
  }
  expect(used).to.eql(['kdtree', 'scan']);
});

it('scans where there is no memory for a tree', async () => {
  const knn = new KnnClassifier({ k: 3, metric: 'manhattan' });
  await knn.fit(...TEXTBOOK);
  // A tree in JavaScript takes its memory in pages of 64 kB.
  const real = ArrayBuffer;
  window.ArrayBuffer = new Proxy(real, {
    construct: (_, [bytes]) => new real(bytes >= 65536 ? -1 : bytes),
  });
  const labels = await knn.predict([3, 4]).finally(() => (window.ArrayBuffer = real));
  expect([labels, knn.backendUsed]).to.eql([[1], 'scan']);
});

describe('the plan', () => {
  const machine = {
    gpu: false,
    gpuInWorker: true,
    simd: 'relaxed',
    wasmHere: true,
    wasmInWorker: true,
    workers: 4,
    lost: {},
  };
  const planFor = (rows, dimensions, queries, more, limits) =>
    plan(
      {
        rows,
        dimensions,
        queries,
        k: 5,
        p: 2,
        transformed: false,
        backend: 'auto',
        earlier: { calls: 0, queries: 0 },
        ...more,
      },
      { ...machine, ...limits },
    );

  it('scans where a tree cannot prune, on every core', () => {
    expect(planFor(60_000, 784, 10_000)).to.include({
      backend: 'scan',
      index: 'sketch',
      workers: 4,
    });
  });

  it('builds a tree only once the queries repay it', () => {
    const pruning = { tried: { visited: 0.001, blurred: 0 } };
    expect(planFor(1e6, 3, 1, pruning).backend).to.equal('scan');
    expect(
      planFor(1e6, 3, 1, { ...pruning, earlier: { calls: 1000, queries: 1000 } }).backend,
    ).to.equal('kdtree');
  });

  it('asks for a trial of the tree only where that could pay, and then goes by it', () => {
    const trials = [
      [300_000, 20, 10_000],
      [150, 4, 1],
      [1e6, 3, 1],
      [60_000, 784, 10_000],
    ].map((shape) => planFor(...shape).trial);
    expect(trials).to.eql(['relaxed', undefined, undefined, undefined]);
    expect(planFor(300_000, 20, 10_000, { tried: { visited: 0.02, blurred: 0 } })).to.include({
      backend: 'kdtree',

      trial: undefined,
    });
    expect(planFor(300_000, 20, 10_000, { tried: { visited: 0.9, blurred: 0 } })).to.include({
      backend: 'scan',
      trial: undefined,
    });
  });

  it('takes the tree on float64 where float32 cannot tell the rows apart', () => {
    const simdFor = (blurred) =>
      planFor(200_000, 3, 10_000, { tried: { visited: 0.001, blurred } }).simd;
    expect([simdFor(0), simdFor(0.5)]).to.eql(['relaxed', 'none']);
  });

  it('loads no WebAssembly for a small tree', () => {
    expect(planFor(150, 4, 10)).to.include({ index: 'kdtree', simd: 'none', workers: 0 });
  });

  it('starts no worker for a small job', () => {
    expect(planFor(2000, 64, 10).workers).to.equal(0);
  });

  it('starts on the CPU, and leaves a GPU its chance except in few dimensions', () => {
    const { backend, gpuCandidate } = planFor(60_000, 784, 10_000, {}, { gpu: true });
    expect([backend, gpuCandidate.gpu.workers]).to.eql(['scan', 4]);
    expect(
      planFor(1e6, 3, 100_000, { tried: { visited: 0.001, blurred: 0 } }, { gpu: true }),
    ).to.include({
      backend: 'kdtree',
      gpuCandidate: undefined,
    });
  });

  it('says when the lack of WebAssembly costs speed', () => {
    const { index, reason } = planFor(
      60_000,
      784,
      100,
      { backend: 'scan' },
      { wasmHere: false, wasmInWorker: false, lost: { wasm: 'WebAssembly is out of reach' } },
    );
    expect([index, reason.includes('WebAssembly')]).to.eql(['direct', true]);
  });
});
