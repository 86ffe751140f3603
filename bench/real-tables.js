/** Public tables from R packages, split into files that the browser and Python both read. */

import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DATA, linesOf } from './datasets.js';
import { shuffleSplit } from './shuffle-split.js';

const MAX_ROWS = 6000;

const listed = (entries) => entries.map(([from, name, label]) => ({ from, name, label }));

export const CLASS_TABLES = listed([
  ['mlbench', 'DNA', 'Class'],
  ['mlbench', 'Glass', 'Type'],
  ['mlbench', 'Ionosphere', 'Class'],
  ['mlbench', 'PimaIndiansDiabetes', 'diabetes'],
  ['mlbench', 'Satellite', 'classes'],
  ['mlbench', 'Soybean', 'Class'],
  ['mlbench', 'Vehicle', 'Class'],
  ['modeldata', 'attrition', 'Attrition'],
  ['modeldata', 'credit_data', 'Status'],
  ['modeldata', 'hpc_data', 'class'],
  ['modeldata', 'mlc_churn', 'churn'],
  ['kernlab', 'spam', 'type'],
]);

export const [CONCRETE] = listed([['modeldata', 'concrete', 'compressive_strength']]);

/** Shuffles a table, cuts it, and writes two thirds as `train.csv` and the rest as `test.csv`. Gives their folder. */
export function split(table, seed) {
  const [header, ...lines] = linesOf(table);
  const { train, test } = shuffleSplit(lines, seed, MAX_ROWS);
  const folder = `tables/${table.name}-${seed}`;
  mkdirSync(join(DATA, folder), { recursive: true });
  const write = (name, part) =>
    writeFileSync(join(DATA, folder, name), [header, ...part].join('\n'));
  write('train.csv', train);
  write('test.csv', test);
  return folder;
}

export const AMOUNT_TABLES = [
  CONCRETE,
  ...listed([
    ['modeldata', 'car_prices', 'Price'],
    ['modeldata', 'Sacramento', 'price'],
    ['modeldata', 'ames', 'Sale_Price'],
    ['mlbench', 'BostonHousing', 'medv'],
  ]),
];
