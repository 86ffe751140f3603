/** Decides which examples are held out together. */
import { knnError } from '../../core/error.js';
import { contentOrder } from '../../dataset/content-order.js';
import type { Model } from '../model.js';
import { inBlocks } from '../../core/scheduling.js';
import type { Run } from '../run.js';
import { rowsByGroup, type Groups } from './groups.js';

export interface EvaluateOptions {
  /** The number of folds. Without it each example or group is left out in turn, unless folds must choose or learn. */
  folds?: number;
  /** A column's name, or one value per example. A group is never on both sides. */
  groups?: Groups;
}

export interface Split {
  /** Per row, its fold. Without it, each example is left out in turn. */
  foldOf?: Uint32Array;
  folds: number;
  /** The most examples that are held out at a time. */
  heldOut: number;
}

/** A fold of a small table trains on more of it, where each example counts and a fold costs little. */
const SMALL_TABLE = 500;
const USUAL_FOLDS = { small: 10, large: 5 };

function checkFolds(folds: number, size: number, grouped?: boolean): void {
  if (Number.isInteger(folds) && folds >= 2 && folds <= size) return;
  throw knnError('invalidFolds', { value: folds, size, ...(grouped && { grouped }) });
}

/** Each class is dealt out in turn, in the order of `rows`, so that every fold has the whole set's mix. */
async function dealt(
  { model: { examples }, options, call: { signal } }: Run,
  rows: Uint32Array,
  folds: number,
): Promise<Split> {
  const { corpus } = examples;
  const classes = options.task === 'regression' ? undefined : examples.classes;
  const eachRow = (use: (row: number, position: number) => void): Promise<void> =>
    inBlocks(rows.length, 4, { signal }, (start, end) => {
      for (let i = start; i < end; i++)
        use(rows[i], classes?.ofGroup[corpus.voteKeys[rows[i]]] ?? 0);
    });
  const next = new Uint32Array((classes?.labels.length ?? 1) + 1);
  await eachRow((_, position) => next[position + 1]++);
  for (let position = 1; position < next.length; position++) next[position] += next[position - 1];
  const foldOf = new Uint32Array(corpus.count);
  await eachRow((row, position) => (foldOf[row] = next[position]++ % folds));
  return { foldOf, folds, heldOut: Math.ceil(rows.length / folds) };
}

/** As scikit-learn's GroupKFold: from the largest down, each group joins the fold that has the fewest rows. */
async function grouped(
  model: Model,
  groups: Groups,
  folds: number | undefined,
  signal?: AbortSignal,
): Promise<Split> {
  const members = await rowsByGroup(model, groups, signal);
  if (members.length < 2) throw knnError('oneGroup');
  if (folds !== undefined) {
    checkFolds(folds, members.length, true);
    members.sort((a, b) => a.length - b.length).reverse();
  }
  const sizes = new Uint32Array(folds ?? members.length);
  const foldOf = new Uint32Array(model.examples.corpus.count);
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

/** With `choosing`, each fold has something to choose or learn. `k` is the most neighbours that are asked for. */
export async function splitFor(
  run: Run,
  { folds, groups }: EvaluateOptions,
  choosing: boolean,
  k: number,
): Promise<Split> {
  const { model, call } = run;
  const { size, corpus } = model.examples;
  if (groups !== undefined) return grouped(model, groups, folds, call.signal);
  if (folds !== undefined) {
    checkFolds(folds, size);
    return dealt(run, await corpus.rows(call.signal), folds);
  }
  if (!choosing || size < 2) return { folds: size, heldOut: 1 };
  const usual = Math.min(size, size < SMALL_TABLE ? USUAL_FOLDS.small : USUAL_FOLDS.large);
  // A k near the number of examples needs smaller folds.
  const needed = Math.min(size, Math.ceil(size / Math.max(1, size - k)));
  return dealt(run, (await contentOrder(model, call.signal)).rows, Math.max(usual, needed));
}
