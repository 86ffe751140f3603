import { inNode, inPage, ours, peer, ROUNDS } from '../harness.js';
import { median } from '../page/measure.js';
import { native, nativeVersions } from '../python.js';
import { checked, duration, megabytes, number, spread, table, times } from '../report.js';

/** FAISS has no fast path for Manhattan, so its rate comes from this many queries. */
const MANHATTAN_QUERIES = 250;

/** FAISS can be faster when it is given this many of Fashion-MNIST's queries at a time than with all at once. */
const BATCH = 1000;

const faissOnFashion = (options) => [
  ['FAISS', native('fashion', 'faiss', options)?.time],
  [
    `FAISS, in batches of ${number(BATCH)}`,
    native('fashion', 'faiss', { ...options, batch: BATCH })?.time,
  ],
];

const FASHION = { name: 'fashion' };

const fashionInNode = () => inNode('cold', 'coldPredict', 'fashion', { options: { k: 5 } });

/** `peers` gives, for one round, [the peer, its time, the key of ours, what that covers]. */
const WORKLOADS = [
  {
    title: 'Fashion-MNIST, Euclidean',
    source: FASHION,
    options: { k: 5 },
    right: 8567,
    peers: (options) => [
      ...faissOnFashion(options),
      ['scikit-learn', native('fashion', 'sklearn', options)?.time],
      ['Ourselves, in Node', fashionInNode().time],
    ],
  },
  {
    title: 'Fashion-MNIST, standard scaling',
    source: FASHION,
    options: { k: 5, scale: 'standard', ties: 'first' },
    right: 8533,
    peers: faissOnFashion,
  },
  {
    title: 'Fashion-MNIST, Manhattan',
    source: FASHION,
    options: { k: 5, metric: 'manhattan' },
    peers(options) {
      const faiss = native('fashion', 'faiss', {
        ...options,
        queries: MANHATTAN_QUERIES,
        warm: true,
      });
      return [
        [`FAISS (from ${MANHATTAN_QUERIES} queries)`, (faiss?.again * 10_000) / MANHATTAN_QUERIES],
      ];
    },
  },
  {
    title: '100,000 × 384, cosine',
    source: { name: 'embeddings' },
    options: { k: 10, metric: 'cosine' },
    warm: true,
    peers(options) {
      const faiss = native('embeddings', 'faiss', { ...options, warm: true });
      return [
        ['FAISS', faiss?.time, 'time', ': fit and 1,000 queries'],
        ['FAISS', faiss?.again, 'again', ': 1,000 queries'],
        ['FAISS', faiss?.single, 'single', ': one query'],
      ];
    },
  },
  {
    title: '1,000,000 × 3',
    source: { name: 'points' },
    options: { k: 10 },
    peers(options) {
      const tree = native('points', 'ckdtree', options);
      return [
        ['cKDTree, one thread', tree?.time],
        ['cKDTree, every core', tree?.allCores],
      ];
    },
  },
];

/** These take so long that each runs once, most on a few queries. */
async function scriptPeers(timeOf) {
  const tfjs = await peer('tfjs', { ...FASHION, backend: 'wasm', k: 5, queries: 20 });
  const mlKnn = await peer('mlKnn', { ...FASHION, k: 5, queries: 10 });
  return [
    [0, 'TensorFlow.js, WASM (from 20 queries)', 10_000 * tfjs],
    [0, 'ml-knn (from 10 queries)', mlKnn.build + 10_000 * mlKnn.perQuery],
    [4, 'static-kdtree', await peer('staticKdTree', { name: 'points', k: 10 })],
  ].map(([i, name, time]) => [
    WORKLOADS[i].title,
    duration(timeOf[i]),
    name,
    duration(time),
    times(time / timeOf[i]),
  ]);
}

export async function cpu() {
  const [speeds, footprints, timeOf] = [[], [], []];
  for (const { title, source, options, warm, right, peers } of WORKLOADS) {
    const rounds = [];
    while (rounds.length < ROUNDS) {
      rounds.push({
        ...(await ours(source, 'workload', { options, warm }, 1)),
        peers: peers(options),
      });
    }
    const all = (key) => rounds.map((round) => round[key]);
    rounds[0].peers.forEach(([name, time, key = 'time', part = ''], i) => {
      if (!time) return;
      const theirs = rounds.map((round) => round.peers[i][1]);
      const ratios = theirs.map((each, round) => each / rounds[round][key]);
      speeds.push([
        title + part,
        duration(median(all(key))),
        name,
        duration(median(theirs)),
        spread(ratios, times),
      ]);
    });
    timeOf.push(median(all('time')));
    const memory = Math.max(...all('memory'));
    footprints.push([
      title,
      rounds[0].backend,
      right ? checked(title, all('right').find((each) => each !== right) ?? right, right) : '',
      duration(Math.max(...all('stall'))),
      `${megabytes(memory)} (${times(memory / rounds[0].inputBytes)})`,
    ]);
  }
  const plain = await ours(
    { ...FASHION, float64: true },
    'workload',
    { options: { k: 5, ties: 'first' } },
    1,
  );
  speeds.push(...(await scriptPeers(timeOf)));

  table('Speed without WebGPU', ['Workload', 'Ours', 'Peer', 'Its time', 'Speed-up'], speeds);
  table(
    'Answers, stalls and memory',
    ['Workload', 'Backend', 'Right', 'Longest stall', 'Peak extra memory (of the input)'],
    footprints,
  );
  console.log(
    `\nRight from a Float64Array with ties: first, as scikit-learn is: ${checked('the count', plain.right, 8554)}. In Node: ${checked('the count', fashionInNode().right, 8567)}.`,
  );
  console.log(
    `\nNative peers: ${[...nativeVersions].join(', ') || 'none, as BENCH_PYTHON is not set'}.`,
  );

  const { rejected, freed } = await inPage('ours', (call) =>
    call('hold', FASHION).then(() => call('cancellation')),
  );
  console.log(
    `\nCancellation, worst of four: the call rejects after ${duration(rejected)}, and a new query is answered after ${duration(freed)}.`,
  );
}
