/** Scores combinations of options on one fold. */
import { subProgress } from '../../base/call.js';
import type { Assessor } from '../../model/answers.js';
import { encodeQueries, type FeatureRows } from '../../model/examples/encoding.js';
import { Examples, type Lineage } from '../../model/examples/examples.js';
import type { Records } from '../../model/examples/records.js';
import { trainingSetOf, type TrainingSet } from '../../model/examples/training-set.js';
import { inForce, needsCalibration, type ModelSelection } from '../../model/in-force.js';
import type { Label } from '../../model/label.js';
import type { Model } from '../../model/model.js';
import type { InForce, Requested } from '../../model/options.js';
import { search, type Run } from '../../model/run.js';
import { leftOutOf, projectQueries, searchSpaceOf } from '../../model/scaling/search-space.js';
import { TASKS, type Task } from '../../model/vote/tasks.js';
import type { Observation } from '../../model/vote/voters.js';
import { calibrate } from '../doubt/calibrate.js';
import { loadAssessor } from '../doubt/plugin.js';
import { selectModel } from '../selection/select-parameters.js';

/** A combination of options. */
export interface Entry {
  requested: Requested;
  /** Ascending values to try in the place of its k. */
  ks?: number[];
  /** What it selected on this fold before. */
  selection?: ModelSelection;
}

export interface Listener {
  selected(entry: number, selection?: ModelSelection): void;
  /** For the i-th of the entry's `ks`. One that has those gets no observation. */
  hear(entry: number, query: number, i: number, predicted: Label | null, seen?: Observation): void;
}

/** A fold and what to score on it, as plain data that can be sent to a worker. */
export interface FoldRecords {
  training: Records;
  /** Without these, each of the training records is left out in turn. */
  tested?: Records;
  lineage: Lineage;
  task: Task;
  entries: Entry[];
}

interface Fold {
  training: Examples;
  queries: FeatureRows;
  /** In leave-one-out: per query, its row in `training`. */
  own?: Uint32Array;
}

export type FoldRun = Pick<Run, 'searcher' | 'onPlan' | 'call'>;

/** An entry with its selection for one fold. */
interface Entrant {
  entry: number;
  ks?: number[];
  model: Model;
  options: InForce;
  assessor?(training: TrainingSet, available: number): Assessor;
}

export async function leaveOneOut(training: Examples, signal?: AbortSignal): Promise<Fold> {
  const queries = await encodeQueries(training, await training.all(signal), signal);
  return { training, queries, own: await training.cells.rows(signal) };
}

export async function foldOfRecords(
  { training: records, tested, lineage }: FoldRecords,
  signal?: AbortSignal,
): Promise<Fold> {
  const training = await Examples.of(records, lineage, signal);
  return tested
    ? { training, queries: await encodeQueries(training, tested, signal) }
    : leaveOneOut(training, signal);
}

/** The entrants must share a space. */
async function searchFold(
  run: FoldRun,
  fold: Fold,
  entrants: Entrant[],
  listener: Listener,
): Promise<void> {
  const [{ model, options }] = entrants;
  const training = await trainingSetOf(fold.training, run.call.signal);
  const where = await searchSpaceOf(model, options, run.call.signal);
  const leftOutAt =
    fold.own &&
    leftOutOf(where, await projectQueries(where, fold.queries, run.call.signal), fold.own);
  const available = fold.training.size - Number(!!fold.own);
  const ballots = entrants.map(({ entry, ks, options: own, assessor }) => ({
    entry,
    observed: !ks,
    ks: ks ?? [own.k],
    voters: TASKS[own.task].voters(training, own),
    assessor: assessor?.(training, available),
  }));
  // Leave-one-out asks for one neighbour more, as the row itself has no vote. Its duplicates still do.
  const k =
    Math.max(...ballots.map(({ ks, assessor }) => assessor?.width ?? ks.at(-1)!)) +
    Number(!!fold.own);
  await search(
    { ...run, model, requested: options, options: { ...options, k } },
    {
      queries: fold.queries,
      countTies: options.ties === 'include',
      receive(query, batch, at) {
        const leftOut = leftOutAt?.(query);
        for (const { entry, observed, ks, voters, assessor } of ballots) {
          voters.open(batch, at, leftOut);
          for (let i = 0; i < ks.length; i++) {
            const predicted = voters.predict(ks[i]);
            const verdict =
              observed &&
              (assessor?.assess(voters.verdict(), batch, at, leftOut) ?? voters.verdict());
            if (verdict) {
              listener.hear(entry, query, i, verdict.label, {
                ...verdict,
                shares: voters.shares(),
              });
            } else listener.hear(entry, query, i, predicted);
          }
        }
      },
      receiveCost: 16 * ballots.reduce((sum, { ks }) => sum + ks.length, 0),
    },
  );
}

/** `task` is the one in force. */
export async function scoreFold(
  run: FoldRun,
  fold: Fold,
  task: Task,
  entries: Entry[],
  listener: Listener,
): Promise<void> {
  const { call } = run;
  if (fold.queries.count === 0) return;
  const bySpace = new Map<string, Entrant[]>();
  let share = 0;
  for (const [entry, { requested, ks, selection }] of entries.entries()) {
    let model: Model = { examples: fold.training, task, selection };
    const part = subProgress(
      call,
      (0.8 * entry) / entries.length,
      (0.8 * (entry + 1)) / entries.length,
    );
    if (!model.selection) model = await selectModel(model, requested, part);
    listener.selected(entry, model.selection);
    if (model.selection) share = 0.8;
    const options = inForce(requested, model);
    const own = {
      model,
      options,
      requested,
      searcher: run.searcher,
      call: { signal: call.signal },
    };
    const calibration = needsCalibration(options) ? await calibrate(own) : undefined;
    const doubt = calibration && (await loadAssessor(call.signal));
    const assessor: Entrant['assessor'] =
      doubt &&
      ((training, available) =>
        new doubt.ConformalAssessor(training, options, calibration, available));
    const key = JSON.stringify([
      options.metric,
      options.scale,
      (model.selection?.learned ?? model.selection?.embedding) && options.classWeights,
    ]);
    bySpace.set(key, [...(bySpace.get(key) ?? []), { entry, ks, model, options, assessor }]);
  }
  for (const [i, entrants] of [...bySpace.values()].entries()) {
    const part = subProgress(subProgress(call, share, 1), i / bySpace.size, (i + 1) / bySpace.size);
    await searchFold({ ...run, call: part }, fold, entrants, listener);
  }
}
