/** Single calls beside JavaScript peers, and every public method, in a browser and in Node. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DATA, ROOT } from '../datasets.js';
import { inBrowser, inNode, ROUNDS } from '../harness.js';
import { median } from '../page/measure.js';
import { CLASS_TABLES, split } from '../real-tables.js';
import { checked, duration, number, spread, table, times } from '../report.js';

/** For a measurement that brings its own data. */
const ANY_SET = 'gaussian6';

const both = async (...task) => [await inBrowser(...task), inNode(...task)];

async function singleCalls() {
  const text = readFileSync(join(ROOT, 'data/iris.csv'), 'utf8');
  const rows = [];
  for (const [title, peer, task, name, input] of [
    ['predict on Iris, of a row', 'ml-knn', 'iris', ANY_SET, { text }],
    ['predict on Iris, of a record', 'ml-knn', 'iris', ANY_SET, { text, records: true }],
    ['neighbors in 1,000,000 × 2', 'flatbush', 'points', 'uniform2', {}],
  ]) {
    const [page, node] = await both('single-calls', task, name, { ...input, rounds: ROUNDS });
    const micros = (side) => `${number(1000 * median(page.map((round) => round[side])))} µs`;
    const ratios = (rounds) => rounds.map(({ ours, theirs }) => ours / theirs);
    const agree = [...page, ...node].every((round) => round.agree);
    const ours = agree ? micros('ours') : checked('the agreement', agree, true);
    rows.push([
      title,
      ours,
      peer,
      micros('theirs'),
      spread(ratios(page), times),
      times(median(ratios(node))),
    ]);
  }
  table(
    'One call, warm, k = 5',
    ['Call', 'Ours', 'Peer', 'Its time', 'Ours over its', 'In Node'],
    rows,
  );
}

async function sequences() {
  const spam = split(
    CLASS_TABLES.find(({ name }) => name === 'spam'),
    1,
  );
  const text = readFileSync(join(DATA, spam, 'train.csv'), 'utf8');
  const [validations, loads] = [[], []];
  while (loads.length < ROUNDS) {
    validations.push(await inBrowser('methods', 'validation', ANY_SET, { text }));
    loads.push(await inBrowser('methods', 'afterLoad', 'glove', { k: 10, metric: 'cosine' }));
  }
  const rowsOf = (runs, titles) =>
    titles.map((title, i) => [
      title,
      spread(
        runs.map((run) => run[i]),
        duration,
      ),
      i > 0
        ? spread(
            runs.map((run) => run[i] / run[0]),
            times,
          )
        : '',
    ]);
  table(
    'One call after another',
    ['Call', 'Time', 'Of the first'],
    [
      ...rowsOf(validations, ['fitTable on spam, 3,067 × 57', 'Then evaluate()', 'Then tune()']),
      ...rowsOf(loads, ['The first query after loading GloVe', 'The second', 'The third']),
    ],
  );
}

async function everyMethod() {
  const columns = [];
  for (const size of [
    { rows: 150, queries: 1 },
    { rows: 100_000, queries: 10_000 },
  ]) {
    columns.push(...(await both('methods', 'everyMethod', 'clusters8', size)));
  }
  table(
    'Every method: the first call; later ones, in milliseconds',
    ['Method', '150 × 8, one query', 'In Node', '100,000 × 8, 10,000 queries', 'In Node'],
    Object.keys(columns[0]).map((name) => [
      name,
      ...columns.map((column) => column[name].map(number).join('; ')),
    ]),
  );
}

export async function calls() {
  await singleCalls();
  await sequences();
  await everyMethod();
}
