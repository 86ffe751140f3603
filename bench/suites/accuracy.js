import { DATA } from '../datasets.js';
import { inPage, selected } from '../harness.js';
import { median } from '../page/measure.js';
import { python } from '../python.js';
import { CLASS_TABLES, CONCRETE, split } from '../real-tables.js';
import { duration, mean, points, spread, table, times } from '../report.js';
import { textAccuracy } from './text.js';
import { doubt } from './doubt.js';

const SEEDS = [1, 2, 3, 4, 5];
const SHAPES = [
  { rows: 4000, columns: 60 },
  { rows: 100_000, columns: 60 },
  { rows: 4000, columns: 784 },
];

const sum = (values) => values.reduce((a, b) => a + b);

/** One split of every table, in a fresh browser and then in Python. */
async function run(seed) {
  const jobs = [...CLASS_TABLES, CONCRETE].map((each) => ({
    folder: split(each, seed),
    label: each.label,
    regression: each === CONCRETE,
  }));
  const results = [];
  await inPage('accuracy', async (call) => {
    for (const job of jobs) results.push(await call('fitAndScore', job));
  });
  const peer = python('forest.py', [DATA, JSON.stringify(jobs)]);
  const all = results.map((ours, i) => ({ ours, forest: peer.results[i] }));
  return { classes: all.slice(0, -1), concrete: all.at(-1), version: peer.version };
}

const SCORES = {
  Baseline: ({ forest }) => forest.baseline,
  'k = 1, unscaled': ({ ours }) => ours.plain,
  'No option set': ({ ours }) => ours.score,
  'Its evaluate': ({ ours }) => ours.evaluated,
  'Random forest': ({ forest }) => forest.score,
};

function reportScores(runs) {
  const line = (name, results) => [
    name,
    ...Object.values(SCORES).map((score) => points(mean(results.map(score)))),
  ];
  table(
    `Accuracy in percent, the mean of ${runs.length} splits, beside scikit-learn ${runs[0].version}`,
    ['Table', ...Object.keys(SCORES)],
    [
      ...CLASS_TABLES.map(({ name }, i) =>
        line(
          name,
          runs.map(({ classes }) => classes[i]),
        ),
      ),
      line(
        'Mean',
        runs.flatMap(({ classes }) => classes),
      ),
    ],
  );
}

function reportSplits(runs) {
  const over = (combine, read, unit) =>
    spread(
      runs.map(({ classes }) => combine(classes.map(read))),
      unit,
    );
  const fitTime = ({ classes }, side) => sum(classes.map((result) => result[side].time));
  const r2 = (side) =>
    spread(
      runs.map(({ concrete }) => concrete[side].score),
      (value) => value.toFixed(3),
    );
  table(
    'The median split, with the range',
    ['Measure', 'Result'],
    [
      [
        'Points behind the forest, over the tables',
        over(mean, ({ ours, forest }) => forest.score - ours.score, points),
      ],
      [
        'Tables more than a point under the baseline',
        over(sum, ({ ours, forest }) => Number(ours.score < forest.baseline - 0.01), String),
      ],
      [
        'Points by which evaluate is above the test accuracy',
        over(mean, ({ ours }) => ours.evaluated - ours.score, points),
      ],
      ['R² on concrete', r2('ours')],
      ['The forest’s', r2('forest')],
      ['Time to fit the twelve', over(sum, ({ ours }) => ours.time, duration)],
      [
        'Of the forest’s time',
        spread(
          runs.map((each) => fitTime(each, 'ours') / fitTime(each, 'forest')),
          times,
        ),
      ],
      [
        'Longest stall',
        over(
          (stalls) => Math.max(...stalls),
          ({ ours }) => ours.stall,
          duration,
        ),
      ],
    ],
  );
}

async function reportChoosing() {
  const runs = SHAPES.map(() => []);
  while (runs[0].length < SEEDS.length) {
    for (const [i, shape] of SHAPES.entries()) {
      runs[i].push(await inPage('accuracy', (call) => call('choose', shape)));
    }
  }
  const [time, stall] = ['time', 'stall'].map((key) => (i) => runs[i].map((each) => each[key]));
  table(
    'Time to choose',
    ['Rows × columns', 'Chose', 'Time', 'Of the first', 'Longest stall'],
    SHAPES.map(({ rows, columns }, i) => [
      `${rows.toLocaleString('en')} × ${columns}`,
      runs[i][0].scale,
      spread(time(i), duration),
      times(median(time(i)) / median(time(0))),
      spread(stall(i), duration),
    ]),
  );
}

export async function accuracy() {
  if (!process.env.BENCH_PYTHON) {
    console.log('\nThe real tables and texts are left out, as BENCH_PYTHON is not set.');
  } else {
    if (selected('tables')) {
      const runs = [];
      for (const seed of SEEDS) runs.push(await run(seed));
      reportScores(runs);
      reportSplits(runs);
    }
    await textAccuracy();
    if (selected('doubt')) await doubt();
  }
  if (selected('choosing')) await reportChoosing();
}
