import { readFileSync } from 'node:fs';
import { KnnClassifier, readTable } from 'knn-classifier/core';

const fixture = (path) => readFileSync(new URL(`../fixtures/${path}`, import.meta.url));
export const input = (name) => fixture(`inputs/${name}`);
export const written = (name) => fixture(`formats/${name}`);

/** `warnings` has the codes of the report's. */
export async function fit(source, options, readOptions) {
  const knn = new KnnClassifier();
  const report = await knn.fitTable(await readTable(source, readOptions), options);
  const { data, labels } = await knn.examples();
  const warnings = report.warnings.map(({ code }) => code);
  return { knn, report, data: [...data], labels, notes: report.notes.join(' '), warnings };
}

/** A table of one feature, `x`, with these cells. */
export const column = (cells, name = 'x') => [
  [name, 'label'],
  ...cells.map((cell, i) => [cell, 'ab'[i % 2]]),
];

/** One of the tables in `data/`, as records with their cells as typed. */
export async function recordsOf(name) {
  const table = await readTable(fixture(`../../data/${name}.csv`));
  return Array.from({ length: table.size }, (_, row) =>
    Object.fromEntries(table.columns.map((each, j) => [each, table.cell(row, j)])),
  );
}

export async function fitted(table, options, fitOptions, Estimator = KnnClassifier) {
  const knn = new Estimator(options);
  await knn.fitTable(table, fitOptions);
  return knn;
}

/** A new model of the same class, opened from this one's file. */
export async function reloaded(knn) {
  const copy = new knn.constructor();
  await copy.load(await knn.save());
  return copy;
}
