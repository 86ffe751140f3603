/** Gives answers their chance of being right. */
import type { Warning } from '../../base/error.js';
import { lazy } from '../../base/lazy.js';
import { TIE_TOLERANCE } from '../../base/tolerance.js';
import type { Assessor } from '../../model/answers.js';
import type { Examples } from '../../model/examples/examples.js';
import type { TrainingSet } from '../../model/examples/training-set.js';
import { keyOf } from '../../model/in-force.js';
import type { Label } from '../../model/label.js';
import type { InForce } from '../../model/options.js';
import type { Run } from '../../model/run.js';
import type { VoteCounter } from '../../model/vote/classification.js';
import { TASKS } from '../../model/vote/tasks.js';
import type { Found, Probability, Verdict, Voters } from '../../model/vote/voters.js';
import { calibrate } from './calibrate.js';
import { chancesOf, letLead, UNFITTED } from './chances.js';
import type { Calibration } from './plugin.js';
import { Surroundings, widthFor } from './surroundings.js';

const loadConformal = lazy(() => import('./conformal.js'));

/** The held-out rows say nothing of a row with one of these warnings, however near its neighbours seem. */
export const isBeyond = (warnings: Warning[]): boolean =>
  warnings.some(({ code }) => ['outOfRange', 'unknownWords', 'noValues'].includes(code));

/** `available` is how many examples can be a query's neighbours. */
type Making = [
  training: TrainingSet,
  options: InForce,
  calibration: Calibration,
  available: number,
];

export class ChanceAssessor implements Assessor {
  readonly width: number;
  readonly options: InForce;
  readonly chances?: Float64Array;
  /** The fold of the next query, where that is an example under the fold's own scaling. */
  tested?: number;
  protected readonly given: InForce;
  protected readonly examples: Examples;
  protected readonly calibration: Calibration;
  protected readonly around: Surroundings;
  /** None in a regression. */
  protected readonly classes: readonly Label[];
  /** The chances, which a set goes by even without `calibrate`. */
  protected readonly byClass: Float64Array;

  constructor(...[training, options, calibration, available]: Making) {
    this.width = widthFor(options, available);
    this.options = options.calibrate ? { ...options, threshold: undefined } : options;
    this.given = options;
    this.examples = training.examples;
    this.calibration = calibration;
    this.around = new Surroundings(training, options);
    this.classes = TASKS[options.task].classesOf(training.examples);
    this.byClass = new Float64Array(this.classes.length);
    if (options.calibrate) this.chances = this.byClass;
  }

  assess(voters: Voters, found: Found, warnings: Warning[]): Verdict {
    return this.observe(voters, found, voters.copies ? [] : warnings);
  }

  /** The same, except that an unknown row keeps its label. */
  observe(voters: Voters, found: Found, warnings: Warning[] = []): Verdict {
    const { calibrate, coverage } = this.given;
    this.around.stretch = this.tested === undefined ? 1 : this.calibration.stretch;
    this.around.look(found, this.width);
    const verdict = voters.verdict();
    if (this.classes.length > 0 && (calibrate || coverage)) {
      this.#weigh(voters as VoteCounter, verdict, warnings);
    }
    return verdict;
  }

  ranking(verdict: Verdict): Probability[] | undefined {
    const { chances } = this;
    return (
      chances &&
      this.order(verdict).map((c) => ({ label: this.classes[c], probability: chances[c] }))
    );
  }

  /** The classes' positions: the predicted one first, and then by falling chance. */
  protected order({ label }: Verdict): number[] {
    const [chances, first] = [this.byClass, this.classes.indexOf(label!)];
    return [...chances.keys()].sort(
      (a, b) => Number(b === first) - Number(a === first) || chances[b] - chances[a],
    );
  }

  /** Works out the chances. Under `calibrate`, the verdict then goes by them. */
  #weigh(voters: VoteCounter, verdict: Verdict, warnings: Warning[]): void {
    const { calibrate, classWeights, threshold = {} } = this.given;
    const { classes, byClass: chances } = this;
    const evidence = this.around.evidence(voters);
    const { labelCounts, size } = this.examples;
    // Where a text that counts is not known, or no cell is, the neighbours say nothing.
    if (warnings.some(({ code }) => code === 'unknownWords' || code === 'noValues')) {
      chances.set(labelCounts.classSizes().map((own) => own / size));
    } else chancesOf(evidence, this.calibration.coefficients ?? UNFITTED, chances, this.tested);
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
}

export async function assessorOf(making: Making, signal?: AbortSignal): Promise<ChanceAssessor> {
  const [, { coverage, unknown }] = making;
  return coverage || unknown
    ? new (await loadConformal(signal)).ConformalAssessor(...making)
    : new ChanceAssessor(...making);
}

/** By a version of the examples, and then by key. */
const others = new WeakMap<Examples['lineage'], Record<string, Calibration>>();

/** A call with a k of its own gets a calibration of its own. */
export async function assessorFor(run: Run, training: TrainingSet): Promise<Assessor> {
  const { model, options, passing, call } = run;
  const [own, key, { lineage, size }] = [model.calibration!, keyOf(options), model.examples];
  let calibration = key === own.key ? own : others.get(lineage)?.[key];
  if (!calibration) {
    calibration = await calibrate({ ...run, call: { signal: call.signal } }, own.cancelled);
    others.set(lineage, { ...others.get(lineage), [key]: calibration });
  }
  const making: Making = [training, options, calibration, passing?.size ?? size];
  return Object.assign(await assessorOf(making, call.signal), { tested: run.fold });
}
