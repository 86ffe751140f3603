/**
 * Checks what a model says of itself against rows that it has not seen. A cell is one kind of model on one kind of data.
 * Every row stems from a hidden point, which each kind of model sees in its own form.
 */
import { generator, times } from './data.js';
import { madeUpWords } from './synthetic.js';

const HIDDEN = 6;
const COVERAGE = 0.9;
const UNKNOWN = 0.05;
const THRESHOLD = 0.3;

const dot = (a, b) => a.reduce((sum, value, j) => sum + value * b[j], 0);
export const meanOf = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const columns = (values) => Object.fromEntries(values.map((value, j) => [`x${j}`, value]));

/** Numbers in unlike units, beside two that say nothing. */
const measurements = ({ gaussian }) => ({
  show: (point) => columns([...point.map((value, j) => value * 3 ** j), gaussian(), gaussian()]),
});

/** Each kind gives its options, and `show`, which turns a point into a row. */
export const MODELS = {
  unscaled: () => ({ options: { k: 7, scale: 'none', calibrate: true }, show: columns }),
  learned: (random) => ({ ...measurements(random), options: { scale: 'learned' } }),
  embedding: (random) => ({ ...measurements(random), options: { scale: 'embedding' } }),
  text({ gaussian, uniform, integer }) {
    const words = madeUpWords(7, 600).map((word) => [word, times(HIDDEN, gaussian)]);
    function show(point) {
      let total = 0;
      const limits = words.map(
        ([, sense], rank) => (total += Math.exp(0.6 * dot(sense, point)) / (rank + 20)),
      );
      const draw = (at) => words[limits.findIndex((limit) => limit >= at)][0];
      return { note: times(5 + integer(8), () => draw(uniform() * total)).join(' ') };
    }
    return { show, fit: { columns: { note: 'text' } } };
  },
  embedder({ gaussian }) {
    const [axes, vectors] = [times(48, () => times(HIDDEN, gaussian)), new Map()];
    function show(point) {
      const note = `note ${vectors.size}`;
      vectors.set(
        note,
        axes.map((axis) => dot(axis, point) + 2 * gaussian()),
      );
      return { note };
    }
    const embedder = { id: 'made-up', embed: (texts) => texts.map((text) => vectors.get(text)) };
    return { show, options: { embedder }, fit: { columns: { note: 'text' } } };
  },
  pictures: ({ gaussian }) => ({
    arePictures: true,
    show(point) {
      const data = new Uint8ClampedArray(4 * 12 * 12).fill(255);
      for (let i = 0; i < 12 * 12; i++) {
        const patch = 3 * Math.floor(i / 72) + Math.floor((i % 12) / 4);
        data.fill(128 + 25 * point[patch] + 4 * gaussian(), 4 * i, 4 * i + 3);
      }
      return { data, width: 12, height: 12 };
    },
  }),
  regression: (random) => ({ ...measurements(random), isRegression: true }),
};

/** `units` is how many independent draws a model gets, and each gives `size` rows. */
export const DATA = {
  independent: { units: 1500 },
  grouped: { units: 200, size: 5, isGrouped: true },
  copies: { units: 500, size: 2 },
  dated: { units: 1200, drift: 1.2 },
  rare: { units: 2000, rare: 0.05 },
  '200 rows': { units: 200 },
  edited: { units: 1000, edits: 0.15 },
  corrected: { units: 600, corrections: 0.25 },
};

/** Pictures have no column that could hold a date, and amounts have no rare class. Corrections need classes and an open k. */
const IMPOSSIBLE = [
  'pictures,dated',
  'regression,rare',
  'regression,corrected',
  'unscaled,corrected',
];

export const CELLS = Object.keys(MODELS)
  .flatMap((model) => Object.keys(DATA).map((data) => [model, data]))
  .filter((cell) => !IMPOSSIBLE.includes(String(cell)));

/** Gives what draws the rows of one unit, at a time from 0 to 1 and beyond. */
function worldOf(model, { size = 1, isGrouped, drift = 0, rare }, classes, random) {
  const { gaussian, integer, uniform } = random;
  const direction = () => {
    const vector = times(HIDDEN, gaussian);
    return vector.map((value) => value / Math.sqrt(dot(vector, vector)));
  };
  const [centres, paths] = [times(classes, direction), times(classes, direction)];
  return (unit, time, count = size) => {
    const kind = rare ? (uniform() < rare ? 0 : 1 + integer(classes - 1)) : integer(classes);
    const point = centres[kind].map(
      (value, j) => 1.9 * value + drift * time * paths[kind][j] + gaussian(),
    );
    const amount = 10 * point[0] + 4 * point[1] ** 2 + 3 * gaussian() + 15 * drift * time;
    const label = model.isRegression ? Math.round(100 * (100 + amount)) / 100 : `class ${kind}`;
    const near = () => model.show(point.map((value) => value + (isGrouped ? gaussian() / 8 : 0)));
    const first = near();
    const date = new Date(Date.UTC(2020, 0, 1 + Math.floor(1000 * time))).toJSON().slice(0, 10);
    return times(count, (i) => ({
      row: i > 0 && isGrouped ? near() : first,
      label,
      unit: `unit ${unit}`,
      date,
    }));
  };
}

const rowsOf = (examples) => examples.map(({ row }) => row);
const labelsOf = (examples) => examples.map(({ label }) => label);

async function teach(knn, model, data, units, declares) {
  const examples = units.flat();
  if (!model.arePictures) {
    const records = examples.map(({ row, label, unit, date }) => ({
      ...row,
      ...(data.isGrouped && { unit }),
      ...(data.drift && { date }),
      label,
    }));
    await knn.fitTable(records, {
      label: 'label',
      features: Object.keys(examples[0].row),
      ...model.fit,
      ...(declares && data.isGrouped && { groups: 'unit' }),
      ...(declares && data.drift && { time: 'date' }),
    });
  } else if (!data.isGrouped) await knn.fit(rowsOf(examples), labelsOf(examples));
  else for (const own of units) await knn.add(rowsOf(own), labelsOf(own), { group: own[0].unit });
}

/** The chance that a right answer has a higher confidence than a wrong one. */
export function areaUnderCurve(confidences, right) {
  const [hits, misses] = [true, false].map((kind) =>
    confidences.filter((_, i) => !!right[i] === kind),
  );
  return meanOf(hits.map((hit) => meanOf(misses.map((miss) => (Math.sign(hit - miss) + 1) / 2))));
}

export function scoreOf(predicted, labels, isRegression) {
  if (!isRegression) return meanOf(labels.map((label, i) => Number(label === predicted[i])));
  const squares = (of) => meanOf(labels.map((label, i) => (label - of(i)) ** 2));
  const mean = meanOf(labels);
  return 1 - squares((i) => predicted[i]) / squares(() => mean);
}

/** What a fitted model states, and what `rows` with these `labels` then get. It leaves the model's options as they were. */
export async function compareClaims(knn, rows, labels) {
  const isRegression = 'estimateAll' in knn;
  const lenient = { lenient: true };
  const explain = () => knn[isRegression ? 'estimateAll' : 'classifyAll'](rows, lenient);
  const under = async (options, work) => {
    knn.configure(options);
    const result = await work();
    knn.configure(Object.fromEntries(Object.keys(options).map((name) => [name, null])));
    return result;
  };
  const answers = await under({ coverage: COVERAGE }, explain);
  const predicted = answers.map((answer) => answer.label ?? answer.value);
  const { accuracy, r2, margin, roc } = await knn.evaluate();
  const holds = ({ set, interval }, i) =>
    set?.includes(labels[i]) ?? (interval[0] <= labels[i] && labels[i] <= interval[1]);
  const found = {
    stated: accuracy ?? r2,
    margin,
    score: scoreOf(predicted, labels, isRegression),
    covered: meanOf(answers.map(holds)),
    unknown: await under({ unknown: UNKNOWN }, async () =>
      meanOf((await knn.predict(rows, lenient)).map((label) => label === null)),
    ),
  };
  if (isRegression) return found;
  const confidences = answers.map(({ confidence }) => confidence);
  const right = predicted.map((label, i) => label === labels[i]);
  Object.assign(found, {
    confidence: meanOf(confidences),
    auc: areaUnderCurve(confidences, right),
  });
  if (!roc) return found;
  const point = roc.points.findLast(({ threshold }) => threshold >= THRESHOLD);
  const called = await under({ threshold: { [roc.label]: THRESHOLD } }, () =>
    knn.predict(rows, lenient),
  );
  const cases = called.filter((_, i) => labels[i] === roc.label);
  return {
    ...found,
    promised: (point?.caught ?? 0) / roc.positives,
    catchMargin: point?.margin,
    caught: meanOf(cases.map((label) => label === roc.label)),
    cases: cases.length,
  };
}

/**
 * One run of a cell. An odd seed has two classes, and so a threshold, and an even one has five. `scale` shrinks the examples and the
 * rows that are held back. Without `declares`, the model is not told of the groups or the time.
 */
export async function runCell(library, [kind, name], seed, { scale = 1, declares = true } = {}) {
  const random = generator(seed);
  const [model, data] = [MODELS[kind](random), DATA[name]];
  const draw = worldOf(model, data, seed % 2 ? 2 : 5, random);
  const count = Math.max(200, Math.round(scale * data.units));
  const Estimator = library[model.isRegression ? 'KnnRegressor' : 'KnnClassifier'];
  const knn = new Estimator(model.options);
  const units = times(count, (unit) => draw(unit, unit / count));
  await teach(knn, model, data, units, declares);
  if (data.edits) {
    const added = times(Math.round(data.edits * count), (i) => draw(count + i, 1)[0]);
    await knn.add(rowsOf(added), labelsOf(added));
    await knn.remove(times(Math.round(count / 50), (i) => 3 * i));
  }
  if (data.corrections) {
    const met = times(2 * count, (i) => draw(count + i, 1)[0]);
    const predicted = await knn.predict(rowsOf(met), { lenient: true });
    const wrong = met.filter(({ label }, i) => label !== predicted[i]);
    for (const { row, label } of wrong.slice(0, data.corrections * count)) {
      await knn.add([row], [label]);
    }
  }
  const tested = Math.round(scale * 2000);
  const later = times(tested, (i) => draw(-1, 1 + i / tested / 6, 1)[0]);
  const found = await compareClaims(knn, rowsOf(later), labelsOf(later));
  knn.dispose();
  return { ...found, units: count, tested };
}

/**
 * The claims of a cell that its runs deny. Each target is widened by two standard errors of the mean of the runs. A claim is measured on the
 * independent units among the examples, and checked on the rows that were held back, so both add to that error.
 */
export function deniedClaims(runs, [kind, name]) {
  const mean = (key, of = runs) => meanOf(of.map((run) => run[key]));
  const variance = (1 / Math.min(1000, mean('units')) + 1 / mean('tested')) / runs.length;
  const error = (share) => 2 * Math.sqrt(share * (1 - share) * variance);
  const within = (value, low, high, share) =>
    value >= low - error(share) && value <= high + error(share);
  const [score, hasTrend] = [mean('score'), !!DATA[name].drift];
  const isRegression = kind === 'regression';
  const binary = runs.filter(({ cases }) => cases);
  const checks = {
    score:
      Math.abs(mean('stated') - score) <=
      0.02 + mean('margin') / (hasTrend ? 1 : Math.sqrt(runs.length)),
    confidence: isRegression || within(mean('confidence') - score, -0.02, 0.02, score),
    coverage: within(
      mean('covered'),
      hasTrend ? 0.8 : 0.86,
      Math.max(0.94, isRegression ? 0 : meanOf(runs.map((run) => Math.max(COVERAGE, run.score)))),
      COVERAGE,
    ),
    unknown: within(mean('unknown'), 0.02, 0.09, UNKNOWN),
    threshold:
      binary.length === 0 ||
      Math.abs(mean('promised', binary) - mean('caught', binary)) <=
        mean('catchMargin', binary) + 1 / Math.sqrt(mean('cases', binary) * binary.length),
  };
  return Object.keys(checks).filter((claim) => !checks[claim]);
}
