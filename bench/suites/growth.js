import { ours } from '../harness.js';
import { duration, megabytes, table } from '../report.js';

const JOBS = [
  ['100,000 × 64, 1,000 queries', { shape: [100_000, 64, 1000] }],
  ['ten times the rows', { shape: [1_000_000, 64, 1000] }],
  ['ten times the queries', { shape: [100_000, 64, 10_000] }],
  ['1,000,000 × 3, 100,000 queries', { shape: [1_000_000, 3, 100_000] }],
  ['ten times both', { shape: [10_000_000, 3, 1_000_000] }],
  ['200,000 × 16, 10,000 queries', { shape: [200_000, 16, 10_000] }],
  ['the same, all rows identical', { shape: [200_000, 16, 10_000], identical: true }],
];

export async function growth() {
  const rows = [];
  for (const [name, source] of JOBS) {
    const { backend, time, stall, memory } = await ours(
      source,
      'workload',
      { options: { k: 10 } },
      1,
    );
    rows.push([name, backend, duration(time), duration(stall), megabytes(memory)]);
  }
  table('Growth', ['Job', 'Backend', 'Time', 'Longest stall', 'Peak extra memory'], rows);
}
