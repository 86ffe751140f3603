import { CALL_RULES, subProgress } from '../../base/call.js';
import { checkKeys } from '../../base/check-options.js';
import { rowAt } from '../../base/matrix.js';
import { forEachInBlocks } from '../../base/scheduling.js';
import { contentOrder } from '../../model/examples/content-order.js';
import type { Examples } from '../../model/examples/examples.js';
import { needsSelection } from '../../model/in-force.js';
import type { Label } from '../../model/label.js';
import type { InForce } from '../../model/options.js';
import { checkExamples, type Run } from '../../model/run.js';
import { tallyFor, type Tally } from '../../model/vote/tallies.js';
import { TASKS } from '../../model/vote/tasks.js';
import type { Observation, Verdict } from '../../model/vote/voters.js';
import { classDetails } from './class-details.js';
import { crossValidate, optionsToScore, type Candidate } from './cross-validation.js';
import { splitter, type EvaluateOptions, type Split } from './folds.js';
import { regressionDetails } from './regression-details.js';

/** Per row, 1 if an example with a lower id has the same cells and the same label. */
export async function markCopies(
  examples: Examples,
  signal?: AbortSignal,
): Promise<{ copies: Uint8Array; count: number }> {
  const { cells, fields } = examples;
  const { rows, hashes } = await contentOrder(examples, signal);
  const equal = (a: number, b: number): boolean =>
    fields.label[a] === fields.label[b] &&
    rowAt(cells, a).every((cell, j) => Object.is(cell, cells.data[b * cells.dimensions + j]));
  const copies = new Uint8Array(cells.count);
  let count = 0;
  await forEachInBlocks(rows.length, cells.dimensions, { signal }, (i) => {
    if (hashes[i] === hashes[i - 1] && equal(rows[i], rows[i - 1])) count += copies[rows[i]] = 1;
  });
  return { copies, count };
}

/** What an evaluation says of its own score. */
export interface Reliability {
  /** The number of folds, or `null` where each example was left out in turn. */
  folds: number | null;
  /** The standard deviation of the folds' scores, or `null` with no folds. */
  spread: number | null;
  /** How many examples repeat an earlier one, and by how much the score is higher than without them. */
  duplicates: { count: number; gain: number | null };
  /** Examples with no voter within `maxDistance`, or that were called `unknown`. */
  unanswered: number;
  /** Under that option: the share of the intervals or sets that held the truth. */
  coverage?: number;
  /** Set if the folds went by time: to the column's name, if it was one. */
  time?: string | true;
}

function deviation(values: number[]): number {
  const mean = values.reduce((sum, value) => sum + value) / values.length;
  return Math.sqrt(
    values.reduce((sum, value) => sum + (value - mean) * (value - mean), 0) / values.length,
  );
}

function covers({ set, interval }: Verdict, actual: Label): boolean {
  return (
    set?.includes(actual) ??
    (!!interval && interval[0] <= (actual as number) && (actual as number) <= interval[1])
  );
}

async function mostHeldOut(
  { model, call }: Run,
  { foldOf, folds }: Split,
  keep: (row: number) => boolean,
): Promise<number> {
  if (!foldOf) return 1;
  const sizes = new Uint32Array(folds);
  for (const row of await model.examples.cells.rows(call.signal, keep)) sizes[foldOf[row]]++;
  return sizes.reduce((a, b) => Math.max(a, b));
}

/** Gives the task's scores and details, with their reliability. */
export async function evaluate(run: Run, given: EvaluateOptions): Promise<Reliability> {
  checkKeys(given, ['folds', 'groups', 'time', ...Object.keys(CALL_RULES)]);
  const { model, options, call } = run;
  const { examples } = model;
  const task = TASKS[options.task];
  checkExamples(model, { ...options, k: 0 });
  const details = await (task.numeric ? regressionDetails : classDetails)(examples, call.signal);
  const requested = optionsToScore(run);
  const k = requested.k === 'auto' ? 1 : requested.k;
  const split = await (await splitter(run, given))(requested);
  checkExamples(model, { ...options, k }, split.heldOut);
  const { copies, count } = await markCopies(examples, call.signal);
  const share = count === 0 ? 1 : needsSelection(requested) ? 0.9 : 0.5;
  const mainScore = (tally: Tally<object>): number =>
    (tally.scores() as Record<string, number>)[task.rankings[0]];

  const all = tallyFor(options.task);
  const byFold: Tally<object>[] = [];
  let [unanswered, covered, heard] = [0, 0, 0];
  const candidate: Candidate = {
    requested,
    split,
    selections: [],
    hear(row, predicted, _, fold, seen) {
      all.add(examples.labelAt(row), predicted);
      if (split.foldOf) {
        (byFold[fold] ??= tallyFor(options.task)).add(examples.labelAt(row), predicted);
      }
      if (predicted === null) unanswered++;
      details.add(row, seen!);
      covered += Number(covers(seen!, examples.labelAt(row)));
      heard++;
    },
  };
  await crossValidate({ ...run, call: subProgress(call, 0, share) }, [candidate]);

  // The same again without the copies, if that leaves every fold enough to train on.
  let gain: number | null = count === 0 ? 0 : null;
  const keep = (row: number): boolean => !copies[row];
  if (
    count > 0 &&
    !split.ordered &&
    examples.size - count - (await mostHeldOut(run, split, keep)) >= k
  ) {
    const distinct = tallyFor(options.task);
    const hear: Candidate['hear'] = (row, predicted) =>
      distinct.add(examples.labelAt(row), predicted);
    await crossValidate(
      { ...run, onPlan: undefined, call: subProgress(call, share, 1) },
      [{ ...candidate, requested: { ...requested, coverage: undefined }, hear }],
      { keep },
    );
    gain = mainScore(all) - mainScore(distinct);
  }
  return {
    ...all.scores(),
    folds: split.foldOf ? split.folds : null,
    spread: split.foldOf ? deviation(byFold.map(mainScore)) : null,
    duplicates: { count, gain },
    unanswered,
    ...(requested.coverage !== undefined && { coverage: covered / heard }),
    ...(split.ordered && { time: typeof given.time === 'string' ? given.time : true }),
    ...(await details.result(options)),
  };
}

/** Collects what an evaluation says beyond its scores. */
export interface Details<Result> {
  add(row: number, seen: Observation): void;
  result(options: InForce): Result | Promise<Result>;
}
