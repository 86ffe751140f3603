/** Whether what a model says of itself holds on rows that it has not seen. It runs in Node, as the answers are the same on every engine. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CELLS, compareClaims, deniedClaims, runCell } from '../../test/support/claims.js';
import { DATA } from '../datasets.js';
import { importEntry } from '../entries.js';
import { ROUNDS, selected } from '../harness.js';
import { AMOUNT_TABLES, CLASS_TABLES, split } from '../real-tables.js';
import { checked, mean, points, table } from '../report.js';
import { shuffleSplit } from '../shuffle-split.js';
import { hasTexts, TEXT_SETS } from '../text-sets.js';

/** Half of a cell's runs have two classes. */
const CELL_RUNS = 8;

/** An amount is a column with more `values` than this. */
const CORRECTIONS = { examples: 2000, count: 40, values: 20, factor: 1.05 };

const seeds = (count) => Array.from({ length: count }, (_, i) => i + 1);

/** The mean of a figure over the runs that have it. */
function meanPoints(runs, key) {
  const values = runs.map((run) => run[key]).filter(Number.isFinite);
  return values.length > 0 ? points(mean(values)) : '';
}

const withMargin = (runs, key, margin) =>
  meanPoints(runs, key) && `${meanPoints(runs, key)} ± ${meanPoints(runs, margin)}`;

const COLUMNS = {
  'Stated score': (runs) => withMargin(runs, 'stated', 'margin'),
  'On new rows': (runs) => meanPoints(runs, 'score'),
  Confidence: (runs) => meanPoints(runs, 'confidence'),
  'Its AUC': (runs) => meanPoints(runs, 'auc'),
  'Covered at 0.9': (runs) => meanPoints(runs, 'covered'),
  'Unknown at 0.05': (runs) => meanPoints(runs, 'unknown'),
  'Stated catch': (runs) => withMargin(runs, 'promised', 'catchMargin'),
  Caught: (runs) => meanPoints(runs, 'caught'),
};

const line = (name, runs) => [name, ...Object.values(COLUMNS).map((column) => column(runs))];

async function reportGrid(library) {
  const rows = [];
  for (const cell of CELLS.filter((each) => selected(`grid ${each.join(' ')}`))) {
    const runs = [];
    for (const seed of seeds(CELL_RUNS)) runs.push(await runCell(library, cell, seed));
    const denied = deniedClaims(runs, cell).join(', ') || 'none';
    rows.push([...line(cell.join(', '), runs), checked('what is denied', denied, 'none')]);
  }
  if (rows.length === 0) return;
  const header = ['Model, data', ...Object.keys(COLUMNS), 'Claims denied'];
  table(`Made-up data, in percent, the mean of ${CELL_RUNS} runs`, header, rows);
}

/** `measure` gives the claims of one split of a set. */
async function reportSets(title, names, measure) {
  const runs = new Map();
  for (const name of names.filter((each) => selected(`${title} ${each}`))) {
    runs.set(name, []);
    for (const seed of seeds(ROUNDS)) runs.get(name).push(await measure(name, seed));
  }
  if (runs.size === 0) return;
  table(
    `${title}, in percent, the mean of ${ROUNDS} splits`,
    ['Set', ...Object.keys(COLUMNS)],
    [...runs, ['Mean', [...runs.values()].flat()]].map(([name, own]) => line(name, own)),
  );
}

/** Fits a table's training rows, and gives its test rows with their labels. */
async function fitTable(library, entry, seed, Estimator) {
  const [folder, { label }] = [split(entry, seed), entry];
  const read = (file) => library.readTable(readFileSync(join(DATA, folder, file)));
  const [knn, truth] = [new Estimator(), new Estimator({ k: 1, scale: 'none' })];
  const test = await read('test.csv');
  await knn.fitTable(await read('train.csv'), { label });
  await truth.fitTable(test, { label });
  return { knn, test, labels: (await truth.examples()).labels };
}

function reportTables(library, title, tables, Estimator) {
  const byName = new Map(tables.map((each) => [each.name, each]));
  return reportSets(title, [...byName.keys()], async (name, seed) => {
    const { knn, test, labels } = await fitTable(library, byName.get(name), seed, Estimator);
    return compareClaims(knn, test, labels);
  });
}

/** Teaches rows that were wrong one by one, and asks for each again, as it is and with one of its amounts changed. */
async function reportTableCorrections(library) {
  const lines = [];
  for (const entry of CLASS_TABLES.filter(({ name }) => selected(`Corrections ${name}`))) {
    const { knn, test, labels } = await fitTable(library, entry, 1, library.KnnClassifier);
    const { data, dimensions, count } = await knn.encode(test);
    const rows = Array.from({ length: count }, (_, i) =>
      data.slice(i * dimensions, (i + 1) * dimensions),
    );
    const amounts = [...rows[0].keys()].filter(
      (j) => new Set(rows.map((row) => row[j])).size > CORRECTIONS.values,
    );
    const predicted = await knn.predict(test);
    const wrong = [...rows.keys()]
      .filter((i) => predicted[i] !== labels[i])
      .slice(0, CORRECTIONS.count);
    let [same, near] = [0, 0];
    for (const [turn, i] of wrong.entries()) {
      await knn.add([rows[i]], [labels[i]]);
      const changed = rows[i].map((value, j) =>
        j === amounts[turn % amounts.length] ? CORRECTIONS.factor * value : value,
      );
      const again = await knn.predict([rows[i], changed]);
      same += again[0] === labels[i];
      near += again[1] === labels[i];
    }
    lines.push([entry.name, wrong.length, same, amounts.length > 0 ? near : '']);
  }
  if (lines.length === 0) return;
  table(
    'Corrections to tables',
    ['Set', 'Taught', 'Then right', 'With an amount 5% higher'],
    lines,
  );
}

const textsOf = (pairs) => pairs.map(([text]) => text);
const labelsOf = (pairs) => pairs.map(([, label]) => label);

/** Fits `size` of a set's training texts. */
async function fitTexts({ KnnClassifier }, name, seed, size) {
  const { train, test } = TEXT_SETS[name](seed);
  const own = shuffleSplit(train, seed, 1.5 * size);
  const pairs = size < train.length ? own.train : train;
  const knn = new KnnClassifier();
  await knn.fit(textsOf(pairs), labelsOf(pairs));
  return { knn, test };
}

function reportTexts(library, title, size) {
  return reportSets(title, Object.keys(TEXT_SETS), async (name, seed) => {
    const { knn, test } = await fitTexts(library, name, seed, size);
    return compareClaims(knn, textsOf(test), labelsOf(test));
  });
}

/** Teaches rows that were wrong one by one, each with a reference, and asks for them again with that one and with another. */
async function reportTextCorrections(library) {
  const rows = [];
  for (const name of Object.keys(TEXT_SETS).filter((each) => selected(`Corrections ${each}`))) {
    const { knn, test } = await fitTexts(library, name, 1, CORRECTIONS.examples);
    const predicted = await knn.predict(textsOf(test));
    const wrong = test.filter(([, label], i) => predicted[i] !== label);
    const taught = [...new Map(shuffleSplit(wrong, 1, Infinity).train)].slice(0, CORRECTIONS.count);
    const marked = (ending) => taught.map(([text], i) => `${text} ${ending(i)}`);
    const first = marked((i) => `#${1000 + 37 * i} 2024-07-03`);
    for (const [i, [, label]] of taught.entries()) await knn.add(first[i], label);
    const right = async (texts) =>
      (await knn.predict(texts)).filter((label, i) => label === taught[i][1]).length;
    const later = marked((i) => `#${9000 - 41 * i} 2024-08-05`);
    rows.push([name, taught.length, await right(first), await right(later)]);
  }
  if (rows.length === 0) return;
  const header = ['Set', 'Taught', 'Then right', 'With another reference and date'];
  table(`Corrections to ${CORRECTIONS.examples.toLocaleString('en')} texts`, header, rows);
}

export async function trust() {
  const library = await importEntry('knn-classifier/core');
  await reportGrid(library);
  await reportTables(library, 'Tables', CLASS_TABLES, library.KnnClassifier);
  await reportTables(library, 'Amounts', AMOUNT_TABLES, library.KnnRegressor);
  await reportTableCorrections(library);
  if (!hasTexts) return;
  await reportTexts(library, 'Texts', Infinity);
  await reportTexts(library, '600 texts', 600);
  await reportTextCorrections(library);
}
