/** Fitting tables with no option set. */
import { KnnClassifier, KnnRegressor, readTable } from '/dist/knn-classifier.js';
import { gaussianSet } from './generate.js';
import { timed, watched } from './measure.js';

export async function fitAndScore({ folder, label, regression }) {
  const read = async (name) => (await fetch(`/build/bench-data/${folder}/${name}`)).blob();
  const [train, test] = [await readTable(await read('train.csv')), await read('test.csv')];
  const Estimator = regression ? KnnRegressor : KnnClassifier;
  const [knn, plain, truth] = [{}, { k: 1, scale: 'none' }, { k: 1, scale: 'none' }].map(
    (options) => new Estimator(options),
  );
  const { time, stall } = await watched(() => timed(() => knn.fitTable(train, { label })));
  await plain.fitTable(train, { label });
  await truth.fitTable(test, { label });
  const [queries, { labels }] = [await readTable(test), await truth.examples()];
  const { accuracy, r2 } = await knn.evaluate();
  return {
    time,
    stall,
    score: await knn.score(queries, labels),
    plain: await plain.score(queries, labels),
    evaluated: accuracy ?? r2,
  };
}

/** Times the choice alone, on rows whose class follows three of their columns. */
export async function choose({ rows: count, columns }) {
  const { rows: data } = gaussianSet(count, columns, 0);
  const labels = Uint8Array.from({ length: count }, (_, row) => {
    const [x, y, z] = data.subarray(row * columns);
    return x + y * z > 0;
  });
  const knn = new KnnClassifier();
  await knn.fit({ data, dimensions: columns }, labels);
  knn.configure({ k: 'auto', scale: 'auto' });
  const { time, stall } = await watched(() => timed(() => knn.describe()));
  return { time, stall, scale: knn.options.scale };
}

const textSet = async (name) => (await fetch(`/build/bench-data/text/${name}.json`)).json();

export async function fitAndScoreTexts({ set, evaluates }) {
  const { train, test } = await textSet(set);
  const knn = new KnnClassifier();
  const { time, stall } = await watched(() => timed(() => knn.fit(train.texts, train.labels)));
  return {
    time,
    stall,
    score: await knn.score(test.texts, test.labels),
    bytes: (await knn.save()).length,
    evaluated: evaluates ? (await knn.evaluate()).accuracy : undefined,
  };
}

/** Each of `count` texts joins two of one class. */
export async function fitManyTexts({ set, count }) {
  const { texts, labels } = (await textSet(set)).train;
  const byClass = Map.groupBy(texts, (_, i) => labels[i]);
  const rows = Array.from({ length: count }, (_, i) => i % texts.length);
  const joined = rows.map((row, i) => {
    const others = byClass.get(labels[row]);
    return `${texts[row]} ${others[(7 * i + Math.floor(i / texts.length)) % others.length]}`;
  });
  const knn = new KnnClassifier();
  const work = async () => {
    await knn.fit(
      joined,
      rows.map((row) => labels[row]),
    );
    await knn.predict(texts.slice(0, 1000));
  };
  const { time, stall } = await watched(() => timed(work));
  return { time, stall };
}
