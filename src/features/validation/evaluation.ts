import { CALL_RULES, subProgress } from '../../base/call.js';
import { checkKeys } from '../../base/check-options.js';
import { momentsOf } from '../../base/moments.js';
import { forEachInBlocks } from '../../base/scheduling.js';
import { copyIndexOf } from '../../model/examples/copies.js';
import type { Examples } from '../../model/examples/examples.js';
import { needsSelection } from '../../model/in-force.js';
import type { Requested } from '../../model/options.js';
import { checkExamples, type Run } from '../../model/run.js';
import { TASKS } from '../../model/vote/tasks.js';
import { correctionsOf } from '../selection/corrections.js';
import { learningOptions, learnsInFolds } from '../selection/held-out.js';
import { splitOf, type Folds, type Split } from '../selection/split.js';
import { classDetails } from './class-details.js';
import { crossValidate } from './cross-validation.js';
import { scoreOwnSplit, withoutRanges, type Listener } from './fold.js';
import { askedFolds, mostHeldOut, type EvaluateOptions } from './folds.js';
import { regressionDetails } from './regression-details.js';
import { Scoring } from './scoring.js';

/** What an evaluation says of its own score. */
export interface Reliability {
  /** How far the score on many new rows may be from this one, either way, 19 times in 20. */
  margin: number;
  /** The number of folds, or `null` where each example or group was left out in turn. */
  folds: number | null;
  /** The standard deviation of the folds' scores, or `null` with no folds. */
  spread: number | null;
  /** How many examples repeat an earlier one, and by how much the score is higher than without them. */
  duplicates: { count: number; gain: number | null };
  /** Examples with no voter within `maxDistance`, or that `unknown` would refuse. */
  unanswered: number;
  /** Set to the number of added examples that are not scored, as they are far harder than new rows. */
  corrections?: number;
  /** Under that option: the share of the intervals or sets that held the truth. */
  coverage?: number;
  /** Set if the folds went by time: to the column's name, if it was one. */
  time?: string | true;
}

/** By row, for an example that repeats one with a lower id and the same label, the row of that. */
async function originalsOf(examples: Examples, signal?: AbortSignal): Promise<Map<number, number>> {
  const [index, rows] = [await copyIndexOf(examples, signal), await examples.cells.rows(signal)];
  const [originals, firsts] = [new Map<number, number>(), new Map<string, number>()];
  await forEachInBlocks(rows.length, 32, { signal }, (i) => {
    if (!index.repeats(rows[i])) return;
    const name = `${index.keys[rows[i]]} ${examples.fields.label[rows[i]]}`;
    if (firsts.has(name)) originals.set(rows[i], firsts.get(name)!);
    else firsts.set(name, rows[i]);
  });
  return originals;
}

/** The options that a fold is to go by. Where the model's choice was cancelled, those are the fallback values. */
function optionsOfFolds(run: Run): Requested {
  const { k, scale } = learningOptions(run);
  const fallsBack = run.model.selection?.cancelled && needsSelection(run.requested);
  return fallsBack ? { ...run.requested, k, scale } : run.requested;
}

/** The share of the repeated rows that may be another's with a different label. */
const MIXED = 0.05;

/** By how much the score is higher than without the copies. Nothing is learned from them either. */
async function gainOf(
  run: Run,
  scoring: Scoring,
  originals: Map<number, number>,
  folds: Folds,
  asked?: Folds,
  corrections?: Set<number>,
): Promise<number | null> {
  const { model, options } = run;
  const { unitOf, ordered } = folds;
  if ([...originals].every(([row, original]) => unitOf && unitOf[row] === unitOf[original])) {
    return 0;
  }
  // Without its copies, a row that occurs with several labels would have each just once, which is another task.
  const firsts = new Set(originals.values());
  const { keys } = await copyIndexOf(model.examples, run.call.signal);
  if (new Set([...firsts].map((row) => keys[row])).size < (1 - MIXED) * firsts.size) return null;
  const { k, scale } = asked ? optionsOfFolds(run) : options;
  const keep = (row: number): boolean => !originals.has(row);
  const left = model.examples.size - originals.size - (await mostHeldOut(run, asked, keep));
  if (ordered || left < (k === 'auto' ? 1 : k)) return null;
  const distinct = new Scoring(model.examples, options, folds);
  const calibrate = options.calibrate && !!options.threshold;
  const requested = withoutRanges({ ...run.requested, k, scale, calibrate });
  const hear: Listener = (row, _, __, seen) => corrections?.has(row) || distinct.add(row, seen!);
  await crossValidate({ ...run, onPlan: undefined }, [{ requested, folds: asked, hear }], keep);
  return scoring.score() - distinct.score();
}

/** Gives the task's scores and details, with their reliability. With no folds asked for, they are those of the model in force. */
export async function evaluate(run: Run, given: EvaluateOptions): Promise<Reliability> {
  checkKeys(given, ['folds', 'groups', 'time', ...Object.keys(CALL_RULES)]);
  const { model, options, call } = run;
  const { examples } = model;
  checkExamples(model, { ...options, k: 0 });
  const { numeric } = TASKS[options.task];
  const details = numeric ? undefined : await classDetails(examples, call.signal);
  const requested = optionsOfFolds(run);
  const asked = (await askedFolds(run, given))(requested);
  const k = requested.k === 'auto' ? 1 : requested.k;
  checkExamples(model, { ...options, k }, await mostHeldOut(run, asked));
  const folds = asked ?? (await splitOf(examples, options.task, call.signal));
  const originals = await originalsOf(examples, call.signal);
  const share = originals.size === 0 ? 1 : 0.6;

  const scoring = new Scoring(examples, options, folds);
  const corrections = asked ? undefined : await correctionsOf(run);
  const hear: Listener = (row, _, __, seen) => {
    if (!corrections?.has(row)) scoring.add(row, seen!);
    details?.add(row, seen!, !corrections?.has(row));
  };
  const first = { ...run, call: subProgress(call, 0, share) };
  await (asked
    ? crossValidate(first, [{ requested, folds, hear }])
    : scoreOwnSplit(first, [{ model, options, requested, hear }]));
  const rest = { ...run, call: subProgress(call, share, 1) };
  const gain = await gainOf(rest, scoring, originals, folds, asked, corrections);
  const inFolds =
    !!asked || !!folds.ordered || learnsInFolds(examples, options.scale, folds as Split);
  const time = asked ? given.time : examples.schema?.time;
  return {
    ...scoring.scores(),
    margin: scoring.margin(),
    folds: inFolds ? folds.folds : null,
    spread: inFolds ? momentsOf(Float64Array.from(scoring.byFold())).deviation : null,
    duplicates: { count: originals.size, gain },
    unanswered: scoring.unanswered,
    ...(corrections?.size && { corrections: corrections.size }),
    ...(options.coverage && { coverage: scoring.coverage }),
    ...(folds.ordered && { time: typeof time === 'string' ? time : true }),
    ...(details?.result(options, scoring) ??
      (await regressionDetails(examples, scoring, call.signal))),
  };
}
