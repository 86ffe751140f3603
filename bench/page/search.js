/** Searches by radius, on the sphere and under a filter, and dragging on a crowded map. */
import { NearestNeighbors } from '/dist/knn-classifier.js';
import { load, medianTime, timed } from './measure.js';

async function prepared(name, options) {
  const { rows, queries, dimensions } = await load(name);
  const search = new NearestNeighbors(options);
  return {
    search,
    fit: () => search.fit({ data: rows, dimensions }),
    queries: { data: queries, dimensions },
  };
}

export async function within({ name, radius }) {
  const { search, fit, queries } = await prepared(name);
  const { time, result } = await timed(() => fit().then(() => search.within(queries, radius)));
  return { time, check: result.ids.length };
}

/** `check` is the sum of the nearest ids. */
export async function haversine({ name, k }) {
  const { search, fit, queries } = await prepared(name, { k, metric: 'haversine' });
  const { time, result } = await timed(() => fit().then(() => search.neighbors(queries)));
  return { time, check: result.ids.reduce((sum, id, i) => (i % k ? sum : sum + id), 0) };
}

/** On a built index: the time with no filter, and with one that passes one row in each of `every`. */
export async function filtered({ name, options, every }) {
  const { search, fit, queries } = await prepared(name, options);
  await fit().then(() => search.neighbors(queries));
  const times = [];
  for (const step of [undefined, ...every]) {
    const filter = step && ((id) => id % step === 0);
    times.push(await medianTime(3, () => search.neighbors(queries, { filter })));
  }
  return times;
}

export async function showMap({ name, count }) {
  const { rows, labels } = await load(name);
  const element = document.body.appendChild(document.createElement('knn-classifier'));
  element.k = 5;
  await element.fit(
    { data: rows.subarray(0, 2 * count), dimensions: 2 },
    labels.subarray(0, count),
  );
}

let gaps;

/** Gives the milliseconds between the frames since it was last called. */
export function frames() {
  const [before, own] = [gaps, (gaps = [])];
  let last = performance.now();
  const tick = () => {
    own.push(-last + (last = performance.now()));
    if (own === gaps) requestAnimationFrame(tick);
  };
  requestAnimationFrame(tick);
  return before;
}
