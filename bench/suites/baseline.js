import { inPage } from '../harness.js';
import { median } from '../page/measure.js';
import { checked, duration, megabytes, spread, table, times } from '../report.js';

const PAIRS = 5;

const FASHION = { name: 'fashion' };
const workload = (options) => ['workload', { options }];
const teaching = (options) => ['teaching', { rounds: 300, options }];

const ROWS = [
  ['Fashion-MNIST, Euclidean', FASHION, workload({ k: 5 }), 8567],
  [
    'Fashion-MNIST, standard scaling',
    FASHION,
    workload({ k: 5, scale: 'standard', ties: 'first' }),
    8533,
  ],
  ['Fashion-MNIST, Manhattan', FASHION, workload({ k: 5, metric: 'manhattan' })],
  ['100,000 × 384, cosine', { name: 'embeddings' }, workload({ k: 10, metric: 'cosine' })],
  ['1,000,000 × 3', { name: 'points' }, workload({ k: 10 })],
  ['A 50 MB CSV', { shape: [1, 1, 1] }, ['csv']],
  ['A map of 10,000 rows', { shape: [10_000, 2, 1] }, ['map']],
  ['Add and classify, 5,000 × 1,024 cosine', { shape: [5000, 1024, 400] }, teaching()],
  [
    'Add and classify, 5,000 × 1,024 scaled',
    { shape: [5000, 1024, 400] },
    teaching({ scale: 'standard' }),
  ],
  [
    'Add and classify, 10,000 × 10 scaled',
    { shape: [10_000, 10, 400] },
    teaching({ scale: 'standard' }),
  ],
];

/** For maintainers: this build beside the `dist` folder at BENCH_BASELINE, taking turns to go first. */
export async function baseline() {
  const builds = [undefined, process.env.BENCH_BASELINE];
  if (!builds[1]) throw new Error('Set BENCH_BASELINE to the dist folder of another build.');
  const rows = [];
  for (const [name, source, [task, input], right] of ROWS) {
    const durations = [[], []];
    const memories = [[], []];
    let answers = '';
    for (let run = 0; run < 2 * PAIRS; run++) {
      const side = (run + (run >> 1)) % 2;
      const outcome = await inPage(
        'ours',
        async (call, { memory }) => {
          await call('hold', source);
          memory.resetPeak();
          const before = memory.now();
          const result = await call(task, input);
          memories[side].push(memory.peak() - before);
          return result;
        },
        { dist: builds[side] },
      );
      durations[side].push(outcome.time ?? outcome);
      if (right && side === 0) answers = checked(name, outcome.right, right);
    }
    const ratios = durations[0].map((time, pair) => time / durations[1][pair]);
    rows.push([
      name,
      ...durations.map((each) => spread(each, duration)),
      spread(ratios, times),
      memories.map((each) => megabytes(median(each))).join('; '),
      answers,
    ]);
  }
  table(
    'Beside another build',
    ['Workload', 'This', 'Baseline', 'This over baseline', 'Peak extra memory of each', 'Right'],
    rows,
  );
}
