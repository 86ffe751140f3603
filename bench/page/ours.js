/** Measurements of the built package. Each runs in a fresh page, with no cross-origin isolation. */
import * as library from '/dist/knn-classifier.js';
import { coldPredict } from './cold.js';
import { csvText, gaussianSet } from './generate.js';
import { gpuWorkload } from './gpu-check.js';
import { load, median, medianTime, someQueries, timed, watched } from './measure.js';

const { KnnClassifier, readTable } = library;

const fit = (knn, set) => knn.fit({ data: set.rows, dimensions: set.dimensions }, set.labels);

let held;

/** Loading is a step of its own, so that memory can be read before and after the work. */
export async function hold({ name, shape, identical, float64 }) {
  held = name ? await load(name) : gaussianSet(...shape);
  if (identical) held.rows.fill(1);
  if (float64) {
    held = {
      ...held,
      rows: Float64Array.from(held.rows),
      queries: Float64Array.from(held.queries),
    };
  }
  globalThis.gc();
  // A browser that has just started is still busy for a while.
  await new Promise((resolve) => setTimeout(resolve, 500));
  return held.rows.byteLength + held.queries.byteLength;
}

/** Runs a measurement that Node runs too. */
export async function portable({ script, task, input }) {
  return (await import(script))[task](library, held, input);
}

export function workload(input) {
  return coldPredict(library, held, input);
}

/** The worst time from `abort()` to the rejection, and then to the answer of a new small job. */
export async function cancellation() {
  const knn = new KnnClassifier({ k: 5, metric: 'manhattan' });
  await fit(knn, held);
  await knn.predict(someQueries(held, 2000));
  const worst = { rejected: 0, freed: 0 };
  for (const delay of [20, 90, 170, 260]) {
    const controller = new AbortController();
    const job = knn
      .predict(someQueries(held, 10_000), { signal: controller.signal })
      .catch((error) => error);
    await new Promise((resolve) => setTimeout(resolve, delay));
    const start = performance.now();
    controller.abort();
    if ((await job).name !== 'AbortError') {
      throw new Error('The job ended before it could be cancelled.');
    }
    worst.rejected = Math.max(worst.rejected, performance.now() - start);
    await knn.predict(someQueries(held, 1));
    worst.freed = Math.max(worst.freed, performance.now() - start);
  }
  return worst;
}

/** The time of the first search after `fit`, for each backend. One that takes too long is cut off. */
export async function autoCell({ rows, dimensions, queries }) {
  const set = gaussianSet(rows, dimensions, queries);
  const backends = ['auto', 'scan', 'kdtree'];
  const times = { auto: [], scan: [], kdtree: [] };
  let chosen;
  for (let round = 0, rounds = 2; round < rounds; round++) {
    for (const backend of backends) {
      const knn = new KnnClassifier({ k: 5, backend });
      await fit(knn, set);
      const signal =
        backend === 'auto' ? undefined : AbortSignal.timeout(3 * times.auto.at(-1) + 50);
      const { time } = await timed(() =>
        knn
          .predict(someQueries(set, queries), { signal })
          .catch((error) => signal?.aborted || Promise.reject(error)),
      );
      times[backend].push(time);
      if (backend === 'auto') chosen = knn.backendUsed;
      knn.dispose();
    }
    if (round === 0) rounds = times.auto[0] < 30 ? 8 : times.auto[0] < 400 ? 4 : 2;
  }
  return {
    chosen,
    ...Object.fromEntries(backends.map((backend) => [backend, median(times[backend].slice(1))])),
  };
}

export function gpu() {
  return gpuWorkload(KnnClassifier, held, navigator.gpu);
}

export async function csv() {
  const blob = new Blob([csvText()]);
  globalThis.gc();
  let updates = 0;
  const call = { onProgress: () => updates++ };
  const knn = new KnnClassifier({ k: 1, scale: 'none' });
  const { time, stall } = await watched(() =>
    timed(async () => knn.fitTable(await readTable(blob, call), {}, call)),
  );
  return { time, stall, updates, bytes: blob.size, rows: knn.size };
}

/** The mean time of one `add` and one `classify`, so that the occasional rebuild is counted. */
export async function teaching({ rounds, options = { metric: 'cosine' } }) {
  const knn = new KnnClassifier({ k: 3, ...options });
  await fit(knn, held);
  const round = async (i) => {
    await knn.add(someQueries(held, 1, i), [held.truth[i]]);
    await knn.classify(someQueries(held, 1, i + 1).data);
  };
  for (let i = 0; i < 10; i++) await round(i);
  const { time } = await timed(async () => {
    for (let i = 0; i < rounds; i++) await round(10 + i);
  });
  return time / rounds;
}

let churned;

export async function churn({ rounds }) {
  if (!churned) await fit((churned = new KnnClassifier({ k: 3, metric: 'cosine' })), held);
  for (let i = 0; i < rounds; i++) {
    const row = someQueries(held, 1, i % held.truth.length);
    const ids = await churned.add(row, ['new']);
    await churned.classify(row.data);
    await churned.remove(ids);
  }
  for (let i = 0; i < 3; i++) {
    globalThis.gc();
    await new Promise((resolve) => setTimeout(resolve, 300));
  }
}

export async function tuning() {
  const knn = new KnnClassifier({ k: 30 });
  await fit(knn, held);
  await knn.evaluate();
  const k = Array.from({ length: 30 }, (_, i) => i + 1);
  return {
    evaluate: await medianTime(5, () => knn.evaluate()),
    tune: await medianTime(5, () => knn.tune({ k })),
  };
}

/** From `fit` on the element until its plot reports a map of at least 256 × 256 cells. */
export async function map() {
  const element = document.body.appendChild(document.createElement('knn-classifier'));
  element.k = 5;
  const sharp = async () => {
    const canvas = () => element.shadowRoot.querySelector('canvas[data-cells]');
    do await new Promise((resolve) => setTimeout(resolve, 2));
    while (Number(canvas()?.dataset.cells ?? 0) < 256);
  };
  await element.fit(
    [
      [0, 0],
      [1, 1],
      [2, 0],
      [3, 1],
      [4, 0],
    ],
    [0, 1, 0, 1, 0],
  );
  await sharp();
  await element.clear();
  await new Promise((resolve) => setTimeout(resolve, 200));
  return watched(() => timed(() => fit(element, held).then(sharp)));
}
