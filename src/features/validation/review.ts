/** A look at the model in force, for an interface that says how good it is and warns of what makes it doubtful. */
import type { Warning } from '../../base/error.js';
import { lazy } from '../../base/lazy.js';
import { rowAt } from '../../base/matrix.js';
import { spread } from '../../base/sampling.js';
import { lowerBound } from '../../base/sorting.js';
import { contentOrder } from '../../model/examples/content-order.js';
import { Examples, partOf } from '../../model/examples/examples.js';
import { pick } from '../../model/examples/records.js';
import { trainingSetOf } from '../../model/examples/training-set.js';
import { needsSelection } from '../../model/in-force.js';
import { classesOf, type Model } from '../../model/model.js';
import type { Requested } from '../../model/options.js';
import { checkExamples, type Run } from '../../model/run.js';
import { isProjected } from '../../model/scaling/search-space.js';
import { spaceOf } from '../../model/scaling/space.js';
import type { Loss } from '../../model/vote/tasks.js';
import { distanceShares } from '../../search/metrics/shares.js';
import type { Space } from '../../search/metrics/space.js';
import { Searcher } from '../../search/searcher.js';
import { calibrate } from '../doubt/calibrate.js';
import { calibrationOf, type HeldOutScores } from '../doubt/plugin.js';
import { scanSample } from '../selection/scan-sample.js';
import { Trial } from '../selection/trial.js';
import { dateColumns } from '../table/example-cells.js';
import type { FittedTable } from '../table/fit.js';
import { crossValidate, optionsToScore } from './cross-validation.js';
import { splitter } from './folds.js';
import { importances, type Importance } from './importances.js';

const loadDrift = lazy(() => import('./drift.js'));

const loadLeftOut = lazy(() => import('./left-out.js'));

/** It looks at all examples up to these limits, and otherwise at a sample. */
const MAX_ROWS = { fixed: 2000, selecting: 1000 };
const MAX_NUMBERS = 1 << 18;

/** Fewer rows than this cannot be clearly better than anything, and a sample must have this many for each class. */
const MIN_ROWS = 20;

/**
 * A k near the number of examples needs more folds than this. Each example is then left out in turn
 * under the selection in force. That flatters the model, so the score is given only if it is poor.
 */
const MAX_FOLDS = 20;

/** Up to this many rows, the model itself is calibrated. Up to this many features, their importances are found. */
const MAX_SHARED_ROWS = 1 << 18;
const MAX_SHUFFLED = 1024;

const DOMINANT_SHARE = 0.9;
const DOMINANCE_QUERIES = 200;
const DOMINANCE_NEIGHBORS = 25;

/** A cross-validated score, which is the one that `evaluate` gives unless it is of a sample. */
export interface Score {
  measure: Loss['measure'];
  score: number;
  /** That of always giving one answer. */
  baseline: number;
  /** Set if the score is not clearly better than that. */
  poor: boolean;
  /** The score with no scaling, where a scaling was chosen. */
  unscaled?: number;
  /** The size of the sample, if it is of one. */
  sample?: number;
  /** The column by whose dates the folds went, where shuffled ones would flatter the model. */
  time?: string;
}

export interface Review {
  /** A feature that makes up nearly all of the distance to the neighbours. */
  dominant?: { name: string; share: number };
  score?: Score;
  /** Names a column that is left out, although it would help. */
  leftOut?: Warning;
  /** For classes: how sure held-out answers were, and whether they were right. */
  heldOut?: HeldOutScores;
  importances?: Importance[];
}

async function dominantFeature(
  sample: Examples,
  space: Space,
  k: number,
  signal?: AbortSignal,
): Promise<Review['dominant']> {
  const { corpus } = await trainingSetOf(sample, signal);
  const { features, featureOf } = sample.encoding;
  const queries = spread(await corpus.rows(signal), Math.min(corpus.size, DOMINANCE_QUERIES));
  const totals = new Float64Array(features.length);
  await scanSample(
    corpus,
    queries,
    { space, k: Math.min(k + 1, DOMINANCE_NEIGHBORS, corpus.size) },
    { signal },
    ({ rows }, own) => {
      for (const row of rows.filter((each) => each !== own.row)) {
        distanceShares(space, featureOf, rowAt(corpus, own.row), rowAt(corpus, row)).forEach(
          (share, f) => (totals[f] += share),
        );
      }
    },
  );
  const most = totals.reduce((a, b) => Math.max(a, b));
  const share = most / totals.reduce((a, b) => a + b);
  return totals.filter(Boolean).length > 1 && share > DOMINANT_SHARE
    ? { name: features[totals.indexOf(most)].name, share }
    : undefined;
}

async function scoreOf(
  run: Run,
  requested: Requested,
  time?: Float64Array,
): Promise<Score | undefined> {
  const { model, options } = run;
  const { size } = model.examples;
  const folded = await (await splitter(run, { time }))(requested);
  const flatters = !!folded.foldOf && folded.folds > MAX_FOLDS;
  const split = flatters ? { folds: size, heldOut: 1 } : folded;
  if (requested.k !== 'auto' && requested.k > size - split.heldOut) return undefined;
  // By time, the earliest rows are never predicted.
  const tested = await model.examples.cells.rows(
    run.call.signal,
    (row) => !split.ordered || split.foldOf![row] > 0,
  );
  const scored = split.ordered
    ? await Examples.of(await pick(model.examples, tested), model.examples.lineage)
    : model.examples;
  const trial = new Trial(scored, options, size);
  const compared = !flatters && requested.scale === 'auto' && options.scale !== 'none';
  const candidates = [requested, ...(compared ? [{ ...requested, scale: 'none' as const }] : [])];
  const errors = candidates.map(() => new Float64Array(tested.length));
  await crossValidate(
    run,
    candidates.map((each, c) => ({
      requested: each,
      split,
      selections: flatters ? [model.selection] : undefined,
      hear(row, predicted) {
        const at = lowerBound(tested, row);
        errors[c][at] = trial.loss.error(at, predicted);
      },
    })),
    { background: true },
  );
  const lead = trial.lead(errors[0], trial.loss.baseline);
  const poor =
    classesOf(model, options.task).length !== 1 &&
    (size >= MIN_ROWS ? lead <= 1 : size >= MIN_ROWS / 2 && lead < 0);
  if (flatters && !poor) return undefined;
  return {
    measure: trial.loss.measure,
    score: trial.score(errors[0]),
    baseline: trial.score(trial.loss.baseline),
    poor,
    unscaled: compared ? trial.score(errors[1]) : undefined,
  };
}

/** Copies what it needs, and gives the steps of the review. Those need nothing more of the model, so it may change meanwhile. */
export async function prepareReview(
  run: Run,
  fitted?: FittedTable,
): Promise<(() => Promise<Review>)[]> {
  const { model, options, call } = run;
  const { examples } = model;
  const requested = { ...optionsToScore(run), coverage: undefined };
  const rowLimit = Math.max(
    2 * options.k,
    needsSelection(requested) ? MAX_ROWS.selecting : MAX_ROWS.fixed,
  );
  const size = Math.min(examples.size, rowLimit, Math.floor(MAX_NUMBERS / examples.dimensions));
  if (size < Math.min(examples.size, MIN_ROWS) || examples.size < 3) return [];
  checkExamples(model, options);
  const whole = size === examples.size;
  const rows =
    whole || !needsSelection(requested)
      ? await examples.cells.rows(call.signal)
      : (await contentOrder(examples, call.signal)).rows;
  const taken = spread(rows, size).sort();
  const sample = await partOf(examples, taken, call.signal);
  const space = await spaceOf(model, options, call.signal);
  const telling = whole || size >= MIN_ROWS * classesOf(model, options.task).length;

  const dominance = async (): Promise<Review> => ({
    dominant: await dominantFeature(sample, space, options.k, call.signal),
  });
  const dated = telling && dateColumns(model, await examples.cells.rows(call.signal)).length > 0;
  const drift = dated ? await (await loadDrift(run.call.signal)).driftOf(run) : undefined;
  const present = drift && (await examples.cells.rows(call.signal));
  const times = drift && Float64Array.from(taken, (row) => drift.times[lowerBound(present!, row)]);
  const onSample = { examples: sample, task: options.task, selection: model.selection };
  // This shares the arrays, whose rows no edit overwrites.
  const all = examples.size <= MAX_SHARED_ROWS ? await examples.all(call.signal) : undefined;
  const copy = all && {
    ...onSample,
    examples: await Examples.of(all, examples.lineage, call.signal),
  };
  const calibration = await calibrationOf(model, options, call.signal);

  /** A step is a small job, which is not worth a GPU's start-up even where the user names that backend. */
  const stepOn = (own: Model, work: (run: Run) => Promise<Review>) => (): Promise<Review> => {
    const searcher = new Searcher();
    const local = { ...options, backend: 'auto' as const };
    return work({ model: own, options: local, requested, searcher, call }).finally(() =>
      searcher.release(),
    );
  };
  const trusting = stepOn(copy ?? onSample, async (own) => ({
    heldOut: calibration ?? (copy && (await calibrate(own))),
  }));
  const scoring = stepOn(onSample, async (own) => {
    const score = await scoreOf(own, { ...requested, backend: 'auto' }, times);
    return { score: score && { ...score, sample: whole ? undefined : size, time: drift?.column } };
  });
  const shuffling = stepOn(
    copy && examples.size * examples.dimensions <= 4 * MAX_NUMBERS ? copy : onSample,
    async (own) => ({ importances: await importances(own) }),
  );
  const features = examples.schema?.features.length ?? examples.dimensions;
  const helping = async (): Promise<Review> => ({
    leftOut: await (await loadLeftOut(run.call.signal)).helpfulColumn(run, fitted!),
  });
  // Under a projection no feature has a term of its own in the distance.
  return [
    ...(isProjected(model, options) ? [] : [dominance]),
    ...(options.task === 'classification' && !drift ? [trusting] : []),
    ...(features > 1 && features <= MAX_SHUFFLED && size >= MIN_ROWS ? [shuffling] : []),
    ...(telling ? [scoring] : []),
    ...(fitted?.omittedTypes.size ? [helping] : []),
  ];
}
