/** Cross-validation: every example is predicted from the others. */
import { knnError } from '../errors/error.js';
import { Examples } from '../model/examples.js';
import type { Model } from '../model/model.js';
import { gather } from '../search/data/matrix.js';
import { Searcher } from '../search/searcher.js';
import type { NeighborBatch } from '../search/types.js';
import { subProgress } from '../tasks/call.js';
import { inBlocks } from '../tasks/scheduling.js';
import { requireExamples, search, type Run } from './run.js';
import { tieSummaryFor } from './vote-counter.js';

/**
 * Given the examples that vote, returns what to do with each held-out row of the model. Its
 * neighbours are the `at`-th of the batch. `self` is set where they may include the row itself.
 */
export type FoldScorer = (
  training: Examples,
) => (row: number, batch: NeighborBatch, at: number, self?: number) => void;

/** The most examples that are held out at a time. */
export function heldOut(model: Model, folds?: number): number {
  requireExamples(model, 0);
  if (folds === undefined) return 1;
  const { size } = model.examples;
  if (Number.isInteger(folds) && folds >= 2 && folds <= size) return Math.ceil(size / folds);
  throw knnError('invalidFolds', { value: folds, size });
}

export function crossValidate(
  run: Run,
  folds: number | undefined,
  scorer: FoldScorer,
): Promise<void> {
  return folds === undefined ? leaveOneOut(run, scorer) : inFolds(run, folds, scorer);
}

/** Searches for one neighbour more, as the row itself will have no vote. Its duplicates still do. */
async function leaveOneOut(run: Run, scorer: FoldScorer): Promise<void> {
  const { examples } = run.model;
  const rows = await examples.corpus.rows(run.call.signal);
  const score = scorer(examples);
  await search(
    { ...run, options: { ...run.options, k: run.options.k + 1 } },
    {
      queries: (await examples.all(run.call.signal)).rows,
      tieSummary: tieSummaryFor(run.options),
      receive: (query, batch, at) => score(rows[query], batch, at, rows[query]),
    },
  );
}

/** Per row, its fold. Each class is dealt out in turn, so that every fold has the whole set's mix. */
async function stratify(
  examples: Examples,
  folds: number,
  signal?: AbortSignal,
): Promise<Uint32Array> {
  const { corpus, classes } = examples;
  const rows = await corpus.rows(signal);
  const eachRow = (use: (row: number, position: number) => void): Promise<void> =>
    inBlocks(rows.length, 4, { signal }, (start, end) => {
      for (let i = start; i < end; i++) use(rows[i], classes.ofGroup[corpus.groups[rows[i]]]);
    });
  const next = new Uint32Array(classes.labels.length + 1);
  await eachRow((_, position) => next[position + 1]++);
  for (let position = 1; position < next.length; position++) next[position] += next[position - 1];
  const foldOf = new Uint32Array(corpus.count);
  await eachRow((row, position) => (foldOf[row] = next[position]++ % folds));
  return foldOf;
}

async function inFolds(run: Run, folds: number, scorer: FoldScorer): Promise<void> {
  const { model, call } = run;
  const { signal } = call;
  const { corpus, nextId } = model.examples;
  const foldOf = await stratify(model.examples, folds, signal);
  // The model's own searcher keeps its index.
  const searcher = new Searcher();
  try {
    for (let fold = 0; fold < folds; fold++) {
      const tested = await corpus.rows(signal, (row) => foldOf[row] === fold);
      const others = await corpus.rows(signal, (row) => foldOf[row] !== fold);
      const examples = await Examples.of(
        await model.examples.select(others, signal),
        nextId,
        signal,
      );
      const score = scorer(examples);
      await search(
        {
          ...run,
          model: { ...model, examples },
          searcher,
          call: subProgress(call, fold / folds, (fold + 1) / folds),
        },
        {
          queries: await gather(corpus, tested.length, (i) => tested[i], signal),
          tieSummary: tieSummaryFor(run.options),
          receive: (query, batch, at) => score(tested[query], batch, at),
        },
      );
    }
  } finally {
    searcher.release();
  }
}
