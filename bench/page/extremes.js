/** Inputs that could take unbounded time or memory. Each gives the work to measure, once it is set up. */
import { KnnClassifier } from '/dist/knn-classifier.js';
import { gaussianSet } from './generate.js';
import { timed, watched } from './measure.js';

const column = (count, value) => ({
  data: Float64Array.from({ length: count }, (_, i) => value(i)),
  dimensions: 1,
});
const labels = (count, classes) =>
  Uint32Array.from({ length: count }, (_, i) => (i >> 2) % classes);
const yesNo = (count) => ({ ...column(2 * count, (i) => (i >> (1 + (i % 2))) & 1), dimensions: 2 });

function gaussian(count, dimensions) {
  return { data: gaussianSet(count, dimensions, 1).rows, dimensions };
}

async function fitted(options, rows, names) {
  const knn = new KnnClassifier(options);
  await knn.fit(rows, names);
  return knn;
}

const CASES = {
  async ties(size) {
    const knn = await fitted({}, yesNo(4000 * size), labels(4000 * size, 1000 * size));
    const queries = yesNo(10_000 * size);
    return () => knn.predict(queries);
  },
  async cosine(count) {
    const rows = column(count, (i) => i + 1);
    const knn = await fitted({ metric: 'cosine' }, rows, labels(count, 3));
    return () => knn.predict(rows);
  },
  async classes(method) {
    const knn = await fitted({ k: 5 }, gaussian(20_000, 2), labels(20_000, 5000));
    const queries = gaussian(method === 'classifyAll' ? 3000 : 10_000, 2);
    return () => (method === 'evaluate' ? knn.evaluate() : knn[method](queries));
  },
  async removal(count) {
    const knn = await fitted(
      {},
      column(2 * count, (i) => i),
      labels(2 * count, 3),
    );
    const ids = Array.from({ length: count }, (_, i) => 2 * i);
    return () => knn.remove(ids);
  },
  async minkowski(count) {
    const knn = await fitted(
      { metric: 'minkowski', p: 2.5 },
      gaussian(count, 64),
      labels(count, 3),
    );
    const queries = gaussian(4, 64);
    await knn.predict(queries);
    await knn.add(gaussian(count, 64), labels(count, 3));
    return () => knn.predict(queries);
  },
  async wide(dimensions) {
    const element = document.body.appendChild(document.createElement('knn-classifier'));
    const rows = gaussian(20, dimensions);
    return async () => {
      await element.fit(rows, labels(20, 2));
      while (!element.shadowRoot.querySelector('path.neighbor')) {
        await new Promise((resolve) => setTimeout(resolve, 5));
      }
    };
  },
};

let work;

export async function hold({ which, size }) {
  work = await CASES[which](size);
  globalThis.gc();
}

export async function measure() {
  const { time, stall } = await watched(() => timed(work));
  return { time, stall };
}
