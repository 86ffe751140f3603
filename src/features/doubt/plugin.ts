/** What held-out predictions say of a model's answers, and when that no longer holds. */
import { lazy } from '../../base/lazy.js';
import { isOutdated, type StepResult } from '../../model/basis.js';
import { keyOf, wantsChances, type ModelSelection } from '../../model/in-force.js';
import type { Model } from '../../model/model.js';
import type { Requested } from '../../model/options.js';
import type { FittedStep, ModelPlugin } from '../../model/seams.js';

/** The record of held-out predictions, with an entry for each in its arrays. It holds for any `coverage`, `unknown` and `threshold`. */
export interface Calibration extends StepResult {
  /** The size of the residual. For classes it is 0 if the vote was right, and otherwise 1 less the true class's chance. NaN for a lone group. */
  errors: Float64Array;
  /** In a regression, the spread of the neighbours' labels. */
  spreads: Float64Array;
  strangeness: Float64Array;
  folds: Float64Array;
  /** 1 where the row's copies voted. */
  copies: Float64Array;
  /** Those of the chances. Absent in a regression, and where too few rows could be held out. */
  coefficients?: Float64Array;
  /** What distances under the weights in force are to those under a fold's. */
  stretch: number;
  /** The options and the selection that it was made under. */
  key: string;
  selection?: ModelSelection;
  /** Set where the folds are blocks of time. */
  ordered?: true;
  /** Set where the user stopped it, so that it has no rows. */
  cancelled?: true;
  /** Set where some class had one group, so that its held-out rows could not be right. */
  lone?: true;
}

export function needsCalibration(requested: Requested, model: Model): boolean {
  return !!(requested.coverage || requested.unknown) || wantsChances(requested, model);
}

declare module '../../model/model.js' {
  interface Fitted {
    calibration: Calibration;
  }
}

const step: FittedStep = {
  activity: 'calibrate',
  isWanted: needsCalibration,
  isStale({ model, options, call }) {
    const { calibration, selection, examples } = model;
    return (
      calibration?.key !== keyOf(options) ||
      calibration.selection !== selection ||
      // A second group of a class changes all that is known of it.
      (calibration.lone && calibration.basis.edits !== examples.lineage.edits) ||
      isOutdated(model, calibration, call.signal)
    );
  },
  load: lazy(() => import('./calibrate.js')),
  kept: { key: 'calibration', file: lazy(() => import('./sections.js')) },
};

export const doubt: ModelPlugin = {
  steps: [step],
  doubt: {
    isBlind: ({ calibration }) => !!calibration && !calibration.coefficients,
    load: lazy(() => import('./assessor.js')),
  },
};
