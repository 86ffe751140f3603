import { inPage } from '../harness.js';
import { duration, table, times } from '../report.js';

const ROWS = [100, 1000, 10_000, 100_000, 1_000_000];
const DIMENSIONS = [2, 4, 8, 16, 64, 1024];
const BATCHES = [1, 100, 10_000];

/** Larger cells would take minutes each, and the scan wins them by far. */
const MAX_NUMBERS = 1.1e8;
const MAX_TERMS = 2e11;

export async function auto() {
  const cells = [];
  for (const rows of ROWS) {
    await inPage('ours', async (call) => {
      await call('autoCell', { rows: 3000, dimensions: 8, queries: 300 });
      for (const dimensions of DIMENSIONS) {
        for (const queries of BATCHES) {
          if (rows * dimensions > MAX_NUMBERS || rows * dimensions * queries > MAX_TERMS) continue;
          const result = await call('autoCell', { rows, dimensions, queries });
          const best = Math.min(result.scan, result.kdtree);
          const other = result[result.chosen === 'scan' ? 'kdtree' : 'scan'];
          const meets = (time, rival) => time <= Math.max(1.5 * rival, rival + 1);
          cells.push({
            name: `${rows} × ${dimensions}, ${queries} queries`,
            ...result,
            ratio: result.auto / best,
            near: result.auto <= best + 1,
            met: meets(result.auto, best),
            wellChosen: meets(result[result.chosen], other),
          });
        }
      }
    });
  }
  const worst = cells
    .filter(({ near }) => !near)
    .sort((a, b) => b.ratio - a.ratio)
    .slice(0, 5);
  table(
    'The five worst cells for auto',
    ['Cell', 'Chose', 'auto', 'scan', 'kdtree', 'Of the best'],
    worst.map((cell) => [
      cell.name,
      cell.chosen,
      duration(cell.auto),
      duration(cell.scan),
      duration(cell.kdtree),
      times(cell.ratio),
    ]),
  );
  const count = (key) => cells.filter((cell) => cell[key]).length;
  console.log(
    `\nOf ${cells.length} cells, auto is within 1.5× or 1 ms of the best in ${count('met')}. Timed by name, the backend that it chose is so in ${count('wellChosen')}.`,
  );
}
