/** The GPU workload, shared by the browser benchmark and by `gpu-node.js`. */
import { watchedGpu } from '../../test/support/gpu.js';
import { countRight, medianTime, someQueries, timed } from './measure.js';

/** A software adapter is too slow for more. */
const SOFTWARE_QUERIES = 256;

export async function gpuWorkload(KnnClassifier, set, provider) {
  const { info } = await provider.requestAdapter({ powerPreference: 'high-performance' });
  const adapter = [info.vendor, info.architecture, info.device].filter(Boolean).join(' ');
  const software = info.isFallbackAdapter || /swiftshader|llvmpipe/i.test(adapter);
  const count = software ? SOFTWARE_QUERIES : set.truth.length;
  const queries = someQueries(set, count);
  const { gpu, seen } = watchedGpu({ provider, hardware: !software });
  const knn = new KnnClassifier({ k: 5, backend: 'webgpu', gpu });
  const setUp = await timed(async () => {
    await knn.fit({ data: set.rows, dimensions: set.dimensions }, set.labels);
    await knn.predict(someQueries(set, 9));
  });
  const before = seen.bytesRead;
  const { time, result } = await timed(() => knn.classifyAll(queries));
  const readBack = (seen.bytesRead - before) / (4 * count * set.labels.length);
  const { reads } = seen;
  const single = await medianTime(7, (i) => knn.classify(someQueries(set, 1, i).data));
  const singleReads = (seen.reads - reads) / 7;
  const bufferBytes = [...seen.buffers].reduce((sum, { size }) => sum + size, 0);
  knn.configure({ backend: 'scan' });
  const identical = JSON.stringify(result) === JSON.stringify(await knn.classifyAll(queries));
  knn.dispose();
  const right = countRight(
    result.map(({ label }) => label),
    set.truth,
  );
  return {
    adapter,
    software,
    count,
    setUp: setUp.time,
    time,
    single,
    readBack,
    singleReads,
    bufferBytes,
    identical,
    right,
    dispatches: seen.dispatches,
  };
}
