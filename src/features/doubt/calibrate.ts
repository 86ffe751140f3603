/** Cross-conformal calibration: scores rows that the model in force, or its like, has not seen. It loads on demand. */

import { basisOf } from '../../model/basis.js';
import { isLearned } from '../../model/in-force.js';
import { checkExamples, type Run } from '../../model/run.js';
import type { Fitter } from '../../model/seams.js';
import { TASKS } from '../../model/vote/tasks.js';
import { forEachHeldOut, leftOutInTurn, searchHeldOut } from '../selection/held-out.js';
import { keyOf, type Calibration } from './plugin.js';
import { nonconformity, Surroundings, widthFor } from './surroundings.js';

/** With this many rows, a coverage of 90% is met to within about 0.7 points. */
const MAX_ROWS = 2000;

const TYPICAL_ROWS = 600;

/** A class's only group has just other classes to be near to. A row of that class is expected within this share of their distance. */
const LONE = 0.6;

/** The mean strangeness of a model's own examples. Each learned map has a scale of its own, and this compares two. */
async function typicalStrangeness(run: Run): Promise<number> {
  const part = await leftOutInTurn({ ...run, call: { signal: run.call.signal } }, TYPICAL_ROWS);
  const around = new Surroundings(part.training, run.options);
  const width = widthFor({ ...run.options, k: 1 }, part.available);
  let sum = 0;
  if (width === 0) return sum;
  await searchHeldOut(part, part.queries, width, (_, batch, at, leftOut) => {
    around.open(batch, at, leftOut).take(width);
    sum += around.strangeness();
  });
  return sum / part.rows.length;
}

/** `cancelled` makes one of no rows. */
export async function calibrate(run: Run, cancelled?: true): Promise<Calibration> {
  const { model, options, call } = run;
  checkExamples(model, { ...options, k: 1 });
  const { numeric, voters: votersOf } = TASKS[options.task];
  const [errors, agreement, strangeness]: number[][] = [[], [], []];
  let typical: number | undefined;
  let lone: true | undefined;
  await forEachHeldOut(run, cancelled ? 0 : MAX_ROWS, async (part) => {
    const { training, run: own } = part;
    const [voters, around] = [
      votersOf(training, own.options),
      new Surroundings(training, own.options),
    ];
    const width = widthFor(own.options, part.available);
    const ratio = !isLearned(own.options.scale)
      ? 1
      : (typical ??= await typicalStrangeness(run)) / (await typicalStrangeness(own));
    const factor = ratio > 0 && ratio < Infinity ? ratio : 1;
    await searchHeldOut(part, part.queries, width, (query, batch, at, leftOut) => {
      const actual = model.examples.labelAt(part.rows[query]);
      const predicted = voters.open(batch, at, leftOut).predict(own.options.k);
      if (numeric && predicted === null) return;
      around.open(batch, at, leftOut).take(width);
      const support = numeric ? undefined : around.support();
      errors.push(
        support
          ? nonconformity(actual, predicted, support)
          : Math.abs((actual as number) - (predicted as number)),
      );
      agreement.push(support ? voters.verdict().confidence : around.spread(predicted as number));
      const alone =
        !numeric &&
        !!model.examples.fields.group &&
        !training.examples.labelCounts.codeOf.has(actual);
      if (alone) lone = true;
      strangeness.push(
        factor * (alone ? LONE * around.strangeness() : around.strangeness(support)),
      );
    });
  });
  return {
    errors: Float64Array.from(errors),
    agreement: Float64Array.from(agreement),
    strangeness: Float64Array.from(strangeness),
    key: keyOf(options),
    selection: model.selection,
    task: options.task,
    basis: await basisOf(model, options.task, call.signal),
    cancelled,
    lone,
  };
}

export const fit: Fitter['fit'] = async (run) => ({ calibration: await calibrate(run) });

export const fallback: Fitter['fit'] = async (run) => ({ calibration: await calibrate(run, true) });
