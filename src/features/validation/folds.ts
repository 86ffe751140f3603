/** Decides which examples are held out together: leave-one-out, stratified k-fold group k-fold or by time. */
import { inBlocks } from '../../base/scheduling.js';
import { contentOrder } from '../../model/examples/content-order.js';
import type { Examples } from '../../model/examples/examples.js';
import { needsSelection } from '../../model/in-force.js';
import type { Requested } from '../../model/options.js';
import type { Run } from '../../model/run.js';
import { TASKS } from '../../model/vote/tasks.js';
import { rowsByGroup } from '../selection/held-out.js';
import { groupReader, type Groups } from './groups.js';
import { validationError } from './messages.js';
import { timeBlocks, timesOf, type Time } from './time.js';

export interface EvaluateOptions {
  /** The number of folds. Without it each example or group is left out in turn, unless folds must choose or learn. */
  folds?: number;
  /** A column's name, or one value per example. A group is never on both sides. */
  groups?: Groups;
  /** A column's name, or one value per example. Each fold trains on earlier rows only. */
  time?: Time;
}

export interface Split {
  /** Per row, its fold. Without it, each example is left out in turn. */
  foldOf?: Uint32Array;
  folds: number;
  /** The most examples that are held out at a time. */
  heldOut: number;
  /** Set if `foldOf` has blocks of time. Fold i trains on the blocks up to i, and predicts the next. */
  ordered?: true;
}

/** A fold of a small table trains on more of it, where each example counts and a fold costs little. */
const SMALL_TABLE = 500;
export const USUAL_FOLDS = { small: 10, large: 5, groups: 10 };

function checkFolds(folds: number, size: number, grouped?: boolean): void {
  if (Number.isInteger(folds) && folds >= 2 && folds <= size) return;
  throw validationError('invalidFolds', { value: folds, size, ...(grouped && { grouped }) });
}

/** Each class is dealt out in turn, in the order of `rows`, so that every fold has the whole set's mix. */
async function stratifiedKFold(
  { model: { examples }, options, call: { signal } }: Run,
  rows: Uint32Array,
  folds: number,
): Promise<Split> {
  const classes = TASKS[options.task].numeric ? undefined : examples.classes;
  const eachRow = (use: (row: number, position: number) => void): Promise<void> =>
    inBlocks(rows.length, 4, { signal }, (start, end) => {
      for (let i = start; i < end; i++) {
        use(rows[i], classes?.positionOf[examples.fields.label[rows[i]]] ?? 0);
      }
    });
  const next = new Uint32Array((classes?.labels.length ?? 1) + 1);
  await eachRow((_, position) => next[position + 1]++);
  for (let position = 1; position < next.length; position++) next[position] += next[position - 1];
  const foldOf = new Uint32Array(examples.cells.count);
  await eachRow((row, position) => (foldOf[row] = next[position]++ % folds));
  return { foldOf, folds, heldOut: Math.ceil(rows.length / folds) };
}

/** As scikit-learn's GroupKFold: from the largest down, each group joins the fold that has the fewest rows. With no `folds`, each is one. */
async function groupKFold(
  examples: Examples,
  groups: number[][],
  folds: number | undefined,
  signal?: AbortSignal,
): Promise<Split> {
  if (groups.length < 2) throw validationError('oneGroup');
  if (folds !== undefined) checkFolds(folds, groups.length, true);
  const members =
    folds === undefined ? groups : groups.toSorted((a, b) => a.length - b.length).reverse();
  const sizes = new Uint32Array(folds ?? members.length);
  const foldOf = new Uint32Array(examples.cells.count);
  await inBlocks(members.length, 16 + (folds ?? 0), { signal }, (start, end) => {
    for (let group = start; group < end; group++) {
      const fold =
        folds === undefined ? group : sizes.indexOf(sizes.reduce((a, b) => Math.min(a, b)));
      sizes[fold] += members[group].length;
      for (const row of members[group]) foldOf[row] = fold;
    }
  });
  return { foldOf, folds: sizes.length, heldOut: sizes.reduce((a, b) => Math.max(a, b)) };
}

async function timeSplit({ model, call }: Run, time: Time, folds?: number): Promise<Split> {
  const { examples } = model;
  if (folds !== undefined) checkFolds(folds, examples.size);
  const rows = await examples.cells.rows(call.signal);
  const times = await timesOf(model, time, rows, call.signal);
  const lacking = times.findIndex((each) => !Number.isFinite(each));
  if (lacking >= 0) throw validationError('missingTime', { id: examples.fields.id[rows[lacking]] });
  const { blocks, sizes } = timeBlocks(times, folds ?? USUAL_FOLDS.large);
  if (sizes.length < 2) throw validationError('oneTime');
  const foldOf = new Uint32Array(examples.cells.count);
  rows.forEach((row, i) => (foldOf[row] = blocks[i]));
  return { foldOf, folds: sizes.length - 1, heldOut: rows.length - sizes[0], ordered: true };
}

/**
 * Gives the split that a combination of options is scored on. Every caller that scores those options gets
 * the same one, and so the same score. Combinations that share a split get the same object.
 */
export async function splitter(
  run: Run,
  { folds, groups, time }: EvaluateOptions,
): Promise<(options: Pick<Requested, 'k' | 'scale'>) => Promise<Split>> {
  const { model, call } = run;
  const { examples } = model;
  const { size } = examples;
  if (time !== undefined) {
    if (groups !== undefined) throw validationError('timeWithGroups');
    const split = await timeSplit(run, time, folds);
    return async () => split;
  }
  const members =
    groups === undefined && !examples.fields.group
      ? undefined
      : await rowsByGroup(
          examples,
          call.signal,
          groups === undefined ? undefined : groupReader(model, groups),
        );
  if (!members && folds !== undefined) checkFolds(folds, size);

  const foldsFor = (options: Pick<Requested, 'k' | 'scale'>): number | undefined => {
    if (folds !== undefined || !needsSelection(options) || size < 2) return folds;
    if (members) return members.length > USUAL_FOLDS.groups ? USUAL_FOLDS.groups : undefined;
    // A k near the number of examples needs smaller folds.
    const needed = Math.ceil(size / Math.max(1, size - (options.k === 'auto' ? 1 : options.k)));
    return Math.min(
      size,
      Math.max(needed, size < SMALL_TABLE ? USUAL_FOLDS.small : USUAL_FOLDS.large),
    );
  };
  const split = async (count?: number): Promise<Split> => {
    if (members) return groupKFold(examples, members, count, call.signal);
    if (count === undefined) return { folds: size, heldOut: 1 };
    const rows =
      folds === undefined
        ? (await contentOrder(examples, call.signal)).rows
        : await examples.cells.rows(call.signal);
    return stratifiedKFold(run, rows, count);
  };
  const made = new Map<number | undefined, Split>();
  return async (options) => {
    const count = foldsFor(options);
    if (!made.has(count)) made.set(count, await split(count));
    return made.get(count)!;
  };
}
