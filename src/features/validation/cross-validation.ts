/** Scores combinations of options on copies of the examples, fold by fold, and on every core if that is worth it. */
import { subProgress } from '../../base/call.js';
import { groupBy } from '../../base/grouping.js';
import { pick } from '../../model/examples/records.js';
import { needsSelection } from '../../model/in-force.js';
import type { Run } from '../../model/run.js';
import { Searcher } from '../../search/searcher.js';
import { trains, type Folds } from '../selection/split.js';
import { scoreFold, type Entry, type FoldRecords, type Listener } from './fold.js';

/** A combination of options. One search serves all that differ only in how they vote. */
export interface Candidate extends Entry {
  /** Without them, the model's own split serves. */
  folds?: Folds;
  /** Its rows are those of the model. */
  hear: Listener;
}

/** Some candidates on one fold. It copies out all that it needs, so that any thread can take it. */
export type Job = () => Promise<{ records: FoldRecords; listeners: Listener[] }>;

/** Jobs go to workers only if their copies of the examples are no larger than this. Beyond it, each search uses every core. */
const MAX_SHARED = { rows: 1 << 17, numbers: 1 << 22 };

/** With fewer numbers in all jobs' examples, they are done before a worker could start. */
const MIN_SHARED_NUMBERS = 1 << 14;

function jobOf(
  { model: { examples }, options: { task }, call: { signal } }: Run,
  candidates: Candidate[],
  fold: number,
  keep?: (row: number) => boolean,
): Job {
  const [{ folds }] = candidates;
  const rowsWhere = (test: (row: number) => boolean): Promise<Uint32Array> =>
    examples.cells.rows(signal, (row) => test(row) && (keep?.(row) ?? true));
  return async () => {
    const rows = await rowsWhere((row) => !folds || folds.foldOf[row] === fold);
    const own = await pick(examples, rows, signal);
    const records = {
      training: folds
        ? await pick(examples, await rowsWhere((row) => trains(folds, row, fold)), signal)
        : own,
      tested: folds && own,
      // A part may lack a class that the options name, as after a removal.
      lineage: { ...examples.lineage, relabelled: true },
      task,
      // The examples have their vectors, and a worker could not be sent a function.
      entries: candidates.map(({ requested, ks }) => ({
        requested: { ...requested, embedder: undefined },
        ks,
      })),
    };
    const listeners = candidates.map(
      ({ hear }): Listener =>
        (row, predicted, i, seen) =>
          hear(rows[row], predicted, i, seen),
    );
    return { records, listeners };
  };
}

/** The candidates of a fold share its examples and what is learned from them. Under the model's own split, only those of one space share any work. */
function teamsOf(candidates: Candidate[]): Candidate[][] {
  const splits = [...new Set(candidates.map(({ folds }) => folds))];
  const teams = groupBy(candidates, ({ folds, requested }) => {
    const space = needsSelection(requested) ? [] : requested.metric;
    return [splits.indexOf(folds), folds ? [] : [space, requested.scale]].join();
  });
  // The longest jobs go first, so that no thread is left with one at the end.
  const selects = (team: Candidate[]): number => Number(needsSelection(team[0].requested));
  return [...teams.values()].sort((a, b) => selects(b) - selects(a));
}

/** `keep` leaves some rows out of both sides. */
export async function crossValidate(
  run: Run,
  candidates: Candidate[],
  keep?: (row: number) => boolean,
): Promise<void> {
  const { size, dimensions } = run.model.examples;
  const { backend, gpu } = run.options;
  const own = { ...run, searcher: new Searcher() };
  const jobs = teamsOf(candidates).flatMap((team) =>
    Array.from({ length: team[0].folds?.folds ?? 1 }, (_, fold) => jobOf(run, team, fold, keep)),
  );
  const numbers = size * dimensions;
  const shares =
    jobs.length > 1 &&
    size <= MAX_SHARED.rows &&
    numbers <= MAX_SHARED.numbers &&
    numbers * jobs.length >= MIN_SHARED_NUMBERS &&
    backend !== 'webgpu' &&
    !gpu;
  try {
    const sharing = shares && (await import('./fold-workers.js').catch(() => undefined));
    if (sharing) return await sharing.shareJobs(own, jobs);
    for (const [i, job] of jobs.entries()) {
      const { records, listeners } = await job();
      const call = subProgress(run.call, i / jobs.length, (i + 1) / jobs.length);
      await scoreFold({ ...own, call }, records, listeners);
    }
  } finally {
    own.searcher.release();
  }
}
