/** A look at the model in force, for an interface that says how good it is and warns of what makes it doubtful. */
import type { Warning } from '../../base/error.js';
import { lazy } from '../../base/lazy.js';
import { rowAt } from '../../base/matrix.js';
import { Examples } from '../../model/examples/examples.js';
import { trainingSetOf } from '../../model/examples/training-set.js';
import { checkExamples, type Run } from '../../model/run.js';
import { isProjected } from '../../model/scaling/search-space.js';
import { spaceOf } from '../../model/scaling/space.js';
import { TASKS } from '../../model/vote/tasks.js';
import { distanceShares } from '../../search/metrics/shares.js';
import { Searcher } from '../../search/searcher.js';
import type { FittedTable } from '../table/fit.js';
import { correctionsOf } from '../selection/corrections.js';
import { forEachHeldOut, searchHeldOut } from '../selection/held-out.js';
import { splitOf, testedRows, type Split } from '../selection/split.js';
import { scoreOwnSplit, type Listener } from './fold.js';
import { importances, type Importance } from './importances.js';
import { marginOfShare, Scoring, type Catch } from './scoring.js';

const loadLeftOut = lazy(() => import('./left-out.js'));

/** Up to this many rows are predicted, and up to this many products of rows, examples and columns. Beyond that it takes a sample, from all the others. */
const MAX_ROWS = 50_000;
const MAX_WORK = 2 ** 34;
const LEAST_SAMPLE = 200;

/** Fewer rows than this cannot be clearly better than anything. */
const MIN_ROWS = 20;

/** Up to this many examples, a model is reviewed. Up to this many features and numbers, their importances are found. */
const MAX_EXAMPLES = 1 << 20;
const MAX_SHUFFLED = { features: 1024, numbers: 1 << 22 };

/** Of two classes, one with under this share is what the user is after. */
const RARE = 0.25;

const DOMINANT_SHARE = 0.9;
const DOMINANCE_QUERIES = 200;
const DOMINANCE_NEIGHBORS = 25;

/** The score that `evaluate` gives, unless it is of a sample. */
export interface Score {
  measure: 'accuracy' | 'r2';
  score: number;
  margin: number;
  /** That of always giving one answer. */
  baseline: number;
  /** Set if the model is not clearly better than that, on the whole or for its smaller classes. */
  poor: boolean;
  /** For a rare class, or one with a threshold. */
  sought?: Catch;
  /** Under that option, the share of the intervals or sets that held the truth. */
  coverage: number;
  /** The size of the sample, if it is of one. */
  sample?: number;
  /** How many corrections are not scored. */
  corrections: number;
  /** The column by whose times the rows were held out. */
  time?: string;
}

export interface Review {
  /** A feature that makes up nearly all of the distance to the neighbours. */
  dominant?: { name: string; share: number };
  score?: Score;
  /** Names a column that is left out, although it would help. */
  leftOut?: Warning;
  /** Each held-out answer's confidence, and whether it was right. */
  heldOut?: [confidence: number, right: boolean][];
  importances?: Importance[];
}

async function dominantFeature(run: Run, split: Split): Promise<Review> {
  const { model, options, call } = run;
  const { corpus } = await trainingSetOf(model.examples, call.signal);
  const space = await spaceOf(model, options, call.signal);
  const { features, featureOf } = model.examples.encoding;
  const totals = new Float64Array(features.length);
  const rows = testedRows(split, DOMINANCE_QUERIES).subarray(0, DOMINANCE_QUERIES);
  await forEachHeldOut(run, rows, (part) =>
    searchHeldOut(part, Math.min(options.k, DOMINANCE_NEIGHBORS), (own, batch, at) => {
      for (const row of batch.rows.subarray(at * batch.k, (at + 1) * batch.k)) {
        if (row === own) continue;
        const shares = distanceShares(space, featureOf, rowAt(corpus, own), rowAt(corpus, row));
        shares.forEach((share, f) => (totals[f] += share));
      }
    }),
  );
  const most = totals.reduce((a, b) => Math.max(a, b));
  const share = most / totals.reduce((a, b) => a + b);
  const dominates = totals.filter(Boolean).length > 1 && share > DOMINANT_SHARE;
  return dominates ? { dominant: { name: features[totals.indexOf(most)].name, share } } : {};
}

async function scoreOf(run: Run, split: Split): Promise<Review> {
  const { model, options, requested } = run;
  const { examples } = model;
  const limit = Math.min(
    MAX_ROWS,
    Math.max(LEAST_SAMPLE, MAX_WORK / examples.size / examples.dimensions),
  );
  const corrections = await correctionsOf(run);
  const tested = testedRows(split, limit).subarray(0, limit);
  const rows = tested.filter((row) => !corrections.has(row));
  const scoring = new Scoring(examples, options, split);
  const { numeric } = TASKS[options.task];
  const heldOut: Review['heldOut'] = [];
  const hear: Listener = (row, predicted, _, seen) => {
    scoring.add(row, seen!);
    if (!numeric) heldOut.push([seen!.confidence, predicted === examples.labelAt(row)]);
  };
  await scoreOwnSplit(run, [{ model, options, requested, hear }], rows);

  const classes = numeric ? [] : scoring.catches();
  const bySize = classes.filter(({ cases }) => cases > 0).sort((a, b) => b.cases - a.cases);
  const constant = scoring.constant(bySize[0]?.label ?? null);
  const lead = scoring.score() - constant.score();
  const recallMargin = Math.hypot(
    ...bySize.map(({ cases, caught }) => marginOfShare(caught / cases, cases)),
  );
  const findsSmallClasses =
    bySize.reduce((sum, { cases, caught }) => sum + caught / cases, -1) > recallMargin;
  const poor =
    classes.length !== 1 &&
    !findsSmallClasses &&
    (rows.length >= MIN_ROWS
      ? lead <= scoring.margin(constant) / 2
      : rows.length >= MIN_ROWS / 2 && lead < 0);
  const sought =
    bySize.find(({ label }) => Object.hasOwn(options.threshold ?? {}, label)) ??
    (classes.length === 2 && bySize[1]?.cases < RARE * rows.length ? bySize[1] : undefined);
  const score: Score = {
    measure: numeric ? 'r2' : 'accuracy',
    score: scoring.score(),
    margin: scoring.margin(),
    baseline: constant.score(),
    poor,
    sought,
    coverage: scoring.coverage,
    sample: tested.length < testedRows(split, Infinity).length ? rows.length : undefined,
    corrections: corrections.size,
    time: split.ordered && examples.schema?.time,
  };
  return { score, heldOut };
}

/** Copies what it needs, and gives the steps of the review. Those need nothing more of the model, so it may change meanwhile. */
export async function prepareReview(
  run: Run,
  fitted?: FittedTable,
): Promise<(() => Promise<Review>)[]> {
  const { model, options, call } = run;
  const { size, dimensions, schema, lineage } = model.examples;
  if (size < 3 || size <= options.k || size > MAX_EXAMPLES) return [];
  checkExamples(model, options);
  // This shares the arrays, whose rows no edit overwrites, and with the lineage what each fold has learned.
  const examples = await Examples.of(await model.examples.all(call.signal), lineage, call.signal);

  /** A step is not worth a GPU's start-up, even where the user names that backend. */
  const step = (work: (run: Run, split: Split) => Promise<Review>) => async (): Promise<Review> => {
    const split = await splitOf(examples, options.task, call.signal);
    if (split.oneGroup) return {};
    const own = {
      ...run,
      model: { ...model, examples },
      options: { ...options, backend: 'auto' as const },
      searcher: new Searcher(),
    };
    return work(own, split).finally(() => own.searcher.release());
  };
  const features = schema?.features.length ?? dimensions;
  const shuffles =
    features > 1 &&
    features <= MAX_SHUFFLED.features &&
    size >= MIN_ROWS &&
    size * dimensions <= MAX_SHUFFLED.numbers;
  const works = [
    // Under a projection no feature has a term of its own in the distance.
    !isProjected(model, options) && dominantFeature,
    scoreOf,
    shuffles && (async (own: Run) => ({ importances: await importances(own) })),
    fitted?.omittedTypes.size &&
      (async () => ({
        leftOut: await (await loadLeftOut(call.signal)).helpfulColumn(run, fitted),
      })),
  ];
  return works.flatMap((work) => (work ? step(work) : []));
}
