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

const share = (list, test) => list.filter(test).length / list.length;

/** Under a coverage of 0.9. `constant` is the width of the conformal interval that is the same for all rows, from the same residuals. */
export async function coverAndReject({ folder, label, regression }) {
  const read = async (name) =>
    readTable(await (await fetch(`/build/bench-data/${folder}/${name}`)).blob());
  const [train, test] = [await read('train.csv'), await read('test.csv')];
  const Estimator = regression ? KnnRegressor : KnnClassifier;
  const [knn, truth] = [new Estimator({ coverage: 0.9 }), new Estimator({ k: 1, scale: 'none' })];
  const { warnings } = await knn.fitTable(train, { label });
  await truth.fitTable(test, { label });
  const { labels } = await truth.examples();
  const answers = await (regression
    ? knn.estimateAll(test, { lenient: true })
    : knn.classifyAll(test, { lenient: true }));
  const holds = ({ set, interval }, i) =>
    set?.includes(labels[i]) ?? (interval[0] <= labels[i] && labels[i] <= interval[1]);
  // A row that is out of range has no bounds.
  const sizes = answers
    .map(({ set, interval }) => set?.length ?? interval[1] - interval[0])
    .filter(Number.isFinite);
  const residuals = regression && heldOutResiduals(await knn.save());
  knn.configure({ unknown: 0.05 });
  return {
    covered: share(answers, holds),
    size: sizes.reduce((a, b) => a + b) / sizes.length,
    constant: residuals && 2 * residuals[Math.ceil(0.9 * (residuals.length + 1)) - 1],
    rejected: share(await knn.predict(test, { lenient: true }), (each) => each === null),
    suspects: warnings
      .filter(({ code }) => ['likelyLeak', 'outlier'].includes(code))
      .map(({ message }) => message),
  };
}

/** Ascending, from a model file. */
function heldOutResiduals({ buffer }) {
  const [length] = new Uint32Array(buffer, 12, 1);
  const { sections } = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 16, length)));
  const section = sections.find(({ name }) => name === 'calibration.errors');
  return new Float64Array(
    buffer,
    8 * Math.ceil((16 + length) / 8) + section.offset,
    section.length,
  ).toSorted();
}

/** The ROC curve of `unknown`: at each value, the share of the test texts that are rejected, and of those outside every class. */
export async function rejectOutside({ set }) {
  const { train, test, outside } = await textSet(set);
  const knn = new KnnClassifier();
  await knn.fit(train.texts, train.labels);
  const points = [];
  for (const unknown of [
    0.002, 0.005, 0.01, 0.02, 0.035, 0.05, 0.075, 0.1, 0.15, 0.2, 0.3, 0.45, 0.6, 0.8,
  ]) {
    knn.configure({ unknown });
    const rejected = async ({ texts }) => share(await knn.predict(texts), (each) => each === null);
    points.push({ unknown, inside: await rejected(test), outside: await rejected(outside) });
  }
  return points;
}
