/** Times of single methods. They run in a page and in Node, on the library that they are given. */
import { median, nested, someQueries, timed } from './measure.js';

/** A method is called again for this long, but at least twice. In milliseconds. */
const REPEAT_FOR = 150;

/** Per method, its first time and the median of later ones, on `rows` examples and `queries` queries. */
export async function everyMethod({ KnnClassifier, KnnRegressor }, set, { rows, queries }) {
  const { dimensions } = set;
  const examples = { data: set.rows.subarray(0, rows * dimensions), dimensions };
  const labelsOf = (data, count) =>
    Array.from({ length: count }, (_, i) => Math.round(data[i * dimensions]));
  const [labels, truth] = [labelsOf(set.rows, rows), labelsOf(set.queries, queries)];
  const asked = someQueries(set, queries);
  const one = someQueries(set, 1).data;
  const recordsOf = (data, more) =>
    nested(data, dimensions).map((row, i) => ({ ...row, ...more?.(i) }));
  const table = recordsOf(examples.data, (i) => ({ label: `class ${labels[i]}` }));
  const records = recordsOf(asked.data);
  const ids = Array.from({ length: queries }, (_, i) => i);

  const [knn, byTable, loaded] = [0, 1, 2].map(() => new KnnClassifier({ k: 5, scale: 'none' }));
  const regressor = new KnnRegressor({ k: 5 });
  await regressor.fit(examples, labels);
  let radius, saved, added;
  /** [the call, what to do untimed before each] */
  const methods = {
    fit: [() => knn.fit(examples, labels)],
    predict: [() => knn.predict(asked)],
    predictProba: [() => knn.predictProba(asked)],
    classify: [() => knn.classify(one)],
    classifyAll: [() => knn.classifyAll(asked)],
    score: [() => knn.score(asked, truth)],
    neighbors: [async () => (radius = (await knn.neighbors(asked)).distances[4])],
    neighborsOf: [() => knn.neighborsOf(ids)],
    within: [() => knn.within(asked, radius)],
    estimateAll: [() => regressor.estimateAll(asked)],
    estimate: [() => regressor.estimate(one)],
    fitTable: [() => byTable.fitTable(table, { label: 'label' })],
    predictTable: [() => byTable.predictTable(records)],
    encode: [() => byTable.encode(records)],
    describe: [() => knn.describe()],
    examples: [() => knn.examples()],
    evaluate: [() => knn.evaluate()],
    tune: [() => knn.tune({ k: [1, 5, 15] })],
    save: [async () => (saved = await knn.save())],
    load: [() => loaded.load(saved)],
    add: [() => knn.add(one, 'new')],
    relabel: [() => knn.relabel([0], 'other')],
    remove: [() => knn.remove(added), async () => (added = await knn.add(one, 'new'))],
    removeClass: [() => knn.removeClass('new'), () => knn.add(one, 'new')],
    clear: [() => loaded.clear(), () => loaded.load(saved)],
  };
  const results = {};
  for (const [name, [call, before]] of Object.entries(methods)) {
    await before?.();
    const first = (await timed(call)).time;
    const later = [];
    // A page's clock is coarse, so quick calls are timed in runs.
    const run = before || first > 20 || rows > 1000 ? 1 : 20;
    for (const end = performance.now() + REPEAT_FOR; later.length < 2 || performance.now() < end;) {
      await before?.();
      const { time } = await timed(async () => {
        for (let i = 0; i < run; i++) await call();
      });
      later.push(time / run);
    }
    results[name] = [first, median(later)];
  }
  return results;
}

/** The first three queries of a model that was loaded. */
export async function afterLoad({ NearestNeighbors }, set, options) {
  const [source, loaded] = [new NearestNeighbors(options), new NearestNeighbors()];
  await source.fit({ data: set.rows, dimensions: set.dimensions });
  await loaded.load(await source.save());
  const times = [];
  for (let i = 0; i < 3; i++) {
    times.push((await timed(() => loaded.neighbors(someQueries(set, 1, i)))).time);
  }
  return times;
}

/** A table's fit with no option set, then `evaluate` and `tune`. */
export async function validation({ KnnClassifier, readTable }, _, { text }) {
  const table = await readTable(new Blob([text]));
  const knn = new KnnClassifier();
  const times = [];
  for (const call of [() => knn.fitTable(table), () => knn.evaluate(), () => knn.tune()]) {
    times.push((await timed(call)).time);
  }
  return times;
}
