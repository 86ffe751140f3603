/** Many shapes of job, each cold, beside the fastest native peer. */
import { join } from 'node:path';
import { DATA, prepare } from '../datasets.js';
import { inBrowser, inNode, ROUNDS, selected } from '../harness.js';
import { median } from '../page/measure.js';
import { python } from '../python.js';
import { checked, duration, geometricMean, spread, table, times } from '../report.js';

/** [title, data, options] */
export const GROUPS = {
  'The fourteen': [
    ['Shuttle, 46,400 × 9; 11,600 queries', 'Shuttle', { k: 5 }],
    ['LetterRecognition, 16,000 × 16; 4,000', 'LetterRecognition', { k: 5 }],
    ['Uniform, 1,000,000 × 2; 100,000', 'uniform2', { k: 1 }],
    ['Uniform, 1,000,000 × 2; 100,000', 'uniform2', { k: 100 }],
    ['Clusters, 500,000 × 8; 10,000', 'clusters8', { k: 10 }],
    ['Clusters, 300,000 × 20; 10,000', 'clusters20', { k: 10 }],
    ['Clusters, 300,000 × 20; 10,000', 'clusters20', { k: 10, metric: 'chebyshev' }],
    ['Clusters, 300,000 × 20; 10,000', 'clusters20', { k: 10, metric: 'manhattan' }],
    ['Clusters, 200,000 × 50; 10,000', 'clusters50', { k: 10 }],
    ['GloVe, 339,479 × 100; 2,000', 'glove', { k: 10, metric: 'cosine' }],
    ['GloVe, 339,479 × 100; 2,000', 'glove', { k: 200, metric: 'cosine' }],
    ['GloVe, 339,479 × 100; 2,000', 'glove', { k: 10 }],
    ['Rank 64 and noise, 20,000 × 1,536; 1,000', 'lowRank', { k: 10, metric: 'cosine' }],
    ['5% ones, 50,000 × 1,024; 1,000', 'sparseBits', { k: 10, metric: 'manhattan' }],
  ],
  'Held aside': [
    ['Satellite, 5,148 × 36; 1,287', 'Satellite', { k: 5 }],
    ['spam, 3,681 × 57; 920', 'spam', { k: 5 }],
    ['DNA, 2,549 × 180; 637', 'DNA', { k: 5 }],
    ['Fashion-MNIST at 7 × 7, 60,000 × 49; 10,000', 'thumbnails', { k: 5 }],
    ['Gaussian, 20,000 × 6; 2,000', 'gaussian6', { k: 3 }],
    ['Gaussian, 1,000,000 × 3; 100,000', 'points', { k: 10 }],
    ['Gaussian, 300,000 × 12; 5,000', 'gaussian12', { k: 10 }],
    ['Gaussian, 100,000 × 32; 5,000', 'gaussian32', { k: 50 }],
    ['Gaussian, 100,000 × 384; 1,000', 'embeddings', { k: 10, metric: 'cosine' }],
    ['Log-normal, 200,000 × 5; 20,000', 'skewed5', { k: 10, metric: 'minkowski', p: 3 }],
  ],
  Bits: [
    ['5% ones, 50,000 × 1,024; 1,000', 'sparseBits', { k: 10, metric: 'hamming', bytes: true }],
    ['50% ones, 50,000 × 1,024; 1,000', 'denseBits', { k: 10, metric: 'hamming', bytes: true }],
  ],
};

/** The peers compute in float32, so their sums agree with ours only this closely. */
const AGREEMENT = 1e-3;

export function describeJob(title, { k, metric, p }) {
  return [title, `k = ${k}`, metric, p && `p = ${p}`].filter(Boolean).join('; ');
}

async function measure([title, name, options]) {
  prepare(name);
  const native = (more) =>
    python('wide.py', [join(DATA, name), JSON.stringify({ ...options, ...more })], 'FAISS');
  const peers = native();
  const rounds = [];
  while (rounds.length < ROUNDS) {
    rounds.push({
      browser: await inBrowser('cold', 'coldSearch', name, options),
      ...native({ peers }),
      node: inNode('cold', 'coldSearch', name, options),
    });
  }
  const timeOf = (side) => median(rounds.map((round) => round[side].time));
  const peer = peers.reduce((a, b) => (timeOf(b) < timeOf(a) ? b : a));
  const [inPage, inProcess] = ['browser', 'node'].map((side) =>
    rounds.map((round) => round[peer].time / round[side].time),
  );
  const agree = rounds.every(
    (round) =>
      round.browser.check === round.node.check &&
      Math.abs(round.browser.check / round[peer].check - 1) < AGREEMENT,
  );
  const cells = [
    describeJob(title, options),
    agree ? rounds[0].browser.backend : checked('the agreement of the distances', agree, true),
    duration(timeOf('browser')),
    peer,
    duration(timeOf(peer)),
    spread(inPage, times),
    times(median(inProcess)),
  ];
  const stall = Math.max(...rounds.map(({ browser }) => browser.stall));
  return { cells, inPage, inProcess, stall, peer: `${peer} ${rounds[0][peer].version}` };
}

export async function wide() {
  if (!process.env.BENCH_PYTHON) return console.log('\nThe wide suite needs BENCH_PYTHON.');
  const all = [];
  for (const [group, workloads] of Object.entries(GROUPS)) {
    const results = [];
    for (const workload of workloads) {
      if (selected(`${group} ${JSON.stringify(workload)}`)) results.push(await measure(workload));
    }
    if (results.length === 0) continue;
    const means = (side) =>
      results[0][side].map((_, round) => geometricMean(results.map((each) => each[side][round])));
    const mean = [spread(means('inPage'), times), times(median(means('inProcess')))];
    table(
      group,
      ['Rows × columns; queries', 'Backend', 'Ours', 'Peer', 'Its time', 'Speed-up', 'In Node'],
      [...results.map(({ cells }) => cells), ['Geometric mean', '', '', '', '', ...mean]],
    );
    all.push(...results);
  }
  const stall = duration(Math.max(...all.map((each) => each.stall)));
  console.log(
    `\nLongest stall: ${stall}. Peers: ${[...new Set(all.map(({ peer }) => peer))].join(', ')}.`,
  );
}
