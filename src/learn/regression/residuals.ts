/** The running mean and sum of squared deviations of some numbers, by Welford's method. */
class Moments {
  count = 0;
  mean = 0;
  squares = 0;

  add(value: number): void {
    const delta = value - this.mean;
    this.mean += delta / ++this.count;
    this.squares += delta * (value - this.mean);
  }
}

/** How far a regression's predictions are off. A row with no voter counts as if the mean label had been predicted. */
export class Residuals {
  readonly #labels = new Moments();
  readonly #unansweredLabels = new Moments();
  #squares = 0;
  #sizes = 0;

  get unanswered(): number {
    return this.#unansweredLabels.count;
  }

  get rmse(): number {
    return Math.sqrt(this.#allSquares / this.#labels.count);
  }

  /** Of the rows that had a voter. */
  get mae(): number {
    return this.#sizes / (this.#labels.count - this.unanswered);
  }

  /** Where all labels are equal it is 1 or 0, as in scikit-learn. */
  get r2(): number {
    const { squares } = this.#labels;
    return squares > 0
      ? 1 - this.#allSquares / squares
      : Number(this.#squares === 0 && this.unanswered === 0);
  }

  add(actual: number, predicted: number | null): void {
    this.#labels.add(actual);
    if (predicted === null) return this.#unansweredLabels.add(actual);
    const error = predicted - actual;
    this.#squares += error * error;
    this.#sizes += Math.abs(error);
  }

  get #allSquares(): number {
    const { count, mean, squares } = this.#unansweredLabels;
    const shift = mean - this.#labels.mean;
    return this.#squares + squares + count * shift * shift;
  }
}
