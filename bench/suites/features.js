import { inPage, ours, peer } from '../harness.js';
import { median } from '../page/measure.js';
import { duration, megabytes, table, times } from '../report.js';

const EMBEDDINGS = { shape: [5000, 1024, 1100] };
const POINTS = { shape: [10_000, 2, 1] };

async function thrice(measure) {
  return median([await measure(), await measure(), await measure()]);
}

/** The JavaScript heap and array buffers that are still reachable, and the whole process. */
function churn() {
  return inPage('ours', async (call, { page, memory }) => {
    const session = await page.context().newCDPSession(page);
    await call('hold', EMBEDDINGS);
    const readings = [];
    for (let i = 0; i < 4; i++) {
      await call('churn', { rounds: 1000 });
      const { usedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage');
      readings.push([
        (i + 1) * 1000,
        megabytes(usedSize + backingStorageSize),
        megabytes(memory.now()),
      ]);
    }
    return readings;
  });
}

export async function features() {
  const rows = [];
  const compare = (name, time, other, otherTime, stall) =>
    rows.push([
      name,
      duration(time),
      other,
      duration(otherTime),
      times(time / otherTime),
      stall ? duration(stall) : '',
    ]);
  const held = (source, name, input) =>
    inPage('ours', (call) => call('hold', source).then(() => call(name, input)));

  const csv = await ours(POINTS, 'csv');
  compare(
    `Read and fit a 50 MB CSV (${csv.updates} progress calls)`,
    csv.time,
    'Papa Parse alone',
    await thrice(() => peer('bareCsv')),
    csv.stall,
  );
  compare(
    'One add and one classify, 5,000 × 1,024 cosine',
    await held(EMBEDDINGS, 'teaching', { rounds: 1000 }),
    'TensorFlow.js, WASM',
    await peer('tfjsTeaching', { ...EMBEDDINGS, rounds: 50 }),
  );
  for (const shape of [
    [10_000, 2, 1],
    [10_000, 64, 1],
  ]) {
    const { tune, evaluate } = await held({ shape }, 'tuning');
    compare(
      `Tune k from 1 to 30, 10,000 × ${shape[1]}`,
      tune,
      'One evaluation at k = 30',
      evaluate,
    );
  }
  const map = await ours(POINTS, 'map');
  compare(
    'A 256 × 256 map of 10,000 rows, fitted and drawn',
    map.time,
    'static-kdtree, the same queries',
    await thrice(() => peer('staticKdTree', { ...POINTS, k: 5, grid: 256 })),
    map.stall,
  );
  table(
    'Tables, teaching, tuning and the map',
    ['Task', 'Ours', 'Beside', 'Its time', 'Ours over its', 'Longest stall'],
    rows,
  );
  table(
    'Memory after rounds of add, classify and remove',
    ['Rounds', 'Heap and buffers', 'Whole process'],
    await churn(),
  );
}
