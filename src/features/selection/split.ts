/**
 * How a model holds its examples out, for the choice, the calibration and every score. It keeps a group together, goes forward in
 * time, and keeps copies together unless new rows will have copies too. docs/doubt.md gives the rules.
 */
import { addTo } from '../../base/grouping.js';
import { lazy } from '../../base/lazy.js';
import { spread } from '../../base/sampling.js';
import { forEachInBlocks } from '../../base/scheduling.js';
import { positions, sortedByBin } from '../../base/sorting.js';
import { rawTypeOf } from '../../model/examples/column-types.js';
import { contentOrder } from '../../model/examples/content-order.js';
import { copyIndexOf } from '../../model/examples/copies.js';
import type { Examples, Lineage } from '../../model/examples/examples.js';
import { TASKS, type Task } from '../../model/vote/tasks.js';

const loadTime = lazy(() => import('./time-folds.js'));

const FOLDS = 5;

/** Where nothing is learned, a search costs little, so groups and copies are held out in this many turns. Each turn is within a fold. */
const TURNS = 4 * FOLDS;

/** Equal rows are put down to chance if this many are expected, were the columns independent. */
const BY_CHANCE = 0.01;

/** The columns' values are counted on up to this many cells. */
const COUNTED_CELLS = 1 << 18;

export interface Folds {
  /** Per row, the fold that predicts it. */
  foldOf: Uint32Array;
  folds: number;
  /** Set if they are blocks of time, the latest first. A fold then trains on those after it, and the last ones are never predicted. */
  ordered?: true;
  /** Per row, the first row of those that it errs together with, if any do. */
  unitOf?: Uint32Array;
}

export interface Split extends Folds {
  /** The rows, in an order that follows from their content. */
  order: Uint32Array;
  /** Per row, the first row of its unit: of its group, of its copies, or else itself. */
  unitOf: Uint32Array;
  /** How many units there are. */
  units: number;
  /** Per row, the turn in which its unit is held out, from 1. It is 0 for a row that is left out alone. */
  turnOf: Uint8Array;
  /** Set if all rows are in one group, so that nothing honest can be measured. Each is then left out alone. */
  oneGroup?: true;
}

export function trains({ foldOf, ordered }: Folds, row: number, fold: number): boolean {
  return ordered ? foldOf[row] > fold : foldOf[row] !== fold;
}

/** The rows with each class together, and otherwise in their order. To deal them out gives every fold the whole set's mix. */
export async function byClass(
  examples: Examples,
  rows: Uint32Array,
  task: Task,
  signal?: AbortSignal,
): Promise<Uint32Array> {
  if (TASKS[task].numeric) return rows;
  const { labels, positionOf } = examples.classes;
  const { label } = examples.fields;
  return sortedByBin(rows, (row) => positionOf[label[row]], labels.length, signal);
}

/** Gives what tells whether a set of equal rows recurs in the world, and is not the same row saved twice. */
async function recurrenceTest(
  examples: Examples,
  order: Uint32Array,
  sets: number[][],
  signal?: AbortSignal,
): Promise<((rows: number[]) => boolean) | undefined> {
  const { size, schema, cells } = examples;
  const type = await rawTypeOf(schema, signal);
  if (type) return type.recurrenceTest?.(sets, examples);
  const { data, dimensions } = cells;
  const counted = spread(order, Math.min(size, Math.ceil(COUNTED_CELLS / dimensions)));
  const counts = Array.from({ length: dimensions }, () => new Map<number, number>());
  await forEachInBlocks(counted.length, 32 * dimensions, { signal }, (i) => {
    counts.forEach((byValue, j) => {
      const value = data[counted[i] * dimensions + j];
      byValue.set(value, (byValue.get(value) ?? 0) + size / counted.length);
    });
  });
  // Given its rarest value, how many rows would have all of its other values too?
  return ({ 0: row, length }) => {
    const [rarest, ...others] = Float64Array.from(counts, (byValue, j) =>
      Math.max(length, byValue.get(data[row * dimensions + j]) ?? 0),
    ).sort();
    return others.reduce((rows, count) => (rows * (count - length)) / size, rarest) >= BY_CHANCE;
  };
}

/** The sets of several rows that must be held out together. A row with a group goes by that alone. */
async function companiesOf(
  examples: Examples,
  order: Uint32Array,
  signal?: AbortSignal,
): Promise<number[][]> {
  const { cells, fields } = examples;
  const index = await copyIndexOf(examples, signal);
  const [groups, copies] = [new Map<unknown, number[]>(), new Map<unknown, number[]>()];
  await forEachInBlocks(order.length, 32, { signal }, (i) => {
    const row = order[i];
    const group = fields.group?.[row];
    if (group) addTo(groups, group, row);
    else if (index.repeats(row)) addTo(copies, index.keys[row], row);
  });
  const [companies, sets] = [groups, copies].map((by) =>
    [...by.values()].filter(({ length }) => length > 1),
  );
  const recurs = sets[0] && (await recurrenceTest(examples, order, sets, signal));
  await forEachInBlocks(sets.length, 16 * cells.dimensions, { signal }, (i) => {
    if (!recurs?.(sets[i])) companies.push(sets[i]);
  });
  return companies;
}

async function makeSplit(examples: Examples, task: Task, signal?: AbortSignal): Promise<Split> {
  const { size, cells, fields } = examples;
  const order = await contentOrder(examples, true, signal);
  const unitOf = positions(cells.count);
  const [foldOf, turnOf] = [new Uint32Array(cells.count), new Uint8Array(cells.count)];
  const blocks = fields.time && (await loadTime(signal)).latestBlocks(order, fields.time);
  if (blocks) return { ...blocks, order, unitOf, units: size, turnOf };
  const companies = await companiesOf(examples, order, signal);
  const allTogether = companies[0]?.length === size;
  for (const rows of allTogether ? [] : companies) {
    for (const row of rows) [unitOf[row], turnOf[row]] = [rows[0], 1];
  }
  const firsts = order.filter((row) => unitOf[row] === row);
  (await byClass(examples, firsts, task, signal)).forEach((row, i) => (foldOf[row] = i % TURNS));
  const turns = foldOf.slice();
  await forEachInBlocks(size, 4, { signal }, (i) => {
    const turn = turns[unitOf[order[i]]];
    foldOf[order[i]] = turn % FOLDS;
    turnOf[order[i]] *= turn + 1;
  });
  const oneGroup = (allTogether && !!fields.group?.[order[0]]) || undefined;
  const units = firsts.length;
  return { foldOf, folds: Math.min(FOLDS, units), order, unitOf, units, turnOf, oneGroup };
}

const kept = new WeakMap<Examples, { lineage: Lineage; task: Task; split: Split }>();

/** The same examples get the same split in any order. */
export async function splitOf(
  examples: Examples,
  task: Task,
  signal?: AbortSignal,
): Promise<Split> {
  const [{ lineage }, known] = [examples, kept.get(examples)];
  if (known?.lineage !== lineage || known.task !== task) {
    kept.set(examples, { lineage, task, split: await makeSplit(examples, task, signal) });
  }
  return kept.get(examples)!.split;
}

/** The split of some of the rows, once they are examples of their own. Their units keep their numbers. */
export function splitAmong(split: Split, rows: Uint32Array): Split {
  const [foldOf, unitOf] = [split.foldOf, split.unitOf].map((of) => rows.map((row) => of[row]));
  const turnOf = Uint8Array.from(rows, (row) => split.turnOf[row]);
  const units = new Set(unitOf).size;
  return { ...split, order: positions(rows.length), unitOf, units, foldOf, turnOf };
}

/** About `limit` of the rows that the split predicts. They are of as few folds as will do, as each may have to learn. */
export function testedRows({ order, foldOf, folds, ordered }: Split, limit: number): Uint32Array {
  const inFirst = (count: number): Uint32Array =>
    ordered || count < folds ? order.filter((row) => foldOf[row] < Math.min(count, folds)) : order;
  return inFirst(Math.max(1, Math.round((limit * folds) / inFirst(folds).length)));
}
