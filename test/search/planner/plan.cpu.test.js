import { KnnClassifier } from '../../../src/core.ts';
import { plan } from '../../../src/search/planner/plan.ts';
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
    expect(planFor(1e6, 3, 1).backend).to.equal('scan');
    expect(planFor(1e6, 3, 1, { earlier: { calls: 1000, queries: 1000 } }).backend).to.equal(
      'kdtree',
    );
  });

  it('starts no worker for a small job', () => {
    expect(planFor(2000, 64, 10).workers).to.equal(0);
  });

  it('starts on the CPU, and leaves a GPU its chance except in few dimensions', () => {
    const { backend, gpuCandidate } = planFor(60_000, 784, 10_000, {}, { gpu: true });
    expect([backend, gpuCandidate.gpu.workers]).to.eql(['scan', 4]);
    expect(planFor(1e6, 3, 100_000, {}, { gpu: true })).to.include({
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
