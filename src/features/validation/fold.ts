/** Scores combinations of options on held-out rows: those of the model's own split, or those of one fold that the caller asked for. */
import { subProgress, type CallOptions } from '../../base/call.js';
import { addTo } from '../../base/grouping.js';
import { positions } from '../../base/sorting.js';
import { hasDoubt, probabilitiesOf } from '../../model/answers.js';
import { encodeQueries } from '../../model/examples/encoding.js';
import { Examples, type Lineage } from '../../model/examples/examples.js';
import type { Records } from '../../model/examples/records.js';
import { trainingSetOf } from '../../model/examples/training-set.js';
import { inForce, isLearned, needsSelection } from '../../model/in-force.js';
import type { Label } from '../../model/label.js';
import type { Model } from '../../model/model.js';
import type { Requested } from '../../model/options.js';
import type { Run } from '../../model/run.js';
import { TASKS, type Task } from '../../model/vote/tasks.js';
import type { Probability, Verdict } from '../../model/vote/voters.js';
import { assessorOf } from '../doubt/assessor.js';
import { calibrate } from '../doubt/calibrate.js';
import { needsCalibration } from '../doubt/plugin.js';
import { forEachHeldOut, searchHeldOut, type HeldOut } from '../selection/held-out.js';
import { fit } from '../selection/select-parameters.js';
import { splitOf, testedRows, type Split } from '../selection/split.js';

/** A held-out verdict as it would be without `unknown`, with the probabilities that are above 0. */
export type Observation = Verdict & { shares: Probability[] };

/** A combination of options. */
export interface Entry {
  requested: Requested;
  /** Ascending values to try in the place of its k. One that has those gets no observations. */
  ks?: number[];
}

/** These change no label, so a score needs no calibration for them. */
export function withoutRanges(requested: Requested): Requested {
  return { ...requested, coverage: undefined, unknown: undefined };
}

/** Hears a row's prediction under the i-th of an entry's `ks`. */
export type Listener = (
  row: number,
  predicted: Label | null,
  i: number,
  seen?: Observation,
) => void;

/** A fold and what to score on it, as plain data that can be sent to a worker. */
export interface FoldRecords {
  training: Records;
  /** Without these, the training records are held out by their own split. */
  tested?: Records;
  lineage: Lineage;
  task: Task;
  entries: Entry[];
}

export type FoldRun = Pick<Run, 'searcher' | 'onPlan' | 'call'>;

/** An entry with the model that it is scored on. */
export type Entrant = Entry & Pick<Run, 'model' | 'options'> & { hear: Listener };

/** The entrants must share a space. `split` is the one that the part is from, if it is of the examples. */
export async function scorePart(part: HeldOut, entrants: Entrant[], split?: Split): Promise<void> {
  const { run, available } = part;
  const training = await trainingSetOf(run.model.examples, run.call.signal);
  const ballots = await Promise.all(
    entrants.map(async ({ hear, ks, options, model }) => {
      const assessor =
        !ks && hasDoubt(options)
          ? await assessorOf([training, options, model.calibration!, available], run.call.signal)
          : undefined;
      const voters = TASKS[options.task].voters(training, assessor?.options ?? options);
      const tried = (ks ?? [options.k]).map((k) => Math.min(k, available));
      return { hear, ks, tried, voters, assessor, heedsCopies: options.weights === 'auto' };
    }),
  );
  const { numeric, classesOf } = TASKS[run.options.task];
  const classes = classesOf(training.examples);
  const width = Math.max(...ballots.map(({ tried, assessor }) => assessor?.width ?? tried.at(-1)!));
  const weights = ballots.some(({ heedsCopies }) => heedsCopies) ? 'auto' : 'uniform';
  const searched = { ...part, run: { ...run, options: { ...run.options, weights } } } as const;
  await searchHeldOut(searched, width, (row, batch, at, leftOut, copies) => {
    for (const { hear, ks, tried, voters, assessor, heedsCopies } of ballots) {
      voters.open(batch, at, leftOut, heedsCopies ? copies : undefined);
      if (ks) {
        tried.forEach((k, i) => hear(row, voters.predict(k), i));
        continue;
      }
      voters.predict(tried[0]);
      if (assessor) assessor.tested = split?.foldOf[row];
      const seen = (assessor?.observe(voters, [batch, at, leftOut]) ??
        voters.verdict()) as Observation;
      seen.shares = [];
      const probabilities = numeric ? [] : probabilitiesOf(voters, classes.length, assessor);
      probabilities.forEach((probability, position) => {
        if (probability > 0) seen.shares.push({ label: classes[position], probability });
      });
      hear(row, seen.label, 0, seen);
    }
  });
}

/** Predicts `rows`, by default all that the model's split does, under the k and the scaling of the entrants. Those must share a space. */
export async function scoreOwnSplit(
  run: FoldRun,
  entrants: Entrant[],
  rows?: Uint32Array,
): Promise<void> {
  const [first] = entrants;
  const split = await splitOf(first.model.examples, first.options.task, run.call.signal);
  await forEachHeldOut({ ...run, ...first }, rows ?? testedRows(split, Infinity), (part) =>
    scorePart(part, entrants, split),
  );
}

/** For a model of a fold, which has no selection yet. It is the same object if the options leave nothing open. */
export async function selectModel(
  model: Model,
  requested: Requested,
  call: CallOptions,
): Promise<Model> {
  const open = model.examples.size > 0 && needsSelection(requested);
  return open ? { ...model, ...(await fit({ model, requested, call })) } : model;
}

/** With tested records, the training ones alone fill gaps, scale, choose, learn and calibrate. */
export async function scoreFold(
  run: FoldRun,
  { training, tested, lineage, task, entries }: FoldRecords,
  listeners: Listener[],
): Promise<void> {
  const { call, searcher } = run;
  if (tested?.cells.count === 0) return;
  const examples = await Examples.of(training, lineage, call.signal);
  const bySpace = new Map<string, Entrant[]>();
  let share = 0;
  for (const [entry, { requested, ks }] of entries.entries()) {
    const step = subProgress(
      subProgress(call, 0, 0.8),
      entry / entries.length,
      (entry + 1) / entries.length,
    );
    let model: Model = { examples, task };
    if (tested) model = await selectModel(model, requested, step);
    if (model.selection) share = 0.8;
    if (!ks && needsCalibration(requested, model)) {
      const own = { model, requested, options: inForce(requested, model), searcher };
      model = { ...model, calibration: await calibrate({ ...own, call: { signal: call.signal } }) };
    }
    const options = inForce(requested, model);
    const { metric, scale, classWeights } = options;
    const key = JSON.stringify([metric, scale, isLearned(scale) && classWeights]);
    addTo(bySpace, key, { hear: listeners[entry], ks, model, requested, options });
  }
  const queries = tested && (await encodeQueries(examples, tested, call.signal));
  for (const [i, entrants] of [...bySpace.values()].entries()) {
    const step = subProgress(subProgress(call, share, 1), i / bySpace.size, (i + 1) / bySpace.size);
    const own = { ...run, ...entrants[0], call: step };
    if (!queries) await scoreOwnSplit(own, entrants);
    else {
      const [rows, available] = [positions(queries.count), examples.size];
      await scorePart({ run: own, rows, queries, included: false, available }, entrants);
    }
  }
}
