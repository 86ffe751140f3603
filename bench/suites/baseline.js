/** For maintainers: this build beside the `dist` folder at BENCH_BASELINE, taking turns to go first. */
import { DIST } from '../entries.js';
import { prepareFirstAnswer } from '../first-answer.js';
import { inBrowser, inNode, inPage, ROUNDS, selected } from '../harness.js';
import { median } from '../page/measure.js';
import { checked, duration, geometricMean, megabytes, spread, table, times } from '../report.js';
import { describeJob, GROUPS } from './wide.js';

const BUILDS = [DIST, process.env.BENCH_BASELINE];

const TIME_COLUMNS = ['This', 'Baseline', 'This over baseline'];

const FASHION = { name: 'fashion' };
const workload = (options) => ['workload', { options }];
const teaching = (options) => ['teaching', { rounds: 300, options }];

/** [title, data, [task, input], the number that must be right] */
const LARGE_JOBS = [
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

const LINKS = [
  ['Loopback', undefined],
  ['40 ms a round trip, 20 Mbit/s', { roundTrip: 40, megabits: 20 }],
  ['150 ms a round trip, 1.6 Mbit/s', { roundTrip: 150, megabits: 1.6 }],
  ['200 ms a round trip, 20 Mbit/s', { roundTrip: 200, megabits: 20 }],
];

/** Calls `measure` on each of two `sides` in every round. Gives the outcomes of each side, their ratios of `time`, and the cells for TIME_COLUMNS. */
async function inPairs(sides, measure) {
  const outcomes = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    for (const side of round % 2 ? [1, 0] : [0, 1]) outcomes[side].push(await measure(sides[side]));
  }
  const durations = outcomes.map((runs) => runs.map(({ time }) => time));
  const ratios = durations[0].map((time, round) => time / durations[1][round]);
  const cells = [...durations.map((each) => spread(each, duration)), spread(ratios, times)];
  return { outcomes, ratios, cells };
}

/** Every run of both builds must give the same answer. */
function checkAgreement(outcomes) {
  const { size } = new Set(outcomes.flat().map(({ answer }) => answer));
  return size === 1 ? 'The same' : checked('the number of different answers', size, 1);
}

function measureLargeJob(source, [task, input], dist) {
  return inPage(
    'ours',
    async (call, { memory }) => {
      await call('hold', source);
      memory.resetPeak();
      const before = memory.now();
      const result = await call(task, input);
      return { time: result.time ?? result, right: result.right, memory: memory.peak() - before };
    },
    { dist },
  );
}

async function compareLargeJobs() {
  const rows = [];
  for (const [title, source, job, right] of LARGE_JOBS) {
    if (!selected(`large ${title}`)) continue;
    const { outcomes, cells } = await inPairs(BUILDS, (dist) => measureLargeJob(source, job, dist));
    const counts = outcomes[0].map((run) => run.right);
    rows.push([
      title,
      ...cells,
      outcomes.map((runs) => megabytes(median(runs.map(({ memory }) => memory)))).join('; '),
      right ? checked(title, counts.find((count) => count !== right) ?? right, right) : '',
    ]);
  }
  if (rows.length === 0) return;
  table('Large jobs', ['Workload', ...TIME_COLUMNS, 'Peak extra memory of each', 'Right'], rows);
}

/** The jobs of the `wide` suite. `run` is `inBrowser` or `inNode`. */
async function compareColdJobs(part, place, run) {
  const [rows, allRatios] = [[], []];
  for (const [group, jobs] of Object.entries(GROUPS)) {
    for (const job of jobs) {
      if (!selected(`${part} ${group} ${JSON.stringify(job)}`)) continue;
      const [title, name, options] = job;
      const { outcomes, ratios, cells } = await inPairs(BUILDS, (dist) =>
        run('cold', 'coldSearch', name, options, dist),
      );
      rows.push([describeJob(title, options), ...cells, checkAgreement(outcomes)]);
      allRatios.push(ratios);
    }
  }
  if (rows.length === 0) return;
  const means = allRatios[0].map((_, round) => geometricMean(allRatios.map((each) => each[round])));
  table(
    `Cold jobs in ${place}`,
    ['Rows × columns; queries', ...TIME_COLUMNS, 'Answers'],
    [...rows, ['Geometric mean', '', '', spread(means, times), '']],
  );
}

async function compareFirstAnswers() {
  const links = LINKS.filter(([title]) => selected(`first ${title}`));
  if (links.length === 0) return;
  const openers = BUILDS.map(prepareFirstAnswer);
  const rows = [];
  for (const [title, link] of links) {
    const { outcomes, cells } = await inPairs(openers, (open) => open(link));
    rows.push([title, ...cells, checkAgreement(outcomes)]);
  }
  table('From navigation to the first answer on Iris', ['Link', ...TIME_COLUMNS, 'Answers'], rows);
}

export async function baseline() {
  if (!BUILDS[1]) throw new Error('Set BENCH_BASELINE to the dist folder of another build.');
  await compareLargeJobs();
  await compareColdJobs('wide', 'a page', inBrowser);
  await compareColdJobs('node', 'Node', inNode);
  await compareFirstAnswers();
}
