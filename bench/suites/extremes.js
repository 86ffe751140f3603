import { inPage } from '../harness.js';
import { duration, megabytes, spread, table } from '../report.js';

const REPEATS = 3;

const CASES = [
  ['4,000 rows of two yes/no columns, 1,000 classes: predict 10,000', 'ties', 1],
  ['three times the rows, classes and queries', 'ties', 3],
  ['Cosine on one column: 10,000 rows and queries', 'cosine', 10_000],
  ['ten times both', 'cosine', 100_000],
  ['5,000 classes: predictProba, 10,000 rows', 'classes', 'predictProba'],
  ['5,000 classes: classifyAll, 3,000 rows', 'classes', 'classifyAll'],
  ['5,000 classes: evaluate, 20,000 examples', 'classes', 'evaluate'],
  ['Remove 3,000,000 of 6,000,000 examples', 'removal', 3_000_000],
  ['Minkowski, 4 queries after doubling 50,000 × 64', 'minkowski', 50_000],
  ['An element shows 20 × 100,000 values', 'wide', 100_000],
];

export async function extremes() {
  const rows = [];
  for (const [name, which, size] of CASES) {
    const runs = [];
    for (let i = 0; i < REPEATS; i++) {
      await inPage('extremes', async (call, { memory }) => {
        await call('hold', { which, size });
        memory.resetPeak();
        const before = memory.now();
        runs.push({ ...(await call('measure')), memory: memory.peak() - before });
      });
    }
    const cell = (key, unit) =>
      spread(
        runs.map((run) => run[key]),
        unit,
      );
    rows.push([name, cell('time', duration), cell('stall', duration), cell('memory', megabytes)]);
  }
  table('Ties, classes and sizes', ['Job', 'Time', 'Longest stall', 'Peak extra memory'], rows);
}
