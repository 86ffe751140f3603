/** The one way that options are scored: every example is predicted from others, which alone impute, scale, choose and learn. */
import { subProgress } from '../../base/call.js';
import { pick } from '../../model/examples/records.js';
import { isLearned, needsSelection, type ModelSelection } from '../../model/in-force.js';
import type { Label } from '../../model/label.js';
import type { Requested } from '../../model/options.js';
import type { Run } from '../../model/run.js';
import type { Observation } from '../../model/vote/voters.js';
import { Searcher } from '../../search/searcher.js';
import {
  foldOfRecords,
  leaveOneOut,
  scoreFold,
  type Entry,
  type FoldRecords,
  type Listener,
} from './fold.js';
import type { Split } from './folds.js';

/** A combination of options. One search serves all that differ only in how they vote. */
export interface Candidate extends Omit<Entry, 'selection'> {
  split: Split;
  /** Hears the prediction of each row of the model, fold by fold, for the i-th of `ks`. With `ks` it gets no observation. */
  hear(row: number, predicted: Label | null, i: number, fold: number, seen?: Observation): void;
  /** By fold, what it selected. A later validation of the same folds that is given them selects nothing. */
  selections?: (ModelSelection | undefined)[];
}

/** Some candidates on one fold. Jobs share nothing, so that any thread can take one. */
export interface Job {
  /** Copies out all that it needs. */
  open(): Promise<{ records: FoldRecords; listener: Listener }>;
  /** Runs it on this thread, straight to the candidates' ears. */
  stream(run: Run): Promise<void>;
}

/** Jobs go to workers only if their copies of the examples are no larger than this. Beyond it, each search uses every core. */
const MAX_SHARED = { rows: 1 << 17, numbers: 1 << 22 };

/** With fewer numbers in all jobs' examples, they are done before a worker could start. */
const MIN_SHARED_NUMBERS = 1 << 14;

function jobOf(
  { model: { examples }, options: { task }, call: { signal } }: Run,
  candidates: Candidate[],
  fold: number,
  own: Searcher,
  keep?: (row: number) => boolean,
): Job {
  const { foldOf, ordered } = candidates[0].split;
  const isOn = (tested: boolean, own: number): boolean =>
    ordered ? (tested ? own === fold + 1 : own <= fold) : (own === fold) === tested;
  const entries = candidates.map(({ requested, ks, selections }) => ({
    // The examples have their vectors, and a worker could not be sent a function.
    requested: { ...requested, embedder: undefined },
    ks,
    selection: selections?.[fold],
  }));
  const side = (tested: boolean): Promise<Uint32Array> =>
    examples.cells.rows(
      signal,
      (row) => (!foldOf || isOn(tested, foldOf[row])) && (keep?.(row) ?? true),
    );
  const listenerFor = (rows: Uint32Array): Listener => ({
    hear: (entry, query, i, predicted, seen) =>
      candidates[entry].hear(rows[query], predicted, i, fold, seen),
    selected(entry, selection) {
      const { selections } = candidates[entry];
      if (selections) selections[fold] = selection;
    },
  });
  const open: Job['open'] = async () => {
    const rows = await side(true);
    const records = {
      training: await pick(examples, await side(false), signal),
      tested: foldOf && (await pick(examples, rows, signal)),
      // A part may lack a class that the options name, as after a removal.
      lineage: { ...examples.lineage, relabelled: true },
      task,
      entries,
    };
    return { records, listener: listenerFor(rows) };
  };
  return {
    open,
    async stream(run) {
      if (foldOf || keep) {
        const { records, listener } = await open();
        return scoreFold(
          { ...run, searcher: own },
          await foldOfRecords(records, signal),
          task,
          entries,
          listener,
        );
      }
      // The model itself serves, and its own searcher keeps its index.
      const fold = await leaveOneOut(examples, signal);
      return scoreFold(run, fold, task, entries, listenerFor(fold.own!));
    },
  };
}

/** The candidates of a fold share its examples and what is learned from them. With no folds, only those of one space share any work. */
function teamsOf(candidates: Candidate[]): Candidate[][] {
  const splits = [...new Set(candidates.map(({ split }) => split))];
  const teams = new Map<string, Candidate[]>();
  for (const candidate of candidates) {
    const { split, requested } = candidate;
    const key = [
      splits.indexOf(split),
      split.foldOf ? [] : [requested.metric, requested.scale],
    ].join();
    teams.set(key, [...(teams.get(key) ?? []), candidate]);
  }
  // The longest jobs go first, so that no thread is left with one at the end.
  const selects = (team: Candidate[]): number => Number(needsSelection(team[0].requested));
  return [...teams.values()].sort((a, b) => selects(b) - selects(a));
}

/** It goes by the candidates' options alone, and not by what the model has selected. `keep` leaves some rows out of both sides.
 * One that nobody waits for runs in the `background`, and starts no workers for its folds. */
export async function crossValidate(
  run: Run,
  candidates: Candidate[],
  { keep, background }: { keep?: (row: number) => boolean; background?: boolean } = {},
): Promise<void> {
  const { size, dimensions } = run.model.examples;
  const { backend, gpu } = run.options;
  const own = new Searcher();
  const jobs = teamsOf(candidates).flatMap((team) => {
    const { foldOf, folds } = team[0].split;
    return Array.from({ length: foldOf ? folds : 1 }, (_, fold) =>
      jobOf(run, team, fold, own, keep),
    );
  });
  const numbers = size * dimensions;
  const shares =
    !background &&
    jobs.length > 1 &&
    size <= MAX_SHARED.rows &&
    numbers <= MAX_SHARED.numbers &&
    numbers * jobs.length >= MIN_SHARED_NUMBERS &&
    backend !== 'webgpu' &&
    !gpu;
  try {
    const sharing = shares && (await import('./fold-workers.js').catch(() => undefined));
    if (sharing) return await sharing.shareJobs({ ...run, searcher: own }, jobs);
    for (const [i, job] of jobs.entries()) {
      await job.stream({
        ...run,
        call: subProgress(run.call, i / jobs.length, (i + 1) / jobs.length),
      });
    }
  } finally {
    own.release();
  }
}

/** The options that stand for the model in force. Where its selection was cancelled, those are the fallback values. */
export function optionsToScore({ model: { selection }, requested, options }: Run): Requested {
  if (!selection?.cancelled || !needsSelection(requested)) return requested;
  return {
    ...requested,
    k: options.k,
    scale: isLearned(options.scale) ? 'standard' : options.scale,
  };
}
