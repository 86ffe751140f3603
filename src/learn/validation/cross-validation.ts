/** The one way that options are scored: every example is predicted from others, which alone impute, scale, choose and learn. */
import { subProgress } from '../../core/call.js';
import type { Label } from '../../core/label.js';
import type { Matrix } from '../../core/matrix.js';
import { encodeQueries } from '../../dataset/encoding.js';
import { Examples } from '../../dataset/examples.js';
import { pick } from '../../dataset/records.js';
import { trainingSetOf } from '../../dataset/training-set.js';
import { distanceIn } from '../../metrics/distance.js';
import { transformRow } from '../../metrics/space.js';
import { Searcher } from '../../search/searcher.js';
import type { Model } from '../model.js';
import type { InForce, Requested } from '../options.js';
import { search, type Run } from '../run.js';
import { selectModel } from '../selection/select-model.js';
import { inForce, needsSelection, type ModelSelection } from '../selection/selection.js';
import { spaceOf } from '../space.js';
import { TASKS } from '../tasks.js';
import type { LeftOut, Voters } from '../voters.js';
import type { Split } from './folds.js';

/** A combination of options. One search serves all that differ only in how they vote. */
export interface Candidate {
  requested: Requested;
  /** Ascending values to try in the place of its k. */
  ks?: number[];
  /** Hears the prediction of each row of the model, for the i-th of `ks`. */
  hear(
    row: number,
    predicted: Label | null,
    details: { voters: Voters; fold: number; i: number },
  ): void;
  /** By fold, what it selected. A later validation of the same folds that is given them selects nothing. */
  selections?: (ModelSelection | undefined)[];
}

interface Fold {
  index: number;
  training: Examples;
  queries: Matrix;
  /** Per query, its row in the whole model. */
  rows: Uint32Array;
  /** In leave-one-out: per query, its row in `training`. */
  own?: ArrayLike<number>;
}

/** A candidate with its selection for one fold. */
interface Entrant {
  candidate: Candidate;
  model: Model;
  options: InForce;
}

/** Gives each query's distance from its own example, as the search works it out. */
async function leftOutOf(
  { model, options }: Entrant,
  { training, queries, own }: Fold,
  signal?: AbortSignal,
): Promise<(query: number) => LeftOut | undefined> {
  if (!own) return () => undefined;
  const space = await spaceOf(model, options, signal);
  const { corpus } = await trainingSetOf(training, signal);
  const [distance, a, b] = [
    distanceIn(space),
    new Float64Array(space.width),
    new Float64Array(space.width),
  ];
  return (query) => {
    transformRow(space, queries, query, a, 0, true);
    transformRow(space, corpus, own[query], b, 0);
    return { row: own[query], distance: distance(a, 0, b) };
  };
}

/** The entrants must share a space. */
async function searchFold(run: Run, fold: Fold, entrants: Entrant[]): Promise<void> {
  const [{ model, options }] = entrants;
  const training = await trainingSetOf(fold.training, run.call.signal);
  const leftOutAt = await leftOutOf(entrants[0], fold, run.call.signal);
  const ballots = entrants.map(({ candidate: { ks, hear }, options: own }) => ({
    hear,
    ks: ks ?? [own.k],
    voters: TASKS[own.task].voters(training, own),
  }));
  // Leave-one-out asks for one neighbour more, as the row itself has no vote. Its duplicates still do.
  const k = Math.max(...ballots.map(({ ks }) => ks.at(-1)!)) + Number(!!fold.own);
  await search(
    { ...run, model, options: { ...options, k } },
    {
      queries: fold.queries,
      countTies: options.ties === 'include',
      receive(query, batch, at) {
        const leftOut = leftOutAt(query);
        for (const { hear, ks, voters } of ballots) {
          voters.open(batch, at, leftOut);
          ks.forEach((each, i) =>
            hear(fold.rows[query], voters.predict(each), { voters, fold: fold.index, i }),
          );
        }
      },
      receiveCost: 16 * ballots.reduce((sum, { ks }) => sum + ks.length, 0),
    },
  );
}

async function scoreFold(run: Run, fold: Fold, candidates: Candidate[]): Promise<void> {
  const { call } = run;
  const bySpace = new Map<string, Entrant[]>();
  let share = 0;
  for (const [i, candidate] of candidates.entries()) {
    const { requested, selections } = candidate;
    let model: Model = {
      examples: fold.training,
      task: run.options.task,
      selection: selections?.[fold.index],
    };
    const part = subProgress(
      call,
      (0.8 * i) / candidates.length,
      (0.8 * (i + 1)) / candidates.length,
    );
    if (!model.selection) model = await selectModel(model, requested, part);
    if (selections) selections[fold.index] = model.selection;
    if (model.selection) share = 0.8;
    const options = inForce(requested, model);
    const key = JSON.stringify([
      options.metric,
      options.scale,
      model.selection?.learned && options.classWeights,
    ]);
    bySpace.set(key, [...(bySpace.get(key) ?? []), { candidate, model, options }]);
  }
  for (const [i, entrants] of [...bySpace.values()].entries()) {
    const part = subProgress(subProgress(call, share, 1), i / bySpace.size, (i + 1) / bySpace.size);
    await searchFold({ ...run, call: part }, fold, entrants);
  }
}

/** It goes by the candidates' options alone, and not by what the model has selected. `keep` leaves some rows out of both sides. */
export async function crossValidate(
  run: Run,
  { foldOf, folds }: Split,
  candidates: Candidate[],
  keep?: (row: number) => boolean,
): Promise<void> {
  const { examples } = run.model;
  const { signal } = run.call;
  // A part may lack a class that the options name, as after a removal.
  const partOf = async (rows: Uint32Array): Promise<Examples> =>
    Examples.of(
      await pick(examples, rows, signal),
      { ...examples.lineage, relabelled: true },
      signal,
    );
  // The model's own searcher keeps its index.
  const searcher = new Searcher();
  try {
    if (!foldOf) {
      const rows = await examples.cells.rows(signal, keep);
      const training = keep ? await partOf(rows) : examples;
      const queries = await encodeQueries(training, await training.all(signal), signal);
      const own = keep ? rows.map((_, i) => i) : rows;
      return await scoreFold(
        keep ? { ...run, searcher } : run,
        { index: 0, training, queries, rows, own },
        candidates,
      );
    }
    for (let index = 0; index < folds; index++) {
      const side = (tested: boolean): Promise<Uint32Array> =>
        examples.cells.rows(
          signal,
          (row) => (foldOf[row] === index) === tested && (keep?.(row) ?? true),
        );
      const rows = await side(true);
      if (rows.length === 0) continue;
      const training = await partOf(await side(false));
      const queries = await encodeQueries(training, await pick(examples, rows, signal), signal);
      const call = subProgress(run.call, index / folds, (index + 1) / folds);
      await scoreFold({ ...run, searcher, call }, { index, training, queries, rows }, candidates);
    }
  } finally {
    searcher.release();
  }
}

/** The options that stand for the model in force. Where its selection was cancelled, those are the fallback values. */
export function optionsToScore({ model: { selection }, requested, options }: Run): Requested {
  if (!selection?.cancelled || !needsSelection(requested)) return requested;
  return {
    ...requested,
    k: options.k,
    scale: options.scale === 'learned' ? 'standard' : options.scale,
  };
}
