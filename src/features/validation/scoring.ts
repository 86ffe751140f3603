/** The record of held-out predictions, with its score and margin of error. `evaluate` and the element's review both state this one. */
import { integerPower } from '../../base/power.js';
import type { Examples } from '../../model/examples/examples.js';
import type { Label } from '../../model/label.js';
import type { InForce } from '../../model/options.js';
import { tallyFor, type Tally } from '../../model/vote/tallies.js';
import { TASKS } from '../../model/vote/tasks.js';
import type { Verdict } from '../../model/vote/voters.js';
import type { Folds } from '../selection/split.js';

/** A margin is this many standard errors. For about 19 in 20 to hold it takes more than 1.96, as held-out rows vote on each other. */
const Z = 2.4;

/** That of a share of `count` independent cases, by Agresti and Coull, so that it is never 0. */
export function marginOfShare(share: number, count: number): number {
  const centre = (share * count + 2) / (count + 4);
  return Z * Math.sqrt((centre * (1 - centre)) / (count + 4));
}

type Answer = Omit<Verdict, 'confidence'>;

function covers({ set, interval }: Answer, actual: Label): boolean {
  return (
    set?.includes(actual) ??
    (!!interval && interval[0] <= (actual as number) && (actual as number) <= interval[1])
  );
}

/** How many rows of a class there were, how many of them were caught, and how many others were taken for it. */
export interface Catch {
  label: Label;
  cases: number;
  caught: number;
  falseAlarms: number;
}

export class Scoring {
  /** The rows that were predicted, with their predictions. */
  readonly rows: number[] = [];
  readonly predictions: (Label | null)[] = [];
  /** Rows with no voter, or that `unknown` would refuse. */
  unanswered = 0;
  readonly #examples: Examples;
  readonly #options: InForce;
  readonly #folds: Folds;
  #scores?: Record<string, number>;
  #covered = 0;
  #promised = 0;

  constructor(examples: Examples, options: InForce, folds: Folds) {
    this.#examples = examples;
    this.#options = options;
    this.#folds = folds;
  }

  add(row: number, verdict: Answer): void {
    const { foldOf, folds, ordered, unitOf } = this.#folds;
    this.rows.push(row);
    this.predictions.push(verdict.label);
    this.unanswered += Number(verdict.label === null || !!verdict.unknown);
    // The model's earliest block has no record before it to draw an interval from.
    if (unitOf && ordered && folds > 1 && foldOf[row] === folds - 1) return;
    this.#promised++;
    this.#covered += Number(covers(verdict, this.#examples.labelAt(row)));
  }

  /** The share of the intervals or sets that held the truth. */
  get coverage(): number {
    return this.#covered / this.#promised;
  }

  /** The task's scores, once all rows are in. */
  scores(): Record<string, number> {
    return (this.#scores ??= this.#scoresBy(() => 0)[0]);
  }

  /** The accuracy, or R². */
  score(): number {
    return this.scores()[TASKS[this.#options.task].rankings[0]];
  }

  /** For each class in turn. */
  catches(): Catch[] {
    const { labels } = this.#examples.classes;
    const of = new Map(
      labels.map((label) => [label, { label, cases: 0, caught: 0, falseAlarms: 0 }]),
    );
    this.predictions.forEach((predicted, i) => {
      const actual = this.#examples.labelAt(this.rows[i]);
      of.get(actual)!.cases++;
      if (predicted !== null) of.get(predicted)![predicted === actual ? 'caught' : 'falseAlarms']++;
    });
    return [...of.values()];
  }

  /** The score of each fold. */
  byFold(): number[] {
    const all = this.#scoresBy((row) => this.#folds.foldOf[row]);
    return all.map((scores) => scores[TASKS[this.#options.task].rankings[0]]);
  }

  /** The record of the same rows, had each got this answer. In a regression, no answer counts as the mean. */
  constant(label: Label | null): Scoring {
    const scoring = new Scoring(this.#examples, this.#options, this.#folds);
    for (const row of this.rows) scoring.add(row, { label });
    return scoring;
  }

  #scoresBy(partOf: (row: number) => number): Record<string, number>[] {
    const tallies: Tally<object>[] = [];
    this.rows.forEach((row, i) =>
      (tallies[partOf(row)] ??= tallyFor(this.#options.task)).add(
        this.#examples.labelAt(row),
        this.predictions[i],
      ),
    );
    return tallies.filter(Boolean).map((tally) => tally.scores() as Record<string, number>);
  }

  /** The independent cases among the rows, or among those with this label. A group is one. */
  units(label?: Label): number[] {
    const [met, units] = [new Uint8Array(this.#examples.cells.count), [] as number[]];
    for (const row of this.rows) {
      const unit = this.#folds.unitOf?.[row] ?? row;
      if (met[unit] || (label !== undefined && this.#examples.labelAt(row) !== label)) continue;
      met[unit] = 1;
      units.push(unit);
    }
    return units;
  }

  /**
   * How far the score on many new rows may be from this one. With `rival`, which has heard the same rows in the same order, it is the
   * margin of their difference. The rows of a unit err together, and so may those of a block of time.
   */
  margin(rival?: Scoring): number {
    const { ordered, unitOf, folds } = this.#folds;
    const { numeric } = TASKS[this.#options.task];
    const labels = this.rows.map((row) => this.#examples.labelAt(row));
    const mean = numeric ? (labels as number[]).reduce((a, b) => a + b) / labels.length : NaN;
    const errorOf = (label: Label, predicted: Label | null): number =>
      numeric
        ? integerPower((label as number) - ((predicted as number) ?? mean), 2)
        : Number(label !== predicted);
    const loss = (rival?.score() ?? 1) - this.score();
    // That is a ratio of two sums. These are each unit's terms in the error of the ratio.
    const terms = new Float64Array(this.#examples.cells.count);
    let [whole, squares] = [0, 0];
    this.rows.forEach((row, i) => {
      const error =
        errorOf(labels[i], this.predictions[i]) -
        (rival ? errorOf(labels[i], rival.predictions[i]) : 0);
      const unit = unitOf?.[row] ?? row;
      const base = numeric ? errorOf(labels[i], mean) : 1;
      terms[unit] = terms[unit] + error - loss * base;
      whole += base;
    });
    const units = this.units();
    for (const unit of units) squares += terms[unit] * terms[unit];
    const least = numeric || rival ? 0 : marginOfShare(1, units.length);
    const chance = Math.max((Z * Math.sqrt(squares)) / whole || 0, least);
    // A map of texts or pictures gains much from the fold that it lacks here. The odds of an error may fall as fast as the examples grow.
    const embedsRaw = this.#options.scale === 'embedding' && this.#examples.fields.raw;
    const gain = embedsRaw && !numeric && !rival ? (loss * (1 - loss)) / (folds - 1) : 0;
    if (!ordered) return Math.sqrt(chance * chance + gain * gain);
    // The next block of time may be like any of the others, or go on as they have gone.
    const theirs = rival?.byFold();
    const gaps = this.byFold().map((each, fold) => (theirs?.[fold] ?? 1) - each - loss);
    const next = gaps[0] + ((gaps[0] - gaps.at(-1)!) / (gaps.length - 1) || 0);
    return chance + Math.max(...[next, ...gaps].map(Math.abs));
  }
}
