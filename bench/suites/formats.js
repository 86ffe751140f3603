/** Each file is read and fitted in a Node process of its own, under a cap on memory. */
import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../datasets.js';
import { FORMATS, SMALL_BUT_HUGE } from '../format-files.js';
import { median } from '../page/measure.js';
import { checked, duration, megabytes, number, table, times } from '../report.js';

const REPEATS = 3;
const CAP_MB = 1024;
const FILE = join(ROOT, 'build', 'bench-format');

/** Node's own option would cap only the heap, and not typed arrays. */
const CAPPED = `ulimit -d ${CAP_MB * 1024} && exec "$@"`;

/** The median time and the worst memory. If the process dies, `refusal` says so. */
function measure(contents) {
  writeFileSync(FILE, contents);
  const runs = [];
  for (let i = 0; i < REPEATS; i++) {
    const command = [process.execPath, join(ROOT, 'bench', 'fit-file.js'), FILE];
    const { status, stdout } = spawnSync('sh', ['-c', CAPPED, 'sh', ...command], {
      timeout: 20_000,
    });
    if (status !== 0) {
      return { died: true, refusal: 'the end of the process', time: NaN, memory: NaN };
    }
    runs.push(JSON.parse(stdout));
  }
  return {
    ...runs[0],
    time: median(runs.map(({ time }) => time)),
    memory: Math.max(...runs.map(({ memory }) => memory)),
  };
}

function measureFormat(format, rows, columns) {
  const run = measure(FORMATS[format](rows, columns));
  const [outcome, expected] = [run.refusal ?? run.shape, `${rows} × ${columns}`];
  return { ...run, wrong: outcome === expected ? undefined : checked(format, outcome, expected) };
}

function growth() {
  const rows = Object.keys(FORMATS).map((format) => {
    const sizes = [
      [2000, 50],
      [20_000, 50],
      [2000, 500],
    ].map((size) => measureFormat(format, ...size));
    const [base, ...larger] = sizes;
    const ratios = (key) => larger.map((size) => times(size[key] / base[key])).join('; ');
    const name = sizes.find(({ wrong }) => wrong)?.wrong ?? format;
    return [name, duration(base.time), ratios('time'), megabytes(base.memory), ratios('memory')];
  });
  const larger = 'At 10× the rows; the columns';
  table(
    `Reading and fitting 2,000 × 50 in Node, within ${CAP_MB} MB`,
    ['Format', 'Time', larger, 'Peak extra memory', larger],
    rows,
  );
}

function embeddings() {
  const formats = ['.npy', 'Parquet lists'];
  const runs = formats.map((format) => measureFormat(format, 20_000, 384));
  table(
    'Reading and fitting 20,000 × 384 embeddings',
    ['Format', 'Time', 'To .npy', 'Peak extra memory', 'To .npy'],
    runs.map(({ wrong, time, memory }, i) => [
      wrong ?? formats[i],
      duration(time),
      times(time / runs[0].time),
      megabytes(memory),
      times(memory / runs[0].memory),
    ]),
  );
}

function smallButHuge() {
  const rows = Object.entries(SMALL_BUT_HUGE).map(([name, make]) => {
    const contents = make();
    const { died, refusal, shape, time, memory } = measure(contents);
    const outcome = died
      ? checked(name, refusal, 'read or refused')
      : (refusal ?? `Read as ${shape}`);
    return [
      name,
      `${number(contents.length / 1000)} kB`,
      outcome,
      duration(time),
      megabytes(memory),
    ];
  });
  table(
    'Small files that stand for huge tables',
    ['Input', 'Size', 'Outcome', 'Time', 'Peak extra memory'],
    rows,
  );
}

export function formats() {
  mkdirSync(join(ROOT, 'build'), { recursive: true });
  growth();
  embeddings();
  smallButHuge();
}
