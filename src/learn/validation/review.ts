/** A look at the model in force, for an interface that says how good it is and warns of what makes it doubtful. */
import { rowAt } from '../../core/matrix.js';
import { spread } from '../../core/sampling.js';
import { contentOrder } from '../../dataset/content-order.js';
import { Examples } from '../../dataset/examples.js';
import { pick } from '../../dataset/records.js';
import { trainingSetOf } from '../../dataset/training-set.js';
import { distanceShares } from '../../metrics/shares.js';
import type { Space } from '../../metrics/space.js';
import { Searcher } from '../../search/searcher.js';
import { classesOf } from '../model.js';
import type { Requested } from '../options.js';
import { checkExamples, type Run } from '../run.js';
import { scanSample } from '../selection/scan-sample.js';
import { needsSelection } from '../selection/selection.js';
import { Trial } from '../selection/trial.js';
import { spaceOf } from '../space.js';
import type { Loss } from '../task.js';
import { crossValidate, optionsToScore } from './cross-validation.js';
import { splitter } from './folds.js';
import type { Warning } from '../../core/messages/warnings.js';
import type { FittedTable } from '../fit.js';
import { isProjected } from '../search-space.js';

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
}

export interface Review {
  /** A feature that makes up nearly all of the distance to the neighbours. */
  dominant?: { name: string; share: number };
  score?: Score;
  /** Names a column that is left out, although it would help. */
  leftOut?: Warning;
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

async function scoreOf(run: Run, requested: Requested): Promise<Score | undefined> {
  const { model, options } = run;
  const { size } = model.examples;
  const folded = await (await splitter(run, {}))(requested);
  const flatters = !!folded.foldOf && folded.folds > MAX_FOLDS;
  const split = flatters ? { folds: size, heldOut: 1 } : folded;
  if (requested.k !== 'auto' && requested.k > size - split.heldOut) return undefined;
  const trial = new Trial(model.examples, options, size);
  const compared = !flatters && requested.scale === 'auto' && options.scale !== 'none';
  const candidates = [requested, ...(compared ? [{ ...requested, scale: 'none' as const }] : [])];
  const errors = candidates.map(() => new Float64Array(size));
  await crossValidate(
    run,
    candidates.map((each, c) => ({
      requested: each,
      split,
      selections: flatters ? [model.selection] : undefined,
      hear: (row, predicted) => (errors[c][row] = trial.loss.error(row, predicted)),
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
  const requested = optionsToScore(run);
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
  const records = await pick(examples, spread(rows, size).sort(), call.signal);
  const sample = await Examples.of(records, { ...examples.lineage, relabelled: true }, call.signal);
  const space = await spaceOf(model, options, call.signal);
  const telling = whole || size >= MIN_ROWS * classesOf(model, options.task).length;

  const dominance = async (): Promise<Review> => ({
    dominant: await dominantFeature(sample, space, options.k, call.signal),
  });
  const scoring = async (): Promise<Review> => {
    const searcher = new Searcher();
    // It is a small job, which is not worth a GPU's start-up even where the user names that backend.
    const own = {
      ...run,
      model: { examples: sample, task: options.task, selection: model.selection },
      searcher,
      onPlan: undefined,
    };
    const score = await scoreOf(own, { ...requested, backend: 'auto' }).finally(() =>
      searcher.release(),
    );
    return { score: score && { ...score, sample: whole ? undefined : size } };
  };
  const helping = async (): Promise<Review> => ({
    leftOut: await (await import('./left-out.js')).helpfulColumn(run, fitted!),
  });
  // Under a projection no feature has a term of its own in the distance.
  return [
    ...(isProjected(model, options) ? [] : [dominance]),
    ...(telling ? [scoring] : []),
    ...(fitted?.omittedTypes.size ? [helping] : []),
  ];
}
