/** Public sets of labelled texts, split into files that the browser and Python both read. docs/benchmarks.md says where to get them. */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { DATA } from './datasets.js';
import { shuffleSplit } from './shuffle-split.js';

const FOLDER = process.env.TEXT_DATA_DIR;

export const hasTexts = !!FOLDER;

const MAX_ROWS = 9000;

const read = (name) => readFileSync(join(FOLDER, name), 'utf8');
const rowsOf = (name, options) => Papa.parse(read(name), { skipEmptyLines: true, ...options }).data;
const partOf = (pairs) => ({
  texts: pairs.map(([text]) => text),
  labels: pairs.map(([, label]) => label),
});

const split = (pairs, seed) => shuffleSplit(pairs, seed, MAX_ROWS);

/** The first two have their publishers' own split, whatever the seed. */
export const TEXT_SETS = {
  Banking77: () => ({
    train: rowsOf('banking77.train.csv').slice(1),
    test: rowsOf('banking77.test.csv').slice(1),
  }),
  CLINC150() {
    const { train, test, oos_test: outside } = JSON.parse(read('clinc150.json'));
    return { train, test, outside };
  },
  SMS: (seed) =>
    split(
      rowsOf('sms.tsv', { delimiter: '\t', fastMode: true }).map((row) => row.reverse()),
      seed,
    ),
  PriceRunner: (seed) =>
    split(
      rowsOf('pricerunner.csv').map((row) => [row[1], row.at(-1)]),
      seed,
    ),
};

/** Writes `text/<name>.json`, and gives what it holds. */
export function prepareTexts(name, seed) {
  const set = Object.fromEntries(
    Object.entries(TEXT_SETS[name](seed)).map(([part, pairs]) => [part, partOf(pairs)]),
  );
  mkdirSync(join(DATA, 'text'), { recursive: true });
  writeFileSync(join(DATA, `text/${name}.json`), JSON.stringify(set));
  return set;
}
