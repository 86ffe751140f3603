import { inPage, native, ours, peer } from '../harness.js';
import { checked, duration, megabytes, table, times } from '../report.js';

/** FAISS has no fast path for Manhattan, so its rate comes from this many queries. */
const MANHATTAN_QUERIES = 500;

export async function cpu() {
  const speeds = [];
  const footprints = [];
  const versions = new Set();
  const compare = (workload, time, name, peerTime) =>
    peerTime &&
    speeds.push([workload, duration(time), name, duration(peerTime), times(peerTime / time)]);
  function python(name, which, options) {
    const result = native(name, which, options);
    if (result) versions.add(`${which} ${result.version}`);
    return result;
  }
  async function measure(title, source, options, { right, warm } = {}) {
    const result = await ours(source, 'workload', { options, warm });
    const memory = `${megabytes(result.memory)} (${times(result.memory / result.inputBytes)})`;
    footprints.push([
      title,
      result.backend,
      duration(result.time),
      right ? checked(title, result.right, right) : '',
      duration(result.stall),
      memory,
    ]);
    return result;
  }

  const fashion = { name: 'fashion' };
  let title = 'Fashion-MNIST, Euclidean';
  const euclidean = await measure(title, fashion, { k: 5 }, { right: 8567 });
  compare(title, euclidean.time, 'FAISS', python('fashion', 'faiss', { k: 5 })?.time);
  compare(title, euclidean.time, 'scikit-learn', python('fashion', 'sklearn', { k: 5 })?.time);
  compare(
    title,
    euclidean.time,
    'TensorFlow.js, WASM (from 20 queries)',
    10_000 * (await peer('tfjs', { ...fashion, backend: 'wasm', k: 5, queries: 20 })),
  );
  const mlKnn = await peer('mlKnn', { ...fashion, k: 5, queries: 10 });
  compare(title, euclidean.time, 'ml-knn (from 10 queries)', mlKnn.build + 10_000 * mlKnn.perQuery);
  await measure(
    `${title}, ties: first, Float64Array`,
    { ...fashion, float64: true },
    { k: 5, ties: 'first' },
    { right: 8554 },
  );

  title = 'Fashion-MNIST, standard scaling';
  const scaling = { k: 5, scale: 'standard', ties: 'first' };
  const scaled = await measure(title, fashion, scaling, { right: 8533 });
  compare(title, scaled.time, 'FAISS', python('fashion', 'faiss', scaling)?.time);
  compare(title, scaled.time, 'scikit-learn', python('fashion', 'sklearn', scaling)?.time);

  title = 'Fashion-MNIST, Manhattan';
  const manhattan = { k: 5, metric: 'manhattan' };
  const { time: l1 } = await measure(title, fashion, manhattan);
  const faissL1 = python('fashion', 'faiss', {
    ...manhattan,
    queries: MANHATTAN_QUERIES,
    warm: true,
  });
  compare(
    title,
    l1,
    `FAISS (from ${MANHATTAN_QUERIES} queries)`,
    (faissL1?.again * 10_000) / MANHATTAN_QUERIES,
  );

  title = '100,000 × 384, cosine';
  const cosine = { k: 10, metric: 'cosine' };
  const embeddings = await measure(title, { name: 'embeddings' }, cosine, { warm: true });
  const faiss = python('embeddings', 'faiss', { ...cosine, warm: true });
  compare(`${title}: 1,000 queries`, embeddings.again, 'FAISS', faiss?.again);
  compare(`${title}: one query`, embeddings.single, 'FAISS', faiss?.single);
  compare(`${title}: fit and 1,000 queries`, embeddings.time, 'FAISS', faiss?.time);

  title = '1,000,000 × 3';
  const points = await measure(title, { name: 'points' }, { k: 10 });
  const tree = python('points', 'ckdtree', { k: 10 });
  compare(title, points.time, 'cKDTree, one thread', tree?.time);
  compare(title, points.time, 'cKDTree, every core', tree?.allCores);
  compare(
    title,
    points.time,
    'static-kdtree',
    await peer('staticKdTree', { name: 'points', k: 10 }),
  );

  table('Speed without WebGPU', ['Workload', 'Ours', 'Peer', 'Its time', 'Speed-up'], speeds);
  console.log(`\nNative peers: ${[...versions].join(', ') || 'none, as BENCH_PYTHON is not set'}.`);
  table(
    'Answers, stalls and memory',
    ['Workload', 'Backend', 'Time', 'Right', 'Longest stall', 'Peak extra memory (of the input)'],
    footprints,
  );

  const { rejected, freed } = await inPage('ours', (call) =>
    call('hold', fashion).then(() => call('cancellation')),
  );
  console.log(
    `\nCancellation, worst of four: the call rejects after ${duration(rejected)}, and a new query is answered after ${duration(freed)}.`,
  );
}
