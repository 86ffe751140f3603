import { inPage, ROUNDS } from '../harness.js';
import { median } from '../page/measure.js';
import { native } from '../python.js';
import { checked, duration, spread, table, times } from '../report.js';

const EVERY = [2, 10, 1000];

const RACES = [
  [
    'within 0.04, 1,000,000 × 3, 100,000 queries',
    'within',
    { name: 'points', radius: 0.04 },
    'cKDTree’s query_ball_point',
    'ball_point',
  ],
  [
    'Haversine, 1,000,000 places, 100,000 queries, k = 5',
    'haversine',
    { name: 'places', k: 5 },
    'scikit-learn’s BallTree',
    'ball_tree',
  ],
];

const FILTERED = [
  ['100,000 × 384, cosine, 1,000 queries', 'embeddings', { k: 10, metric: 'cosine' }],
  ['1,000,000 × 3, 100,000 queries', 'points', { k: 10 }],
];

async function rounds(run) {
  const all = [];
  while (all.length < ROUNDS) all.push(await run());
  return all;
}

async function dragging(call, { page }) {
  await call('showMap', { name: 'points', count: 100_000 });
  await page.locator('canvas[data-cells]').waitFor();
  await page.waitForTimeout(3000);
  const { x, y, width, height } = await page.locator('.plot-area').boundingBox();
  const rows = [];
  for (const what of ['The query', 'The map, zoomed in']) {
    await page.mouse.move(x + width / 4, y + height / 4);
    await page.mouse.down();
    await call('frames');
    await page.mouse.move(x + 0.7 * width, y + 0.7 * height, { steps: 150 });
    const gaps = await call('frames');
    await page.mouse.up();
    await page.keyboard.type('++');
    rows.push([what, duration(median(gaps)), duration(Math.max(...gaps))]);
  }
  table('Dragging, with 100,000 points', ['What', 'Median frame', 'Longest frame'], rows);
}

export async function search() {
  const races = [];
  for (const [title, task, input, peer, which] of RACES) {
    const all = await rounds(async () => [
      await inPage('search', (call) => call(task, input)),
      native(input.name, which, input),
    ]);
    const [[ours, theirs]] = all;
    const ratios = theirs && all.map(([a, b]) => b.time / a.time);
    races.push([
      title,
      duration(median(all.map(([{ time }]) => time))),
      ...(theirs
        ? [peer, spread(ratios, times), checked(title, ours.check, theirs.check)]
        : ['', '', '']),
    ]);
  }
  table(
    'Fit and search, beside a peer on one thread',
    ['Workload', 'Ours', 'Peer', 'Speed-up', 'Same count or sum of ids'],
    races,
  );

  const filters = [];
  for (const [title, name, options] of FILTERED) {
    const all = await rounds(() =>
      inPage('search', (call) => call('filtered', { name, options, every: EVERY })),
    );
    filters.push([
      title,
      duration(median(all.map(([plain]) => plain))),
      ...EVERY.map((_, i) =>
        spread(
          all.map((each) => each[i + 1] / each[0]),
          times,
        ),
      ),
    ]);
  }
  table(
    'A filtered search, of an unfiltered one',
    ['Workload', 'Unfiltered', ...EVERY.map((step) => `1 row in ${step.toLocaleString('en')}`)],
    filters,
  );
  await inPage('search', dragging);
}
