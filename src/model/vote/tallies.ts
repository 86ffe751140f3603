/** The scores of predictions. */
import type { Label } from '../label.js';
import { TASKS, type Task } from './tasks.js';

/** Adds up predictions. `null` stands for a row that had no voter. */
export interface Tally<Scores> {
  add(actual: Label, predicted: Label | null): void;
  scores(): Scores;
}

export interface ClassScores {
  accuracy: number;
  /** The mean of the classes' recalls, in which a rare class counts as much as a common one. */
  balancedAccuracy: number;
}

function classTally(): Tally<ClassScores> {
  const classes = new Map<Label, { right: number; all: number }>();
  return {
    add(actual, predicted) {
      let counts = classes.get(actual);
      if (!counts) classes.set(actual, (counts = { right: 0, all: 0 }));
      counts.all++;
      if (predicted === actual) counts.right++;
    },
    scores() {
      const counts = [...classes.values()];
      const sum = (values: number[]): number =>
        values.sort((a, b) => a - b).reduce((a, b) => a + b, 0);
      return {
        accuracy: sum(counts.map(({ right }) => right)) / sum(counts.map(({ all }) => all)),
        balancedAccuracy: sum(counts.map(({ right, all }) => right / all)) / counts.length,
      };
    },
  };
}

export interface RegressionScores {
  r2: number;
  rmse: number;
  mae: number;
}

/** How far predictions are off. In every score, a row with no voter counts as if the mean label had been predicted. */
export class Residuals implements Tally<RegressionScores> {
  /** Of the labels, by Welford's method. */
  #count = 0;
  #mean = 0;
  #deviations = 0;
  /** The sums of the answered rows' errors. */
  #squares = 0;
  #sizes = 0;
  readonly #unanswered: number[] = [];

  add(actual: number, predicted: number | null): void {
    const delta = actual - this.#mean;
    this.#mean += delta / ++this.#count;
    this.#deviations += delta * (actual - this.#mean);
    if (predicted === null) return void this.#unanswered.push(actual);
    const error = predicted - actual;
    this.#squares += error * error;
    this.#sizes += Math.abs(error);
  }

  /** Where all labels are equal, R² is 1 or 0, as in scikit-learn. */
  scores(): RegressionScores {
    let [squares, sizes] = [this.#squares, this.#sizes];
    for (const actual of this.#unanswered) {
      squares += (actual - this.#mean) * (actual - this.#mean);
      sizes += Math.abs(actual - this.#mean);
    }
    return {
      r2:
        this.#deviations > 0
          ? 1 - squares / this.#deviations
          : Number(squares === 0 && this.#unanswered.length === 0),
      rmse: Math.sqrt(squares / this.#count),
      mae: sizes / this.#count,
    };
  }
}

export function tallyFor(task: Task): Tally<object> {
  return TASKS[task].numeric ? new Residuals() : classTally();
}
