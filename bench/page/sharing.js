/** How the CPU and the GPU share the work. */
import { KnnClassifier } from '/dist/knn-classifier.js';
import { watchedGpu } from '../../test/support/gpu.js';
import { gaussianSet } from './generate.js';
import { load, someQueries, timed } from './measure.js';

let held, knn;

export async function hold({ name, shape, oneThread, noWasm }) {
  held = name ? await load(name) : gaussianSet(...shape);
  if (oneThread) globalThis.Worker = undefined;
  if (noWasm) delete globalThis.WebAssembly;
  await navigator.gpu.requestAdapter();
}

/** The adapter poses as hardware, and each read-back is `delay` milliseconds late. */
export async function fit({ backend, delay }) {
  knn = new KnnClassifier({ k: 5, backend, gpu: watchedGpu({ hardware: true, delay }).gpu });
  const rows = { data: held.rows, dimensions: held.dimensions };
  return (await timed(() => knn.fit(rows, held.labels))).time;
}

export async function predict({ count = held.truth.length }) {
  const { time, result } = await timed(() => knn.predict(someQueries(held, count)));
  return { time, labels: result.join(), reason: knn.backendReason };
}
