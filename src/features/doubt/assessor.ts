/** Gives answers their chance of being right and their interval or set, and tells which rows are unknown. */
import type { Warning } from '../../base/error.js';
import { TIE_TOLERANCE } from '../../base/tolerance.js';
import type { Assessor } from '../../model/answers.js';
import type { Examples } from '../../model/examples/examples.js';
import type { TrainingSet } from '../../model/examples/training-set.js';
import type { Label } from '../../model/label.js';
import type { InForce } from '../../model/options.js';
import type { Run } from '../../model/run.js';
import type { VoteCounter } from '../../model/vote/classification.js';
import { TASKS } from '../../model/vote/tasks.js';
import type { Found, Probability, Verdict, Voters } from '../../model/vote/voters.js';
import { calibrate } from './calibrate.js';
import { chancesOf, letLead, UNFITTED } from './chances.js';
import { limitsOf, type Limits } from './limits.js';
import { doubtWarning } from './messages.js';
import { keyOf, type Calibration } from './plugin.js';
import { Surroundings, widthFor } from './surroundings.js';

/** The held-out rows say nothing of a row with one of these warnings, however near its neighbours seem. */
export const isBeyond = (warnings: Warning[]): boolean =>
  warnings.some(({ code }) => ['outOfRange', 'unknownWords', 'noValues'].includes(code));

const kept = new WeakMap<object, Map<string, unknown>>();

/** What has been worked out for a calibration, or for one version of the examples, under a name. */
function memoryOf<Value>(owner: object): Map<string, Value> {
  return (kept.get(owner) ?? kept.set(owner, new Map()).get(owner)) as Map<string, Value>;
}

/** An interval stays on the side of 0 that all labels are on. */
function boundsOf({ lineage, labels, labelCounts }: Examples): number[] {
  const memory = memoryOf<number[]>(lineage);
  if (!memory.has('')) {
    const has = (sign: number): boolean =>
      labels.some((label, code) => sign * (label as number) > 0 && labelCounts.sizes[code] > 0);
    memory.set('', [has(-1) || !has(1) ? -Infinity : 0, has(1) || !has(-1) ? Infinity : 0]);
  }
  return memory.get('')!;
}

export class ConformalAssessor implements Assessor {
  readonly width: number;
  readonly options: InForce;
  readonly chances?: Float64Array;
  /** The fold of the next query, where that is an example, whose limits must then come from other folds. */
  tested?: number;
  readonly #given: InForce;
  readonly #examples: Examples;
  readonly #calibration: Calibration;
  readonly #around: Surroundings;
  /** None in a regression. */
  readonly #classes: readonly Label[];
  /** A set goes by them even without `calibrate`. */
  readonly #chances: Float64Array;

  /** `available` is how many examples can be a query's neighbours. */
  constructor(
    training: TrainingSet,
    options: InForce,
    calibration: Calibration,
    available: number,
  ) {
    this.width = widthFor(options, available);
    this.options = options.calibrate ? { ...options, threshold: undefined } : options;
    this.#given = options;
    this.#examples = training.examples;
    this.#calibration = calibration;
    this.#around = new Surroundings(training, options);
    this.#classes = TASKS[options.task].classesOf(training.examples);
    this.#chances = new Float64Array(this.#classes.length);
    if (options.calibrate) this.chances = this.#chances;
  }

  assess(voters: Voters, found: Found, warnings: Warning[]): Verdict {
    const verdict = this.observe(voters, found, voters.copies ? [] : warnings);
    if (!verdict.unknown) return verdict;
    delete verdict.range;
    return { ...verdict, label: null, confidence: this.#classes.length > 0 ? 0 : NaN };
  }

  /** The same, except that an unknown row keeps its label. */
  observe(voters: Voters, found: Found, warnings: Warning[] = []): Verdict {
    const { calibrate, coverage, unknown } = this.#given;
    const [classes, chances] = [this.#classes, this.#chances];
    this.#around.stretch = this.tested === undefined ? 1 : this.#calibration.stretch;
    const around = this.#around.look(found, this.width);
    const verdict = voters.verdict();
    const voted = verdict.label;
    const { error, floor, strangeness } = this.#limits(!!voters.copies);
    const beyond = isBeyond(warnings);
    const isUnknown = unknown && (beyond || around.strangeness() > strangeness);
    const reach = beyond || isUnknown ? Infinity : error;
    if (classes.length === 0) {
      const value = (voted as number) ?? 0;
      const half = reach * (around.spread(value) + floor);
      const [least, most] = boundsOf(this.#examples);
      if (coverage && (voted !== null || isUnknown)) {
        verdict.interval = [Math.max(least, value - half), Math.min(most, value + half)];
      }
    } else if (calibrate || coverage) {
      this.#weigh(voters as VoteCounter, verdict, warnings);
      if (coverage) {
        const possible = this.#order(verdict).filter(
          (c) => 1 - chances[c] <= reach || classes[c] === voted || classes[c] === verdict.label,
        );
        verdict.set = possible.map((c) => classes[c]);
      }
    }
    return isUnknown ? { ...verdict, unknown: true } : verdict;
  }

  ranking(verdict: Verdict): Probability[] | undefined {
    const { chances } = this;
    return (
      chances &&
      this.#order(verdict).map((c) => ({ label: this.#classes[c], probability: chances[c] }))
    );
  }

  warningsOf({ unknown: isUnknown }: Verdict): Warning[] {
    const { coverage, unknown } = this.#given;
    const warnings = isUnknown ? [doubtWarning('unlikeExamples')] : [];
    const needed = Math.ceil(coverage! / (1 - coverage!) - 1e-9);
    if (this.#calibration.cancelled && (coverage || unknown))
      warnings.push(doubtWarning('notCalibrated'));
    else if (coverage && this.#limits(false).rows < needed) {
      warnings.push(doubtWarning('tooFewForCoverage', { coverage, needed }));
    }
    return warnings;
  }

  /** Works out the chances. Under `calibrate`, the verdict then goes by them. */
  #weigh(voters: VoteCounter, verdict: Verdict, warnings: Warning[]): void {
    const { calibrate, classWeights, threshold = {} } = this.#given;
    const [classes, chances] = [this.#classes, this.#chances];
    const evidence = this.#around.evidence(voters);
    const { encoding, labelCounts, size } = this.#examples;
    const unread = warnings.filter(({ code }) => code === 'unknownWords').length;
    // Of a row in which nothing is known, the neighbours say nothing.
    if (unread === encoding.features.length || warnings.some(({ code }) => code === 'noValues')) {
      chances.set(labelCounts.classSizes().map((own) => own / size));
    } else chancesOf(evidence, this.#calibration.coefficients ?? UNFITTED, chances);
    if (!classWeights) letLead(evidence.winner, chances);
    let { winner } = evidence;
    if (!calibrate) return;
    if (winner < 0) return void chances.fill(0);
    const [[name, least] = []] = Object.entries(threshold);
    const named =
      name !== undefined && classes.length === 2 ? classes.map(String).indexOf(name) : -1;
    if (named >= 0) winner = chances[named] * (1 + TIE_TOLERANCE) >= least! ? named : 1 - named;
    [verdict.label, verdict.confidence] = [classes[winner], chances[winner]];
  }

  /** The classes' positions: the predicted one first, and then by falling chance. */
  #order({ label }: Verdict): number[] {
    const [chances, first] = [this.#chances, this.#classes.indexOf(label!)];
    return [...chances.keys()].sort(
      (a, b) => Number(b === first) - Number(a === first) || chances[b] - chances[a],
    );
  }

  #limits(isCopy: boolean): Limits {
    const { coverage, unknown } = this.#given;
    const [memory, name] = [
      memoryOf<Limits>(this.#calibration),
      `${coverage} ${unknown} ${isCopy} ${this.tested}`,
    ];
    if (!memory.has(name))
      memory.set(name, limitsOf(this.#calibration, this.#given, isCopy, this.tested));
    return memory.get(name)!;
  }
}

/** A call with a k of its own gets a calibration of its own. */
export async function assessorFor(run: Run, training: TrainingSet): Promise<Assessor> {
  const { model, options, passing, call } = run;
  const own = model.calibration!;
  const [memory, key] = [memoryOf<Calibration>(model.examples.lineage), keyOf(options)];
  if (key !== own.key && !memory.has(key)) {
    memory.set(key, await calibrate({ ...run, call: { signal: call.signal } }, own.cancelled));
  }
  const calibration = key === own.key ? own : memory.get(key)!;
  return new ConformalAssessor(
    training,
    options,
    calibration,
    passing?.size ?? model.examples.size,
  );
}
