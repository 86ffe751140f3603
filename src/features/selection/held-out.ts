/** Predicts examples from all the others that the split allows, under a scaling that was learned without them. */
import { subProgress } from '../../base/call.js';
import { groupBy } from '../../base/grouping.js';
import { lazy } from '../../base/lazy.js';
import { copyFinder } from '../../model/examples/copies.js';
import type { FeatureRows } from '../../model/examples/encoding.js';
import type { Examples } from '../../model/examples/examples.js';
import { featureRowsAt } from '../../model/examples/training-set.js';
import { isLearned, type ModelSelection } from '../../model/in-force.js';
import type { Model } from '../../model/model.js';
import type { InForce } from '../../model/options.js';
import { search, type Run } from '../../model/run.js';
import { distanceFinder } from '../../model/scaling/distances.js';
import { flattened } from '../../model/scaling/flat-space.js';
import type { Scale } from '../../model/scaling/scalers.js';
import { factorsOf } from '../../model/scaling/space.js';
import type { Found } from '../../model/vote/voters.js';
import { Searcher } from '../../search/searcher.js';
import type { Learner } from './learner.js';
import { MAX_ROWS, SMALL_SAMPLE } from './sample.js';
import { splitOf, trains, type Split } from './split.js';

export const loadLearner = lazy(() => import('./learner.js'));

/** Rows that have the same examples to be predicted from, with the model that has not learned from them. */
export interface HeldOut {
  /** Without `passing`, every example votes. */
  run: Run;
  rows: Uint32Array;
  queries: FeatureRows;
  /** How many examples vote. */
  available: number;
  /** Set if the rows are among those, so that each must be left out of its own vote. */
  included: boolean;
}

type Part = Pick<HeldOut, 'rows' | 'available'> & Pick<Run, 'passing'>;

async function partsOf(
  { cells, size }: Examples,
  { split, wholeFolds }: Holding,
  rows: number[],
  signal?: AbortSignal,
): Promise<Part[]> {
  const { foldOf, turnOf, ordered } = split;
  const byFold = wholeFolds || ordered;
  const keyOf = (row: number): number => (byFold ? foldOf[row] + 1 : turnOf[row]);
  const parts: Part[] = [];
  for (const [key, own] of groupBy(rows, keyOf)) {
    const part: Part = { rows: new Uint32Array(own), available: size - 1 };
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

/** The options with the weight 0 for those texts that `isMuted`, if there are any. */
export function withoutTexts(
  examples: Examples,
  options: InForce,
  isMuted: (f: number) => boolean,
): InForce | undefined {
  const muted = examples.encoding.features.map(({ raw }, f) => raw !== undefined && isMuted(f));
  if (!muted.includes(true)) return undefined;
  const factors = factorsOf(examples, options.featureWeights ?? {});
  return { ...options, featureWeights: muted.map((is, f) => (is ? 0 : factors[f])) };
}

/** The options that a fold learns by. Texts that the choice has turned off stay off, and where it was cancelled nothing is learned. */
export function learningOptions({ model: { examples, selection }, options }: Given): InForce {
  const weights = selection?.embedding?.factors ?? selection?.learned?.weight;
  if (selection?.cancelled && isLearned(options.scale)) return { ...options, scale: 'standard' };
  return withoutTexts(examples, options, (f) => weights?.[f] === 0) ?? options;
}

/** How rows are held out. With `wholeFolds`, no row votes on another of its fold, which an embedding needs: it places only its own training rows well. */
export interface Holding {
  split: Split;
  learner?: Learner;
  wholeFolds?: boolean;
}

/** Weights cannot learn rows by heart that are this many for each feature. They are then judged as they are, as a fold's may differ much. */
const ROWS_PER_WEIGHT = 75;

export function learnsInFolds({ size, encoding }: Examples, scale: Scale, split: Split): boolean {
  if (scale !== 'learned' || split.ordered || size <= SMALL_SAMPLE) return isLearned(scale);
  return Math.min(split.units, MAX_ROWS) < ROWS_PER_WEIGHT * encoding.features.length;
}

/** The model's own holding, with the run that it is for. */
async function ownHolding(given: Given): Promise<[Given, Holding]> {
  const run = { ...given, options: learningOptions(given) };
  const { model, options, call } = run;
  const split = await splitOf(model.examples, options.task, call.signal);
  const inFolds = learnsInFolds(model.examples, options.scale, split);
  if (!inFolds && (model.selection || !isLearned(options.scale))) return [run, { split }];
  const { learnerFor } = await loadLearner(call.signal);
  const learner = await learnerFor(model.examples, options, call.signal);
  if (inFolds) return [run, { split, learner, wholeFolds: options.scale === 'embedding' }];
  const selection = (await learner.learn({ signal: call.signal })) as ModelSelection;
  return [{ ...run, model: { ...model, selection } }, { split }];
}

/** Among fewer examples than this, a search for held-out rows is done before a worker could start. */
export const WORTH_WORKERS = 20_000;

/** A run that brings no searcher gets one until its rows are predicted. */
type Given = Omit<Run, 'searcher'> & Partial<Run>;

/** Calls `use` for each part of `rows`, which must be among those that the split predicts. By default that is the model's own. */
export async function forEachHeldOut(
  given: Given,
  rows: Uint32Array,
  use: (part: HeldOut) => Promise<unknown>,
  other?: Holding,
): Promise<void> {
  const [run, holding] = other ? [given, other] : await ownHolding(given);
  const { model, call } = run;
  const { split, learner } = holding;
  const folds = [...groupBy(rows, (row) => (learner ? split.foldOf[row] : 0))];
  const isSmall = !run.searcher && model.examples.size < WORTH_WORKERS;
  // A fold's index must not displace that of the model in force.
  const searcher =
    (!learner && run.searcher) || (isSmall ? Searcher.onThisThread() : new Searcher());
  try {
    // The first fold comes last, as a map of all rows goes on from it.
    for (const [i, [fold, within]] of folds.sort(([a], [b]) => b - a).entries()) {
      const step = subProgress(call, i / folds.length, (i + 1) / folds.length);
      const selection = (await learner?.without(fold, subProgress(step, 0, 0.7))) as ModelSelection;
      const own = {
        ...run,
        model: learner ? { examples: model.examples, selection } : model,
        searcher,
      };
      const rest = subProgress(step, learner ? 0.7 : 0, 1);
      let done = 0;
      for (const part of await partsOf(model.examples, holding, within, call.signal)) {
        const { rows, passing, available } = part;
        const share = subProgress(rest, done, (done += rows.length / within.length));
        const options = { ...run.options, k: Math.min(run.options.k, available) };
        const queries = await featureRowsAt(model.examples, rows, call.signal);
        await use({
          run: { ...own, options, passing, heldOut: true, call: share },
          rows,
          queries,
          available,
          included: !passing,
        });
      }
    }
  } finally {
    if (searcher !== run.searcher) searcher.release();
  }
}

/** By a model, the same under the map of the latest fold that one of its rows was held out from. */
const foldModels = new WeakMap<Model, [fold: number, model: Model]>();

/** The run under which one example gets its held-out answer. An embedding has all but memorised its rows, so it gives way to the fold's own. */
export async function withoutExample(given: Run, row: number): Promise<Run> {
  const [{ model, call }, options] = [given, learningOptions(given)];
  const split = await splitOf(model.examples, options.task, call.signal);
  const [fold, wholeFolds] = [split.foldOf[row], options.scale === 'embedding'];
  if (fold >= split.folds) return given;
  const run = options.scale === 'learned' ? given : { ...given, fold };
  const [part] = await partsOf(model.examples, { split, wholeFolds }, [row], call.signal);
  if (!part?.passing || part.available < run.options.k) return run;
  if (wholeFolds && foldModels.get(model)?.[0] !== fold) {
    const { learnerFor } = await loadLearner(call.signal);
    const learner = await learnerFor(model.examples, options, call.signal);
    const selection = { ...model.selection!, ...(await learner.without(fold, call)) };
    foldModels.set(model, [fold, { ...model, selection }]);
  }
  return { ...run, model: wholeFolds ? foldModels.get(model)![1] : model, passing: part.passing };
}

/** Finds `width` neighbours for each query, or as many as there are. The queries stand for the part's rows in turn, once or several times over. */
export async function searchHeldOut(
  { run, rows, queries, included, available }: HeldOut,
  width: number,
  receive: (row: number, ...found: Found) => void,
): Promise<void> {
  const { options } = run;
  const distanceOf = included && (await distanceFinder(run, queries));
  const copiesOf = options.weights === 'auto' ? await copyFinder(run, queries) : undefined;
  await search(
    { ...run, options: { ...options, k: Math.min(width, available) + Number(included) } },
    {
      queries,
      countTies: options.ties === 'include',
      receive(query, batch, at) {
        const row = rows[query % rows.length];
        const known = batch.rows[at * batch.k] === row ? batch.distances[at * batch.k] : undefined;
        const leftOut = distanceOf ? { row, distance: known ?? distanceOf(query, row) } : undefined;
        receive(row, batch, at, leftOut, copiesOf?.(query, leftOut?.row));
      },
      receiveCost: 64 * width,
    },
    flattened,
  );
}
