import { inPage } from '../harness.js';
import { number, table } from '../report.js';

const SHAPES = [
  [300, 2],
  [300, 16],
  [300, 256],
  [10_000, 2],
  [10_000, 4],
  [10_000, 8],
  [10_000, 16],
  [10_000, 64],
  [10_000, 1024],
  [300_000, 2],
  [300_000, 4],
  [300_000, 8],
  [300_000, 12],
  [100_000, 256],
];

/** For maintainers: each filter on one thread, beside the estimates in `src/search/planner/costs.ts`. */
export async function costs() {
  const rows = [];
  await inPage('routes', async (call) => {
    for (const filter of ['direct', 'kdtree', 'codes']) {
      await call('route', { filter, shape: [5000, 8], queries: 2000 });
      for (const shape of SHAPES) {
        const slow = filter === 'direct' || (filter === 'kdtree' && shape[1] > 8);
        const queries = slow && shape[0] * shape[1] > 5e5 ? 20 : 500;
        const { measured, predicted } = await call('route', { filter, shape, queries });
        rows.push([
          filter,
          shape.join(' × '),
          queries,
          ...measured.map((time, i) => `${number(time)} (${number(predicted[i])})`),
        ]);
      }
    }
  });
  table(
    'Measured (and estimated) milliseconds',
    ['Filter', 'Rows', 'Batch', 'Build and one query', 'One query', 'The batch'],
    rows,
  );
}
