/** Cross-validation: every example is predicted from others, which alone fill gaps, scale, choose and learn. */
import { inForce, type Chosen } from '../selection/selection.js';
import { Examples } from '../../dataset/examples.js';
import { refilled } from '../../dataset/impute.js';
import type { InForce } from '../options.js';
import { Searcher } from '../../search/searcher.js';
import type { NeighborBatch } from '../../search/types.js';
import { subProgress } from '../../core/call.js';
import { settle } from '../selection/select-model.js';
import { search, type Run } from '../run.js';
import { countsTies } from '../voters.js';
import type { Split } from './folds.js';

/**
 * Given the examples that vote and their options, returns what to do with each held-out row of the model.
 * Its neighbours are the `at`-th of the batch. `self` is set where they may include the row itself.
 */
export type FoldScorer = (
  training: Examples,
  options: InForce,
  fold: number,
) => (row: number, batch: NeighborBatch, at: number, self?: number) => void;

export interface Validation {
  split: Split;
  scorer: FoldScorer;
  /** By fold, what it chose. A later validation of the same folds that is given them chooses nothing. */
  choices?: (Chosen | undefined)[];
  /** Leaves some rows out of both sides. */
  keep?(row: number): boolean;
}

/** It goes by `run.requested`, and the model's own choices have no part in it. */
export async function crossValidate(run: Run, validation: Validation): Promise<void> {
  // The model's own searcher keeps its index.
  const searcher = new Searcher();
  try {
    if (validation.split.foldOf) await inFolds({ ...run, searcher }, validation);
    else await leaveOneOut(validation.keep ? { ...run, searcher } : run, validation);
  } finally {
    searcher.release();
  }
}

/** Searches for one neighbour more, as the row itself will have no vote. Its duplicates still do. */
async function leaveOneOut(run: Run, { scorer, keep }: Validation): Promise<void> {
  const { signal } = run.call;
  const whole = run.model.examples;
  const rows = await whole.corpus.rows(signal, keep);
  const examples = keep
    ? await Examples.of(await whole.select(rows, signal), whole.nextId, signal)
    : whole;
  const model = { ...run.model, examples };
  const options = inForce(run.requested, model);
  const score = scorer(examples, options, 0);
  await search(
    { ...run, model, options: { ...options, k: options.k + 1 } },
    {
      queries: (await examples.all(signal)).rows,
      countTies: countsTies(options),
      receive: (query, batch, at) => score(rows[query], batch, at, keep ? query : rows[query]),
    },
  );
}

async function inFolds(run: Run, { split, scorer, choices = [], keep }: Validation): Promise<void> {
  const { model: whole, requested, call } = run;
  const { signal } = call;
  const { corpus, nextId } = whole.examples;
  for (let fold = 0; fold < split.folds; fold++) {
    const side = (tested: boolean): Promise<Uint32Array> =>
      corpus.rows(
        signal,
        (row) => (split.foldOf![row] === fold) === tested && (keep?.(row) ?? true),
      );
    const tested = await side(true);
    if (tested.length === 0) continue;
    const sets = [
      await whole.examples.select(await side(false), signal),
      await whole.examples.select(tested, signal),
    ];
    const [training, { rows: queries }] = await refilled(sets, whole.gaps, signal);
    const part = subProgress(call, fold / split.folds, (fold + 1) / split.folds);
    const unsettled = {
      ...whole,
      examples: await Examples.of(training, nextId, signal),
      chosen: choices[fold],
    };
    const model = await settle(unsettled, requested, subProgress(part, 0, 0.8));
    choices[fold] = model.chosen;
    const options = inForce(requested, model);
    const score = scorer(model.examples, options, fold);
    await search(
      { ...run, model, options, call: subProgress(part, model === unsettled ? 0 : 0.8, 1) },
      {
        queries,
        countTies: countsTies(options),
        receive: (query, batch, at) => score(tested[query], batch, at),
      },
    );
  }
}
