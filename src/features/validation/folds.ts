/** The folds that a caller asks for, in place of the model's own split: stratified k-fold, group k-fold or by time. */
import { addTo } from '../../base/grouping.js';
import { forEachInBlocks } from '../../base/scheduling.js';
import { needsSelection } from '../../model/in-force.js';
import { compareLabels, type Label } from '../../model/label.js';
import type { Requested } from '../../model/options.js';
import type { Run } from '../../model/run.js';
import { byClass, splitOf, trains, type Folds } from '../selection/split.js';
import { timeFolds } from '../selection/time-folds.js';
import { tableError } from '../table/messages.js';
import { groupReader, timesOf, type Groups, type Time } from './groups-and-times.js';
import { validationError } from './messages.js';

export interface EvaluateOptions {
  /** The number of folds. With `groups` alone, each group is one, unless folds must choose or learn. */
  folds?: number;
  /** A column's name, or one value per example. A group is never on both sides. */
  groups?: Groups;
  /** A column's name, or one value per example. Each fold trains on earlier rows only. */
  time?: Time;
}

/** Where folds choose or learn, more groups than this share that many. */
const GROUP_FOLDS = 10;

function checkFolds(folds: number, size: number, grouped?: boolean): void {
  if (Number.isInteger(folds) && folds >= 2 && folds <= size) return;
  throw validationError('invalidFolds', { value: folds, size, ...(grouped && { grouped }) });
}

/** The rows of each group, with the groups in order of their values. */
async function membersOf(
  { model, call: { signal } }: Run,
  rows: Uint32Array,
  groups?: Groups,
): Promise<number[][]> {
  const read = groupReader(model, groups);
  const members = new Map<Label, number[]>();
  await forEachInBlocks(rows.length, 32, { signal }, (i) =>
    addTo(members, read(rows[i], i), rows[i]),
  );
  if (members.size < 2) throw validationError('oneGroup');
  return [...members.keys()].sort(compareLabels).map((name) => members.get(name)!);
}

/** As scikit-learn's GroupKFold: from the largest down, each group joins the fold that has the fewest rows. With no `folds`, each is one. */
async function groupFolds(
  { model, call: { signal } }: Run,
  groups: number[][],
  folds?: number,
): Promise<Folds> {
  if (folds !== undefined) checkFolds(folds, groups.length, true);
  const members =
    folds === undefined ? groups : groups.toSorted((a, b) => a.length - b.length).reverse();
  const sizes = new Uint32Array(folds ?? members.length);
  const [foldOf, unitOf] = [0, 1].map(() => new Uint32Array(model.examples.cells.count));
  await forEachInBlocks(members.length, 16 + (folds ?? 0), { signal }, (group) => {
    const fold =
      folds === undefined ? group : sizes.indexOf(sizes.reduce((a, b) => Math.min(a, b)));
    sizes[fold] += members[group].length;
    for (const row of members[group]) [foldOf[row], unitOf[row]] = [fold, members[group][0]];
  });
  return { foldOf, unitOf, folds: sizes.length };
}

async function foldsInTime(
  { model, call }: Run,
  rows: Uint32Array,
  { folds, groups, time }: EvaluateOptions,
): Promise<Folds> {
  const { examples } = model;
  if (groups !== undefined) throw tableError('timeWithGroups');
  if (folds !== undefined) checkFolds(folds, examples.size);
  const own = time === examples.schema?.time ? examples.fields.time : undefined;
  const blocks = timeFolds(rows, own ?? (await timesOf(model, time!, rows, call.signal)), folds);
  if (blocks.folds === 0) throw validationError('oneTime');
  return blocks;
}

/**
 * Gives the folds that a combination of options is scored on, or nothing where the caller leaves that to the model. Combinations that
 * share their folds get the same object.
 */
export async function askedFolds(
  run: Run,
  given: EvaluateOptions,
): Promise<(options: Pick<Requested, 'k' | 'scale'>) => Folds | undefined> {
  const { model, options, call } = run;
  const [{ examples }, { folds, groups, time }] = [model, given];
  if ((folds ?? groups ?? time) === undefined) {
    if ((await splitOf(examples, options.task, call.signal)).oneGroup) {
      throw validationError('oneGroup');
    }
    return () => undefined;
  }
  const rows = await examples.cells.rows(call.signal);
  let own: Folds;
  if (time !== undefined) own = await foldsInTime(run, rows, given);
  else if (groups !== undefined || examples.fields.group) {
    const members = await membersOf(run, rows, groups);
    own = await groupFolds(run, members, folds);
    const fewer =
      folds === undefined &&
      members.length > GROUP_FOLDS &&
      (await groupFolds(run, members, GROUP_FOLDS));
    if (fewer) return (tried) => (needsSelection(tried) ? fewer : own);
  } else {
    checkFolds(folds!, examples.size);
    own = { foldOf: new Uint32Array(examples.cells.count), folds: folds! };
    (await byClass(examples, rows, options.task, call.signal)).forEach(
      (row, i) => (own.foldOf[row] = i % folds!),
    );
  }
  return () => own;
}

/** The most examples that any fold keeps from training. Under the model's own split that is 1, as a part with few voters takes a smaller k. */
export async function mostHeldOut(
  { model, call }: Run,
  folds?: Folds,
  keep?: (row: number) => boolean,
): Promise<number> {
  if (!folds) return 1;
  const rows = await model.examples.cells.rows(call.signal, keep);
  if (folds.ordered) return rows.filter((row) => !trains(folds, row, folds.folds - 1)).length;
  const sizes = new Uint32Array(folds.folds);
  for (const row of rows) sizes[folds.foldOf[row]]++;
  return sizes.reduce((a, b) => Math.max(a, b));
}
