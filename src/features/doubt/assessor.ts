/** Gives answers their conformal interval or set, and tells which rows are unknown. */
import type { Warning } from '../../base/error.js';
import type { Assessor } from '../../model/answers.js';
import type { TrainingSet } from '../../model/examples/training-set.js';
import { compareLabels, type Label } from '../../model/label.js';
import type { InForce } from '../../model/options.js';
import type { Run } from '../../model/run.js';
import { TASKS } from '../../model/vote/tasks.js';
import type { LeftOut, Verdict } from '../../model/vote/voters.js';
import type { NeighborBatch } from '../../search/types.js';
import { doubtWarning } from './messages.js';
import type { Calibration } from './plugin.js';
import { nonconformity, Surroundings, widthFor } from './surroundings.js';

/** An interval's width is in proportion to the neighbours' spread plus one of these multiples of the mean spread. */
const FLOORS = [8, 4, 2, 1, 0.5, 0.25];

/** With too few rows for `unknown`, a row must be this many times as strange as the strangest. */
const FAR = 1.5;

/** The conformal quantile: a new score is at most this with at least the chance `share`. Infinity if there are too few. */
function quantile(scores: Float64Array, share: number): number {
  return (
    scores.toSorted()[Math.max(1, Math.ceil((scores.length + 1) * share - 1e-9)) - 1] ?? Infinity
  );
}

interface Limits {
  /** The greatest nonconformity, or the greatest residual in units of spread + `floor`. */
  error: number;
  floor: number;
  strangeness: number;
}

/** Of the floors, it takes the one whose intervals are narrowest on the held-out rows. */
function intervalLimits(
  { errors, agreement }: Calibration,
  coverage: number,
): Omit<Limits, 'strangeness'> {
  const mean = agreement.reduce((a, b) => a + b, 0) / agreement.length || 1;
  return FLOORS.map((multiple) => {
    const floor = multiple * mean;
    return {
      floor,
      error: quantile(
        errors.map((error, i) => error / (agreement[i] + floor)),
        coverage,
      ),
    };
  }).reduce((a, b) => (b.error * (mean + b.floor) < a.error * (mean + a.floor) ? b : a));
}

const kept = new WeakMap<Calibration, Limits & Pick<InForce, 'coverage' | 'unknown'>>();

function limitsOf(calibration: Calibration, { coverage, unknown, task }: InForce): Limits {
  const known = kept.get(calibration);
  if (known && known.coverage === coverage && known.unknown === unknown) return known;
  const { errors, strangeness } = calibration;
  const strangest = strangeness.reduce((a, b) => Math.max(a, b), 0) || Infinity;
  const limit = unknown === undefined ? Infinity : quantile(strangeness, 1 - unknown);
  const limits = {
    ...(TASKS[task].numeric
      ? intervalLimits(calibration, coverage ?? 1)
      : { floor: 0, error: quantile(errors, coverage ?? 1) }),
    strangeness: unknown !== undefined && limit === Infinity ? FAR * strangest : limit,
  };
  kept.set(calibration, { ...limits, coverage, unknown });
  return limits;
}

export class ConformalAssessor implements Assessor {
  readonly width: number;
  readonly warnings: Warning[] = [];
  readonly #options: InForce;
  readonly #limits: Limits;
  readonly #around: Surroundings;
  /** Nothing in a regression. */
  readonly #classes?: readonly Label[];

  /** `available` is how many examples can be a query's neighbours. */
  constructor(
    training: TrainingSet,
    options: InForce,
    calibration: Calibration,
    available: number,
  ) {
    const { coverage, task } = options;
    this.width = widthFor(options, available);
    this.#options = options;
    this.#limits = limitsOf(calibration, options);
    this.#around = new Surroundings(training, options);
    this.#classes = TASKS[task].numeric ? undefined : training.examples.classes.labels;
    if (calibration.cancelled) this.warnings.push(doubtWarning('notCalibrated'));
    else if (
      coverage !== undefined &&
      Math.ceil((calibration.errors.length + 1) * coverage - 1e-9) > calibration.errors.length
    ) {
      this.warnings.push(
        doubtWarning('tooFewForCoverage', {
          coverage,
          needed: Math.ceil(coverage / (1 - coverage) - 1e-9),
        }),
      );
    }
  }

  assess(verdict: Verdict, batch: NeighborBatch, at: number, leftOut?: LeftOut): Verdict {
    const { label } = verdict;
    const { error, floor, strangeness } = this.#limits;
    const around = this.#around.open(batch, at, leftOut);
    if (this.width > 0) around.take(this.width);
    const support = this.#classes && around.support();
    if (around.strangeness(support) > strangeness) return this.asUnknown(verdict);
    if (this.#options.coverage === undefined) return verdict;
    if (support) {
      const possible =
        error >= 2 ? this.#classes! : [...new Set([label ?? [], ...support.keys()].flat())];
      const scoreOf = (each: Label): number => nonconformity(each, label, support);
      const set = possible.filter((each) => scoreOf(each) <= error);
      return {
        ...verdict,
        set: set.sort((a, b) => scoreOf(a) - scoreOf(b) || compareLabels(a, b)),
      };
    }
    if (label === null) return verdict;
    const reach = error * (around.spread(label as number) + floor);
    return { ...verdict, interval: [(label as number) - reach, (label as number) + reach] };
  }

  asUnknown(verdict: Verdict): Verdict {
    const { unknown, coverage } = this.#options;
    if (unknown === undefined) return verdict;
    const bounds = this.#classes
      ? { set: [...this.#classes] }
      : { interval: [-Infinity, Infinity] as [number, number] };
    return {
      label: null,
      confidence: this.#classes ? 0 : NaN,
      unknown: true,
      ...(coverage !== undefined && bounds),
    };
  }
}

export function assessorFor({ model, options, passing }: Run, training: TrainingSet): Assessor {
  return new ConformalAssessor(
    training,
    options,
    model.calibration!,
    passing?.size ?? model.examples.size,
  );
}
