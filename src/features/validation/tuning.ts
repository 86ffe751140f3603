/** A grid search, scored by cross-validation. */
import { CALL_RULES } from '../../base/call.js';
import { checkKeys } from '../../base/check-options.js';
import { knnError } from '../../base/error.js';
import type { Examples } from '../../model/examples/examples.js';
import { wantsChances } from '../../model/in-force.js';
import { readOption, type InForce, type KnnOptions } from '../../model/options.js';
import { checkExamples, type Run } from '../../model/run.js';
import {
  tallyFor,
  type ClassScores,
  type RegressionScores,
  type Tally,
} from '../../model/vote/tallies.js';
import { TASKS } from '../../model/vote/tasks.js';
import { METRICS } from '../../search/metrics/metrics.js';
import { correctionsOf } from '../selection/corrections.js';
import { K_GRID, mayEmbed } from '../selection/grid-search.js';
import { crossValidate, type Candidate } from './cross-validation.js';
import { withoutRanges } from './fold.js';
import { askedFolds, mostHeldOut, type EvaluateOptions } from './folds.js';

const USUAL_GRID = {
  k: K_GRID,
  metric: ['euclidean', 'manhattan', 'cosine'],
  weights: ['uniform', 'distance'],
  scale: ['none', 'standard', 'minmax'],
} as const;

/** The scalings that are worth trying on a table. Those of numbers would all leave a text as it is. */
export function tableScales(examples: Examples): InForce['scale'][] {
  const { features, raw } = examples.encoding;
  return [
    ...(raw.length < features.length
      ? ([...USUAL_GRID.scale, 'rank', 'learned'] as const)
      : (['none'] as const)),
    ...(mayEmbed(examples, { metric: 'euclidean' }) ? (['embedding'] as const) : []),
  ];
}

type Tunable = keyof typeof USUAL_GRID;

const TUNABLE = Object.keys(USUAL_GRID) as Tunable[];

type OneOrMore<Value> = Value | readonly Value[];

/** An option that is not listed keeps its present value. With none listed, a usual grid is tried. */
export type RegressionTuneOptions = EvaluateOptions & {
  [Name in Tunable]?: OneOrMore<
    Exclude<NonNullable<KnnOptions[Name]>, Name extends 'weights' ? never : 'auto'>
  >;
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
  const open = name === 'weights' ? -1 : read.indexOf('auto' as never);
  if (read.length === 0 || open >= 0) {
    throw knnError('invalidOption', { name, value: values[open] ?? values, expected: 'values' });
  }
  return [...new Set(read)] as InForce[Name][];
}

/** Those of the usual values of k that leave every fold enough to train on, under each of the scalings. */
export async function usualKs(
  run: Run,
  given: EvaluateOptions,
  scales: readonly InForce['scale'][],
): Promise<number[]> {
  const foldsFor = await askedFolds(run, given);
  let heldOut = 0;
  for (const scale of scales) {
    heldOut = Math.max(heldOut, await mostHeldOut(run, foldsFor({ k: 1, scale })));
  }
  return K_GRID.filter((k) => k === 1 || k <= run.model.examples.size - heldOut);
}

async function usualGrid(run: Run, given: TuneOptions): Promise<TuneOptions> {
  const { metric } = run.options;
  const fixedUnits = !!METRICS[metric].domain;
  const { examples } = run.model;
  const usual = examples.schema ? tableScales(examples) : USUAL_GRID.scale;
  const scale = fixedUnits ? (['none'] as const) : usual;
  return {
    ...USUAL_GRID,
    k: await usualKs(run, given, scale),
    scale,
    ...(fixedUnits && { metric }),
    ...(given.score === 'balancedAccuracy' && { classWeights: [null, 'balanced'] }),
  };
}

/** Each combination gets the score that `evaluate` would give under it. */
export async function tune(run: Run, given: TuneOptions): Promise<Ranking<{ options: Tried }>> {
  const { model, options } = run;
  const task = TASKS[options.task];
  checkKeys(given, [
    ...TUNABLE,
    'folds',
    'groups',
    'time',
    ...Object.keys(CALL_RULES),
    ...(task.numeric ? [] : ['classWeights', 'score']),
  ]);
  const score = given.score ?? task.rankings[0];
  if (!task.rankings.includes(score)) {
    throw knnError('invalidOption', { name: 'score', value: score, expected: task.rankings });
  }
  checkExamples(model, { ...options, k: 0 });
  const usual = [...TUNABLE, 'classWeights' as const].every(
    (name) => (given[name] ?? undefined) === undefined,
  );
  const grid = usual ? await usualGrid(run, given) : given;
  const each = <Name extends Tunable | 'classWeights'>(name: Name): InForce[Name][] =>
    listed(name, grid, options);
  const combinations = each('metric').flatMap((metric) =>
    each('scale').flatMap((scale) =>
      each('classWeights').flatMap((classWeights) =>
        each('weights').map((weights) => ({ metric, weights, scale, classWeights })),
      ),
    ),
  );
  const ks = each('k').sort((a, b) => a - b);

  const foldsFor = await askedFolds(run, given);
  const heedsCorrections = combinations.every(
    (tried) => tried.weights === 'auto' && !foldsFor({ ...tried, k: 1 }),
  );
  const corrections = heedsCorrections ? await correctionsOf(run) : undefined;
  const candidates: Candidate[] = [];
  const entries: { options: Tried; tally: Tally<object> }[] = [];
  for (const { classWeights, ...tried } of combinations) {
    const requested = withoutRanges({ ...run.requested, ...tried, classWeights, k: ks[0] });
    const folds = foldsFor(requested);
    const heldOut = await mostHeldOut(run, folds);
    const own = ks.map((k) => {
      checkExamples(model, { ...options, classWeights, k }, heldOut);
      const weighed = grid.classWeights && { classWeights: classWeights ?? null };
      return { options: { k, ...tried, ...weighed }, tally: tallyFor(options.task) };
    });
    entries.push(...own);
    // A threshold on chances needs a calibration for each k. Otherwise one pass serves all.
    const apart = options.threshold && wantsChances(requested, model);
    for (const part of apart ? own.map((entry) => [entry]) : [own]) {
      candidates.push({
        folds,
        requested: { ...requested, k: part[0].options.k },
        ks: apart ? undefined : ks,
        hear: (row, predicted, i) =>
          corrections?.has(row) || part[i].tally.add(model.examples.labelAt(row), predicted),
      });
    }
  }
  await crossValidate(run, candidates);
  const results = entries.map((entry) => ({ options: entry.options, ...entry.tally.scores() }));
  const scoreOf = (result: object): number => (result as Record<string, number>)[score];
  results.sort((a, b) => scoreOf(b) - scoreOf(a));
  return { best: results[0], results };
}
