/** Makes the record of held-out predictions that confidence, `coverage` and `unknown` go by. */
import { lazy } from '../../base/lazy.js';
import { spread } from '../../base/sampling.js';
import { basisOf } from '../../model/basis.js';
import { trainingSetOf } from '../../model/examples/training-set.js';
import { keyOf } from '../../model/in-force.js';
import { checkExamples, type Run } from '../../model/run.js';
import type { Fitter } from '../../model/seams.js';
import type { VoteCounter } from '../../model/vote/classification.js';
import { TASKS } from '../../model/vote/tasks.js';
import {
  forEachHeldOut,
  learnsInFolds,
  searchHeldOut,
  WORTH_WORKERS,
  type HeldOut,
} from '../selection/held-out.js';
import { TRIED_ROWS } from '../selection/sample.js';
import { splitOf, testedRows, type Split } from '../selection/split.js';
import { chancesOf, fitChances, letLead, typicalOf, UNFITTED, type Case } from './chances.js';
import type { Calibration } from './plugin.js';
import { Surroundings, widthFor } from './surroundings.js';

const loadCorrections = lazy(() => import('../selection/corrections.js'));
const loadInForce = lazy(() => import('./in-force-strangeness.js'));
const loadLone = lazy(() => import('./lone-classes.js'));
const loadUnseen = lazy(() => import('./unseen-rows.js'));

/** With this many rows, a coverage of 90% is met to within about 0.9 points. */
const MAX_ROWS = 1200;

/** With fewer held-out rows, no chance is stated. */
const MIN_ROWS = 10;

/** The rows of a group are much alike, so a group of the mean size counts as this many. Every row counts the same, as in the score. */
const GROUP_WEIGHT = 2;

/** A class's only group has just other classes to be near to. A row of that class is expected within this share of their distance. */
const LONE = 0.6;

/** The rows that a calibration is made of. Under a learned scaling they are of the folds that the choice has learned already. */
function calibrationRows(split: Split, { model, options }: Run): Uint32Array {
  const rows = testedRows(
    split,
    learnsInFolds(model.examples, options.scale, split) && !split.ordered ? TRIED_ROWS : Infinity,
  );
  return spread(rows, split.oneGroup ? 0 : Math.min(rows.length, MAX_ROWS));
}

/** `cancelled` makes one of no rows. */
export async function calibrate(given: Run, cancelled?: true): Promise<Calibration> {
  const { model, call } = given;
  const { examples } = model;
  // The record is of the vote, whatever a threshold then makes of it. It is too small a job for a GPU.
  const options = { ...given.options, threshold: undefined, backend: 'auto' as const };
  checkExamples(model, { ...options, k: 1 });
  const { numeric, voters: votersOf } = TASKS[options.task];
  const training = await trainingSetOf(examples, call.signal);
  const split = await splitOf(examples, options.task, call.signal);
  const [voters, around] = [votersOf(training, options), new Surroundings(training, options)];
  const lone =
    numeric || !examples.fields.group
      ? new Set()
      : (await loadLone(call.signal)).loneClasses(examples, split);
  const weight = Math.min(1, (GROUP_WEIGHT * split.units) / examples.size);

  const [errors, spreads, distances, heard, copies]: number[][] = [[], [], [], [], []];
  const cases: Case[] = [];
  const run = { ...given, options, passing: undefined, onPlan: undefined };
  const unseen =
    !cancelled &&
    options.scale === 'embedding' &&
    model.selection?.embedding &&
    examples.size >= WORTH_WORKERS
      ? (await loadUnseen(call.signal)).unseenRows(examples, split, MAX_ROWS)
      : undefined;
  let rows = cancelled ? new Uint32Array(0) : (unseen ?? calibrationRows(split, run));
  if (!cancelled && examples.fields.taught) {
    const corrections = await (await loadCorrections(call.signal)).correctionsOf(run);
    rows = rows.filter((row) => !corrections.has(row));
  }
  function record(part: HeldOut): Promise<void> {
    const width = widthFor(options, part.available);
    return searchHeldOut(part, width, (row, ...found) => {
      const predicted = voters.open(...found).predict(part.run.options.k);
      if (numeric && predicted === null) return;
      around.look(found, width);
      const code = examples.fields.label[row];
      distances.push(around.strangeness());
      heard.push(row);
      copies.push(Number(voters.isCopy));
      spreads.push(numeric ? around.spread(predicted as number) : 0);
      errors.push(
        numeric ? Math.abs((examples.labels[code] as number) - (predicted as number)) : NaN,
      );
      if (numeric || lone.has(code)) return;
      const evidence = around.evidence(voters as VoteCounter);
      cases[errors.length - 1] = [
        evidence,
        examples.classes.positionOf[code],
        weight,
        split.foldOf[row],
      ];
    });
  }
  await forEachHeldOut({ ...run, searcher: undefined }, rows, record, unseen && { split });
  let strangeness = distances;
  if (options.scale === 'learned' && learnsInFolds(examples, options.scale, split)) {
    const { strangenessInForce } = await loadInForce(call.signal);
    strangeness = await strangenessInForce(run, split, heard, distances, around);
  }
  const stretch = (typicalOf(strangeness) || 1) / (typicalOf(distances) || 1);

  const known = cases.filter(Boolean);
  for (const [evidence] of known) evidence.strangeness *= stretch;
  const coefficients =
    known.length >= MIN_ROWS ? await fitChances(known, split.folds, call.signal) : undefined;
  const chances = new Float64Array(numeric ? 0 : examples.classes.labels.length);
  cases.forEach(([evidence, actual, , fold], i) => {
    chancesOf(evidence, coefficients ?? UNFITTED, chances, fold);
    if (!options.classWeights) letLead(evidence.winner, chances);
    errors[i] = actual === evidence.winner ? 0 : 1 - chances[actual];
  });
  return {
    errors: Float64Array.from(errors),
    spreads: Float64Array.from(spreads),
    strangeness: Float64Array.from(
      heard,
      (row, i) => strangeness[i] * (lone.has(examples.fields.label[row]) ? LONE : 1),
    ),
    folds: Float64Array.from(heard, (row) => split.foldOf[row]),
    copies: Float64Array.from(copies),
    coefficients,
    stretch,
    key: keyOf(options),
    selection: model.selection,
    task: options.task,
    basis: await basisOf(model, options.task, call.signal),
    ordered: split.ordered,
    cancelled,
    lone: lone.size > 0 || split.oneGroup,
  };
}

export const fit: Fitter['fit'] = async (run) => ({ calibration: await calibrate(run) });

export const fallback: Fitter['fit'] = async (run) => ({ calibration: await calibrate(run, true) });
