/** Cross-validation: every example is predicted from the others. */
import { knnError } from '../errors/error.js';
import type { Examples } from '../model/examples.js';
import type { Model } from '../model/model.js';
import type { Settings } from '../model/options.js';
import { gather } from '../search/data/matrix.js';
import type { Plan } from '../search/planner/plan.js';
import { Searcher } from '../search/searcher.js';
import type { NeighborBatch } from '../search/types.js';
import { subProgress, type CallOptions } from '../tasks/call.js';

/** Given the examples to vote with, returns what to do with each held-out row and its neighbours. */
export type FoldScorer = (
  training: Examples,
) => (row: number, found: NeighborBatch, at: number) => void;

export interface CrossValidation {
  model: Model;
  /** Serves leave-one-out, which searches the model's own rows. */
  searcher: Searcher;
  folds?: number;
  onPlan(plan: Plan): void;
}

/** The most examples that are held out at a time. */
export function heldOut({ model, folds }: CrossValidation): number {
  if (folds === undefined) return 1;
  const { size } = model.examples;
  if (Number.isInteger(folds) && folds >= 2 && folds <= size) return Math.ceil(size / folds);
  throw knnError('invalidFolds', { value: folds, size });
}

export function crossValidate(
  validation: CrossValidation,
  settings: Settings,
  scorer: FoldScorer,
  call: CallOptions,
): Promise<void> {
  return (validation.folds === undefined ? leaveOneOut : inFolds)(
    validation,
    settings,
    scorer,
    call,
  );
}

/** Searches for one neighbour more, and drops the row itself by id: its copies still vote. */
async function leaveOneOut(
  { model, searcher, onPlan }: CrossValidation,
  settings: Settings,
  scorer: FoldScorer,
  call: CallOptions,
): Promise<void> {
  const { k } = settings;
  const { examples } = model;
  const rows = examples.rows();
  const { corpus } = await examples.compact(call.signal);
  const score = scorer(examples);
  const others: NeighborBatch = {
    k,
    rows: new Uint32Array(k),
    distances: new Float64Array(k),
    ties: new Float64Array(0),
    tieStarts: new Uint32Array(2),
    tieOverflow: [],
  };
  const receive = (query: number, found: NeighborBatch, at: number): void => {
    const self = rows[query];
    let from = at * (k + 1);
    for (let i = 0; i < k; i++, from++) {
      if (found.rows[from] === self) from++;
      others.rows[i] = found.rows[from];
      others.distances[i] = found.distances[from];
    }
    others.ties = found.ties;
    others.tieStarts[0] = found.tieStarts[at];
    others.tieStarts[1] = found.tieStarts[at + 1];
    if (from < (at + 1) * (k + 1) && found.rows[from] !== self && settings.ties === 'include') {
      // Earlier copies crowded the row out, so it is among the ties, and the last copy takes its place.
      const { groups } = examples.corpus;
      const distance = found.distances[from];
      const ties = found.ties.subarray(others.tieStarts[0], others.tieStarts[1]);
      others.ties = Float64Array.from(
        { length: ties.length + 3 },
        (_, i) => ties[i - 3] ?? [distance, groups[found.rows[from]], 1][i],
      );
      for (let i = 3; i < others.ties.length; i += 3) {
        if (others.ties[i] === distance && others.ties[i + 1] === groups[self]) {
          others.ties[i + 2]--;
        }
      }
      others.tieStarts.set([0, others.ties.length]);
    }
    score(self, others, 0);
  };
  onPlan(await model.search(searcher, corpus, { ...settings, k: k + 1 }, receive, call));
}

/** Deals each class's rows to the folds in turn, so that every fold has the whole set's mix. */
function stratify(examples: Examples, rows: Uint32Array, folds: number): Uint32Array {
  const { labels, ofGroup } = examples.classes;
  const classOf = (row: number): number => ofGroup[examples.corpus.groups[row]];
  const next = new Uint32Array(labels.length + 1);
  for (const row of rows) next[classOf(row) + 1]++;
  for (let position = 1; position < next.length; position++) next[position] += next[position - 1];
  return rows.map((row) => next[classOf(row)]++ % folds);
}

async function inFolds(
  { model, folds = 0, onPlan }: CrossValidation,
  settings: Settings,
  scorer: FoldScorer,
  call: CallOptions,
): Promise<void> {
  const { examples } = model;
  const rows = examples.rows();
  const foldOf = stratify(examples, rows, folds);
  const searcher = new Searcher();
  try {
    for (let fold = 0; fold < folds; fold++) {
      const tested = rows.filter((_, i) => foldOf[i] === fold);
      const training = await examples.subset(
        rows.filter((_, i) => foldOf[i] !== fold),
        call.signal,
      );
      const queries = await gather(examples.corpus, tested.length, (i) => tested[i], call.signal);
      const score = scorer(training);
      const part = subProgress(call, fold / folds, (fold + 1) / folds);
      onPlan(
        await model
          .with(training)
          .search(
            searcher,
            queries,
            settings,
            (query, found, at) => score(tested[query], found, at),
            part,
          ),
      );
    }
  } finally {
    searcher.release();
  }
}
