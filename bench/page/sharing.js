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

/** Stops the page's clock while a read-back is awaited, so that dispatches are sized as for an infinitely fast GPU. */
export function hideGpuTime() {
  const now = performance.now.bind(performance);
  const { mapAsync } = globalThis.GPUBuffer.prototype;
  let [waiting, since, hidden] = [0, 0, 0];
  performance.now = () => (waiting > 0 ? since : now()) - hidden;
  globalThis.GPUBuffer.prototype.mapAsync = function (...args) {
    if (waiting++ === 0) since = now();
    return mapAsync.apply(this, args).finally(() => --waiting || (hidden += now() - since));
  };
}

/** The adapter poses as hardware, and each read-back is `delay` milliseconds late. */
export async function fit({ backend, delay }) {
  knn = new KnnClassifier({ k: 5, backend, gpu: watchedGpu({ hardware: true, delay }).gpu });
  const rows = { data: held.rows, dimensions: held.dimensions };
  return (await timed(() => knn.fit(rows, held.labels))).time;
}

export async function predict() {
  const { time, result } = await timed(() => knn.predict(someQueries(held, held.truth.length)));
  return { time, labels: result.join(), reason: knn.backendReason };
}
