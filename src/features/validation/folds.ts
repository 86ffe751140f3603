/** Decides which examples are held out together: leave-one-out, stratified k-fold group k-fold or by time. */
import { lazy } from '../../base/lazy.js';
import { forEachInBlocks } from '../../base/scheduling.js';
import { contentOrder } from '../../model/examples/content-order.js';
import { needsSelection } from '../../model/in-force.js';
import type { Requested } from '../../model/options.js';
import type { Run } from '../../model/run.js';
import { TASKS } from '../../model/vote/tasks.js';
import { rowsByGroup } from '../selection/held-out.js';
import type { Groups } from './groups.js';
import { validationError } from './messages.js';
import type { Time } from './time.js';

const loadGroups = lazy(() => import('./groups.js'));

const loadTime = lazy(() => import('./time.js'));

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

export function checkFolds(folds: number, size: number, grouped?: boolean): void {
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
    forEachInBlocks(rows.length, 4, { signal }, (i) => {
      use(rows[i], classes?.positionOf[examples.fields.label[rows[i]]] ?? 0);
    });
  const next = new Uint32Array((classes?.labels.length ?? 1) + 1);
  await eachRow((_, position) => next[position + 1]++);
  for (let position = 1; position < next.length; position++) next[position] += next[position - 1];
  const foldOf = new Uint32Array(examples.cells.count);
  await eachRow((row, position) => (foldOf[row] = next[position]++ % folds));
  return { foldOf, folds, heldOut: Math.ceil(rows.length / folds) };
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
    const split = await (await loadTime(call.signal)).timeSplit(run, time, folds);
    return async () => split;
  }
  const members =
    groups === undefined && !examples.fields.group
      ? undefined
      : await rowsByGroup(
          examples,
          call.signal,
          groups === undefined
            ? undefined
            : (await loadGroups(call.signal)).groupReader(model, groups),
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
    if (members) {
      return (await loadGroups(call.signal)).groupKFold(examples, members, count, call.signal);
    }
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
