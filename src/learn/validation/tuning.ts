import { checkKeys } from '../../core/check-options.js';
import { knnError } from '../../core/error.js';
import type { Chosen } from '../selection/selection.js';
import { readOption, type InForce, type KnnOptions } from '../options.js';
import { CALL_RULES, subProgress } from '../../core/call.js';
import { classFactors } from '../classification/class-weights.js';
import { requireExamples, type Run } from '../run.js';
import type { Voters } from '../voters.js';
import { classScoring, type ClassScores } from '../classification/scores.js';
import { crossValidate, type FoldScorer } from './cross-validation.js';
import { splitFor, type EvaluateOptions } from './folds.js';
import { regressionScoring, type RegressionScores } from '../regression/scores.js';
import type { Scoring } from './scores.js';

const USUAL_GRID = {
  k: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 13, 15, 17, 19, 21, 25, 30],
  metric: ['euclidean', 'manhattan', 'cosine'],
  weights: ['uniform', 'distance'],
  scale: ['none', 'standard', 'minmax'],
} as const;

const TABLE_SCALES = [...USUAL_GRID.scale, 'rank', 'learned'] as const;

type Tunable = keyof typeof USUAL_GRID;

const TUNABLE = Object.keys(USUAL_GRID) as Tunable[];

type OneOrMore<Value> = Value | readonly Value[];

/** An option that is not listed keeps its present value. With none listed, a usual grid is tried. */
export type RegressionTuneOptions = EvaluateOptions & {
  [Name in Tunable]?: OneOrMore<Exclude<NonNullable<KnnOptions[Name]>, 'auto'>>;
};

export interface TuneOptions extends RegressionTuneOptions {
  /** In a list, `null` stands for none. */
  classWeights?: OneOrMore<Exclude<KnnOptions['classWeights'], undefined>>;
  /** What the results are ranked by. */
  score?: keyof ClassScores;
}

type Tried = Pick<InForce, Tunable> & Pick<KnnOptions, 'classWeights'>;

interface Ranking<Result> {
  best: Result;
  /** Best first. Equal scores keep the order of the grid. */
  results: Result[];
}

export type TuningResult = ClassScores & { options: Tried };
export type Tuning = Ranking<TuningResult>;
export type RegressionTuning = Ranking<RegressionScores & { options: Tried }>;

function listed<Name extends Tunable | 'classWeights'>(
  name: Name,
  grid: TuneOptions,
  present: InForce,
): InForce[Name][] {
  const values: unknown[] = [grid[name] ?? present[name]].flat();
  const read = values.map((value) =>
    name === 'classWeights' && !value ? undefined : readOption(name, value),
  );
  if (read.length === 0 || read.includes('auto' as never)) {
    throw knnError('invalidOption', {
      name,
      value: values[read.indexOf('auto' as never)] ?? values,
      expected: 'values',
    });
  }
  return [...new Set(read)] as InForce[Name][];
}

/** One search per metric and scaling, at the largest k, serves every k and every weighting. */
async function tune<Scores extends object>(
  run: Run,
  given: TuneOptions,
  scoring: Scoring<Scores, Voters>,
): Promise<Ranking<Scores & { options: Tried }>> {
  const { model, options } = run;
  const { examples } = model;
  const score = (given.score ?? scoring.names[0]) as keyof Scores & string;
  if (!scoring.names.includes(score)) {
    throw knnError('invalidOption', { name: 'score', value: score, expected: scoring.names });
  }
  requireExamples(model, { ...options, k: 0 });
  const usual = [...TUNABLE, 'classWeights' as const].every(
    (name) => (given[name] ?? undefined) === undefined,
  );
  const grid: TuneOptions = !usual
    ? given
    : {
        ...USUAL_GRID,
        ...(model.encoder && { scale: TABLE_SCALES }),
        ...(options.metric === 'haversine' && { metric: options.metric, scale: 'none' }),
        ...(score === 'balancedAccuracy' && { classWeights: [null, 'balanced'] }),
      };
  const scales = listed('scale', grid, options);
  const spaces = listed('metric', grid, options).flatMap((metric) =>
    scales.map((scale) => ({ metric, scale })),
  );
  const weightings = listed('classWeights', grid, options).flatMap((classWeights) =>
    listed('weights', grid, options).map((weights) => ({ weights, classWeights })),
  );
  if (options.task === 'classification') {
    for (const each of weightings) classFactors(examples, each.classWeights);
  }

  // Weights that are learned must not have seen the rows that score them, which takes folds.
  let ks = listed('k', grid, options).sort((a, b) => a - b);
  const plain = await splitFor(run, given, false, 0);
  if (usual) ks = ks.filter((k) => k === 1 || k <= examples.size - plain.heldOut);
  const largestK = ks[ks.length - 1];
  requireExamples(model, { ...options, k: largestK }, plain.heldOut);
  const learning =
    plain.foldOf || !scales.includes('learned')
      ? plain
      : await splitFor(run, given, true, largestK);
  const choices: Chosen[] = [];

  const results: (Scores & { options: Tried })[] = [];
  for (const [step, { metric, scale }] of spaces.entries()) {
    const tallies = weightings.map(() => ks.map(() => scoring.tally(examples)));
    const scorer: FoldScorer = (training) => {
      const all = weightings.map((weighting) =>
        scoring.voters(training, { ...options, ...weighting }),
      );
      return (row, batch, at, self) =>
        all.forEach((voters, w) => {
          voters.open(batch, at, self);
          for (let i = 0; i < ks.length; i++) tallies[w][i].add(row, voters.predict(ks[i]));
        });
    };
    const call = subProgress(run.call, step / spaces.length, (step + 1) / spaces.length);
    await crossValidate(
      { ...run, requested: { ...options, metric, scale, k: largestK }, call },
      scale === 'learned' ? { split: learning, scorer, choices } : { split: plain, scorer },
    );
    weightings.forEach(({ weights, classWeights = null }, w) => {
      const tried = { metric, weights, scale, ...(grid.classWeights && { classWeights }) };
      ks.forEach((k, i) => results.push({ options: { k, ...tried }, ...tallies[w][i].scores() }));
    });
  }
  results.sort((a, b) => (b[score] as number) - (a[score] as number));
  return { best: results[0], results };
}

const COMMON_KEYS = [...TUNABLE, 'folds', 'groups', ...Object.keys(CALL_RULES)];

export async function tuneClasses(run: Run, given: TuneOptions): Promise<Tuning> {
  checkKeys(given, [...COMMON_KEYS, 'classWeights', 'score']);
  return tune(run, given, classScoring);
}

export async function tuneRegression(
  run: Run,
  given: RegressionTuneOptions,
): Promise<RegressionTuning> {
  checkKeys(given, COMMON_KEYS);
  return tune(run, given, regressionScoring);
}
