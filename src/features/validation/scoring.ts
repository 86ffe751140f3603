/** Adds up held-out predictions into a score and its margin of error. `evaluate` and the element's review both state this one. */
import { integerPower } from '../../base/power.js';
import type { Examples } from '../../model/examples/examples.js';
import type { Label } from '../../model/label.js';
import { tallyFor, type Tally } from '../../model/vote/tallies.js';
import { TASKS, type Task } from '../../model/vote/tasks.js';
import type { Verdict } from '../../model/vote/voters.js';
import type { Folds } from '../selection/split.js';

/** A margin is this many standard errors. For about 19 in 20 to hold it takes more than 1.96, as held-out rows vote on each other. */
const Z = 2.4;

/** That of a share of `count` independent cases, by Agresti and Coull, so that it is never 0. */
export function marginOfShare(share: number, count: number): number {
  const centre = (share * count + 2) / (count + 4);
  return Z * Math.sqrt((centre * (1 - centre)) / (count + 4));
}

function covers({ set, interval }: Verdict, actual: Label): boolean {
  return (
    set?.includes(actual) ??
    (!!interval && interval[0] <= (actual as number) && (actual as number) <= interval[1])
  );
}

export class Scoring {
  /** The rows that were predicted, with their predictions. */
  readonly rows: number[] = [];
  readonly predictions: (Label | null)[] = [];
  /** Rows with no voter, or that `unknown` would refuse. */
  unanswered = 0;
  readonly #examples: Examples;
  readonly #task: Task;
  readonly #folds: Folds;
  #covered = 0;
  #promised = 0;

  constructor(examples: Examples, task: Task, folds: Folds) {
    this.#examples = examples;
    this.#task = task;
    this.#folds = folds;
  }

  add(row: number, verdict: Verdict): void {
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

  /** The task's scores. */
  scores(): Record<string, number> {
    return this.#scoresBy(() => 0)[0];
  }

  /** The accuracy, or R². */
  score(): number {
    return this.scores()[TASKS[this.#task].rankings[0]];
  }

  /** The same for each fold. */
  byFold(): number[] {
    const all = this.#scoresBy((row) => this.#folds.foldOf[row]);
    return all.map((scores) => scores[TASKS[this.#task].rankings[0]]);
  }

  #scoresBy(partOf: (row: number) => number): Record<string, number>[] {
    const tallies: Tally<object>[] = [];
    this.rows.forEach((row, i) =>
      (tallies[partOf(row)] ??= tallyFor(this.#task)).add(
        this.#examples.labelAt(row),
        this.predictions[i],
      ),
    );
    return tallies.filter(Boolean).map((tally) => tally.scores() as Record<string, number>);
  }

  /** How many independent cases the rows that pass `keep` are. A group is one. */
  units(keep: (row: number) => boolean = () => true): number {
    return new Set(this.rows.filter(keep).map((row) => this.#folds.unitOf?.[row] ?? row)).size;
  }

  /**
   * How far the score on many new rows may be from this one. With `rival`, which has heard the same rows in the same order, it is the
   * margin of their difference. The rows of a unit err together, and so may those of a block of time.
   */
  margin(rival?: Scoring): number {
    const { ordered, unitOf } = this.#folds;
    const { numeric } = TASKS[this.#task];
    const labels = this.rows.map((row) => this.#examples.labelAt(row));
    const mean = numeric ? (labels as number[]).reduce((a, b) => a + b) / labels.length : NaN;
    const errorOf = (label: Label, predicted: Label | null): number =>
      numeric
        ? integerPower((label as number) - ((predicted as number) ?? mean), 2)
        : Number(label !== predicted);
    const loss = (rival?.score() ?? 1) - this.score();
    // That is a ratio of two sums. These are each unit's terms in the error of the ratio.
    const terms = new Map<number, number>();
    let whole = 0;
    this.rows.forEach((row, i) => {
      const error =
        errorOf(labels[i], this.predictions[i]) -
        (rival ? errorOf(labels[i], rival.predictions[i]) : 0);
      const [unit, base] = [unitOf?.[row] ?? row, errorOf(labels[i], mean)];
      terms.set(unit, (terms.get(unit) ?? 0) + error - loss * base);
      whole += base;
    });
    const squares = [...terms.values()].reduce((sum, term) => sum + term * term, 0);
    const least = numeric || rival ? 0 : marginOfShare(1, terms.size);
    const chance = Math.max((Z * Math.sqrt(squares)) / whole || 0, least);
    if (!ordered) return chance;
    // The next block of time may be like any of the others, or go on as they have gone.
    const theirs = rival?.byFold();
    const gaps = this.byFold().map((each, fold) => (theirs?.[fold] ?? 1) - each - loss);
    const next = gaps[0] + ((gaps[0] - gaps.at(-1)!) / (gaps.length - 1) || 0);
    return chance + Math.max(...[next, ...gaps].map(Math.abs));
  }
}
