import { checkKeys } from '../../core/check-options.js';
import type { Chosen } from '../selection/selection.js';
import type { Label } from '../../core/label.js';
import { CALL_RULES, subProgress } from '../../core/call.js';
import { inBlocks } from '../../core/scheduling.js';
import { classFactors } from '../classification/class-weights.js';
import { Residuals } from '../regression/residuals.js';
import { requireExamples, type Run } from '../run.js';
import type { Voters } from '../voters.js';
import { classScoring, confusionOf, type Evaluation } from '../classification/scores.js';
import { crossValidate, type FoldScorer } from './cross-validation.js';
import { markCopies } from './duplicates.js';
import { splitFor, type EvaluateOptions, type Split } from './folds.js';
import { regressionScoring, type RegressionEvaluation } from '../regression/scores.js';
import type { Reliability, Scoring } from './scores.js';

function deviation(values: number[]): number {
  const mean = values.reduce((sum, value) => sum + value) / values.length;
  return Math.sqrt(
    values.reduce((sum, value) => sum + (value - mean) * (value - mean), 0) / values.length,
  );
}

/** A model whose choosing was cancelled is judged by the values that stand in. */
function asJudged(run: Run): Run {
  const { model, requested, options } = run;
  if (!model.chosen?.cancelled) return run;
  const scale = options.scale === 'learned' && !model.chosen.learned ? 'standard' : options.scale;
  return { ...run, requested: { ...requested, k: options.k, scale } };
}

/** `hear` gets the prediction of each example. */
async function evaluate<Scores extends object, V extends Voters>(
  given: Run,
  split: EvaluateOptions,
  scoring: Scoring<Scores, V>,
  hear: (row: number, predicted: Label | null, voters: V) => void,
): Promise<Scores & Reliability> {
  const run = asJudged(given);
  const { model, requested, options, call } = run;
  const { examples } = model;
  const k = requested.k === 'auto' ? 1 : requested.k;
  const choosing =
    requested.k === 'auto' || requested.scale === 'auto' || requested.scale === 'learned';
  const folding = await splitFor(run, split, choosing, k);
  requireExamples(model, { ...options, k }, folding.heldOut);
  const { copies, count } = await markCopies(model, call.signal);
  const share = count === 0 ? 1 : choosing ? 0.9 : 0.5;
  const choices: Chosen[] = [];
  const mainScore = (tally: { scores(): Scores }): number =>
    tally.scores()[scoring.names[0]] as number;
  const scorerFor =
    (use: (row: number, predicted: Label | null, voters: V, fold: number) => void): FoldScorer =>
    (training, inFold, fold) => {
      const voters = scoring.voters(training, inFold);
      return (row, batch, at, self) =>
        use(row, voters.open(batch, at, self).predict(inFold.k), voters, fold);
    };

  const all = scoring.tally(examples);
  const byFold: (typeof all)[] = [];
  let unanswered = 0;
  await crossValidate(
    { ...run, call: subProgress(call, 0, share) },
    {
      split: folding,
      choices,
      scorer: scorerFor((row, predicted, voters, fold) => {
        all.add(row, predicted);
        if (folding.foldOf) (byFold[fold] ??= scoring.tally(examples)).add(row, predicted);
        if (predicted === null) unanswered++;
        hear(row, predicted, voters);
      }),
    },
  );

  // The same again without the copies, if that leaves every fold enough to train on.
  let gain: number | null = count === 0 ? 0 : null;
  const keep = (row: number): boolean => !copies[row];
  if (count > 0 && examples.size - count - (await mostHeldOut(run, folding, keep)) >= k) {
    const distinct = scoring.tally(examples);
    const scorer = scorerFor((row, predicted) => distinct.add(row, predicted));
    await crossValidate(
      { ...run, onPlan: undefined, call: subProgress(call, share, 1) },
      { split: folding, choices, keep, scorer },
    );
    gain = mainScore(all) - mainScore(distinct);
  }
  return {
    ...all.scores(),
    folds: folding.foldOf ? folding.folds : null,
    spread: folding.foldOf ? deviation(byFold.map(mainScore)) : null,
    duplicates: { count, gain },
    unanswered,
  };
}

async function mostHeldOut(
  { model, call }: Run,
  { foldOf, folds }: Split,
  keep: (row: number) => boolean,
): Promise<number> {
  if (!foldOf) return 1;
  const sizes = new Uint32Array(folds);
  for (const row of await model.examples.corpus.rows(call.signal, keep)) sizes[foldOf[row]]++;
  return sizes.reduce((a, b) => Math.max(a, b));
}

function check({ model, options }: Run, given: EvaluateOptions): void {
  checkKeys(given, ['folds', 'groups', ...Object.keys(CALL_RULES)]);
  requireExamples(model, { ...options, k: 0 });
}

export async function evaluateClasses(run: Run, given: EvaluateOptions): Promise<Evaluation> {
  check(run, given);
  classFactors(run.model.examples, run.options.classWeights);
  const confusion = await confusionOf(run.model.examples, run.call.signal);
  return { ...(await evaluate(run, given, classScoring, confusion.add)), ...confusion.result() };
}

export async function evaluateRegression(
  run: Run,
  given: EvaluateOptions,
): Promise<RegressionEvaluation> {
  check(run, given);
  const { examples } = run.model;
  const { signal } = run.call;
  const byRow = new Float64Array(examples.corpus.count);
  const scores = await evaluate(
    run,
    given,
    regressionScoring,
    (row, value) => (byRow[row] = (value as number) ?? NaN),
  );
  const rows = await examples.corpus.rows(signal);
  const [actual, predicted] = [new Float64Array(rows.length), new Float64Array(rows.length)];
  const guessingMean = new Residuals();
  await inBlocks(rows.length, 8, { signal }, (start, end) => {
    for (let i = start; i < end; i++) {
      actual[i] = examples.labelAt(rows[i]) as number;
      predicted[i] = byRow[rows[i]];
      guessingMean.add(actual[i], null);
    }
  });
  return {
    ...scores,
    baseline: guessingMean.rmse,
    predictions: { ids: await examples.idsAt(rows, signal), actual, predicted },
  };
}
