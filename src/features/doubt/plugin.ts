/** What held-out predictions say of a model's answers, and when that no longer holds. */
import { lazy } from '../../base/lazy.js';
import { isOutdated, type StepResult } from '../../model/basis.js';
import { needsCalibration, type ModelSelection } from '../../model/in-force.js';
import type { Model } from '../../model/model.js';
import { ANSWER_SHAPING, type InForce } from '../../model/options.js';
import type { FittedStep, ModelPlugin } from '../../model/seams.js';

/** One entry per held-out row. */
export interface HeldOutScores {
  /** The size of its residual, or the nonconformity of its class, which is 0 if that was predicted. */
  errors: Float64Array;
  /** In a regression the spread of its neighbours' labels, and otherwise the winner's share of the vote. */
  agreement: Float64Array;
  strangeness: Float64Array;
}

/** It holds for any `coverage` and `unknown`. */
export interface Calibration extends HeldOutScores, StepResult {
  /** The options and the selection that it was made under. */
  key: string;
  selection?: ModelSelection;

  /** Set where the user stopped it, so that it has no rows. */
  cancelled?: true;
  /** Set where some class had one group, so that its held-out rows could not be right. */
  lone?: true;
}

export function keyOf(options: InForce): string {
  return JSON.stringify([
    options.task,
    options.threshold,
    ...ANSWER_SHAPING.map((name) => options[name]),
  ]);
}

/** The model's own, if it was made for these options and the examples have not outgrown it. */
export async function calibrationOf(
  model: Model,
  options: InForce,
  signal?: AbortSignal,
): Promise<Calibration | undefined> {
  const { calibration, selection, examples } = model;
  const fits =
    examples.size > 0 &&
    calibration?.key === keyOf(options) &&
    calibration.selection === selection &&
    // A second group of a class changes all that is known of it.
    (!calibration.lone || calibration.basis.edits === examples.lineage.edits);
  return fits && !(await isOutdated(model, calibration, signal)) ? calibration : undefined;
}

declare module '../../model/model.js' {
  interface Fitted {
    calibration: Calibration;
  }
}

export const loadAssessor = lazy(() => import('./assessor.js'));

const step: FittedStep = {
  activity: 'calibrate',
  deferred: true,
  isWanted: needsCalibration,
  isStale: async ({ model, options, call }) => !(await calibrationOf(model, options, call.signal)),
  load: lazy(() => import('./calibrate.js')),
  kept: { key: 'calibration', file: lazy(() => import('./sections.js')) },
};

export const doubt: ModelPlugin = { steps: [step], assessor: loadAssessor };
