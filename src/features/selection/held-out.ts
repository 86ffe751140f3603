/** Predicts examples from all the others that the split allows, under a scaling that was learned without them. */
import { subProgress } from '../../base/call.js';
import { copyFinder } from '../../model/examples/copies.js';
import type { FeatureRows } from '../../model/examples/encoding.js';
import type { Examples } from '../../model/examples/examples.js';
import { featureRowsAt } from '../../model/examples/training-set.js';
import { isLearned } from '../../model/in-force.js';
import type { Model } from '../../model/model.js';
import type { InForce } from '../../model/options.js';
import { search, type Run } from '../../model/run.js';
import { leftOutOf, projectQueries, searchSpaceOf } from '../../model/scaling/search-space.js';
import { factorsOf } from '../../model/scaling/space.js';
import type { Found } from '../../model/vote/voters.js';
import { Searcher } from '../../search/searcher.js';
import { learnerFor } from './learner.js';
import { splitOf, trains, type Split } from './split.js';

/** Rows that have the same examples to be predicted from. */
export interface Part {
  rows: Uint32Array;
  /** Those examples. Without it they are all, and each row is left out of its own vote. */
  passing?: Run['passing'];
  /** How many they are. */
  available: number;
}

/** A part with the model that has not learned from it. */
export interface HeldOut extends Omit<Part, 'passing'> {
  run: Run;
  queries: FeatureRows;
  /** Set if the rows are among the run's examples, so that each must be left out of its own vote. */
  included: boolean;
}

/** With `wholeFolds`, no row of a fold votes on another. An embedding needs that, as it places only its own training rows well. */
export async function partsOf(
  { cells, size }: Examples,
  split: Split,
  rows: Uint32Array,
  wholeFolds: boolean,
  signal?: AbortSignal,
): Promise<Part[]> {
  const { foldOf, turnOf, ordered } = split;
  const byFold = wholeFolds || ordered;
  const keyOf = (row: number): number => (byFold ? foldOf[row] + 1 : turnOf[row]);
  const parts: Part[] = [];
  for (const key of new Set(rows.map(keyOf))) {
    const part: Part = { rows: rows.filter((row) => keyOf(row) === key), available: size - 1 };
    if (key > 0) {
      const votes = (row: number): boolean =>
        byFold ? trains(split, row, key - 1) : turnOf[row] !== key;
      const [voters, mask] = [await cells.rows(signal, votes), new Uint8Array(cells.count)];
      for (const row of voters) mask[row] = 1;
      part.passing = { mask, size: (part.available = voters.length) };
    }
    if (part.available > 0) parts.push(part);
  }
  return parts;
}

export async function heldOutOf(run: Run, { rows, passing, available }: Part): Promise<HeldOut> {
  const queries = await featureRowsAt(run.model.examples, rows, run.call.signal);
  const options = { ...run.options, k: Math.min(run.options.k, available) };
  return { run: { ...run, options, passing }, rows, queries, available, included: !passing };
}

/** The options that a fold learns by. Texts that the choice has turned off stay off, and where it was cancelled nothing is learned. */
function learningOptions({ model: { examples, selection }, options }: Run): InForce {
  const weights = selection?.embedding?.factors ?? selection?.learned?.weight;
  if (selection?.cancelled && isLearned(options.scale)) return { ...options, scale: 'standard' };
  const { features } = examples.encoding;
  const isMuted = (f: number): boolean => features[f].raw !== undefined && weights?.[f] === 0;
  if (!features.some((_, f) => isMuted(f))) return options;
  const factors = factorsOf(examples, options.featureWeights ?? {});
  return {
    ...options,
    featureWeights: Array.from(factors, (factor, f) => (isMuted(f) ? 0 : factor)),
  };
}

/** Calls `use` for each part of `rows`, which must be among those that the split predicts. */
export async function forEachHeldOut(
  run: Run,
  rows: Uint32Array,
  use: (part: HeldOut) => Promise<unknown>,
): Promise<void> {
  const { model, call } = run;
  const { examples } = model;
  const options = learningOptions(run);
  const split = await splitOf(examples, options.task, call.signal);
  const learner = await learnerFor(examples, options, call.signal);
  const foldAt = (row: number): number => (learner ? split.foldOf[row] : 0);
  const folds = [...new Set(rows.map(foldAt))].sort();
  const searcher = learner ? new Searcher() : run.searcher;
  try {
    for (const [i, fold] of folds.entries()) {
      const step = subProgress(call, i / folds.length, (i + 1) / folds.length);
      const learned = await learner?.without(fold, subProgress(step, 0, 0.7));
      const own = learned ? { examples, selection: learned as typeof model.selection } : model;
      const within = rows.filter((row) => foldAt(row) === fold);
      const parts = await partsOf(examples, split, within, !!learned?.embedding, call.signal);
      const rest = subProgress(step, learner ? 0.7 : 0, 1);
      let done = 0;
      for (const part of parts) {
        const share = subProgress(rest, done, (done += part.rows.length / within.length));
        await use(await heldOutOf({ ...run, model: own, options, searcher, call: share }, part));
      }
    }
  } finally {
    if (learner) searcher.release();
  }
}

/** By a model, the same under the map of the latest fold that one of its rows was held out from. */
const foldModels = new WeakMap<Model, [fold: number, model: Model]>();

/** The run under which one example gets its held-out answer. An embedding has all but memorised its rows, so it gives way to the fold's own. */
export async function withoutExample(run: Run, row: number): Promise<Run> {
  const { model, call } = run;
  const options = learningOptions(run);
  const split = await splitOf(model.examples, options.task, call.signal);
  const [fold, embeds] = [split.foldOf[row], options.scale === 'embedding'];
  const [part] =
    fold < split.folds
      ? await partsOf(model.examples, split, Uint32Array.of(row), embeds, call.signal)
      : [];
  if (!part?.passing || part.available < options.k) return run;
  if (embeds && foldModels.get(model)?.[0] !== fold) {
    const learned = await (await learnerFor(model.examples, options, call.signal))!.without(
      fold,
      call,
    );
    foldModels.set(model, [fold, { ...model, selection: { ...model.selection!, ...learned } }]);
  }
  return { ...run, model: embeds ? foldModels.get(model)![1] : model, passing: part.passing };
}

/** Finds `width` neighbours for each query, or as many as there are. The queries stand for the part's rows in turn, once or several times over. */
export async function searchHeldOut(
  { run, rows, queries, included, available }: HeldOut,
  width: number,
  receive: (query: number, ...found: Found) => void,
): Promise<void> {
  const { model, options, passing, call } = run;
  const where = await searchSpaceOf(model, options, call.signal);
  const own = Uint32Array.from({ length: queries.count }, (_, query) => rows[query % rows.length]);
  const leftOutAt =
    included && leftOutOf(where, await projectQueries(where, queries, call.signal), own);
  const copiesOf =
    options.weights === 'auto' &&
    (await copyFinder(model.examples, queries, passing?.mask, call.signal));
  await search(
    { ...run, options: { ...options, k: Math.min(width, available) + Number(included) } },
    {
      queries,
      countTies: options.ties === 'include',
      receive(query, batch, at) {
        const leftOut = leftOutAt ? leftOutAt(query) : undefined;
        receive(query, batch, at, leftOut, copiesOf ? copiesOf(query, leftOut?.row) : undefined);
      },
      receiveCost: 64 * width,
    },
  );
}
