/** Predicts examples of a sample from its others, and scores that. */
import type { Evidence } from './selection.js';
import type { Examples } from '../../dataset/examples.js';
import type { InForce } from '../options.js';
import { spread } from '../../core/sampling.js';
import { spaceFor, type Scaling } from '../../metrics/space.js';
import type { Search } from '../../search/types.js';
import type { CallOptions } from '../../core/call.js';
import { classFactors } from '../classification/class-weights.js';
import { VoteCounter } from '../classification/vote-counter.js';
import { countsTies } from '../voters.js';
import { scanSample } from './scan-sample.js';

const MAX_QUERIES = 1000;

/** How one k did. The arrays are by row, and only those of the queries count. */
export interface Outcome {
  k: number;
  /** 1 for a wrong class, or the squared error. */
  errors: Float64Array;
  /** The error, and for a class also half its Brier score, which tells apart what so few errors cannot. */
  losses: Float64Array;
}

export class Trial {
  /** The rows that are predicted. */
  readonly queries: Uint32Array;
  /** Per row: its class, or its label less the mean and over the deviation. */
  readonly targets: Float64Array;
  /** Per row, its class's weight. */
  readonly masses: Float64Array;
  readonly #examples: Examples;
  readonly #options: InForce;
  readonly #mean: number = 0;
  readonly #deviation: number = 1;
  /** The errors of always giving the one best answer. */
  readonly #baseline: Float64Array;

  constructor(examples: Examples, options: InForce) {
    const { size, corpus } = examples;
    this.#examples = examples;
    this.#options = options;
    this.queries = spread(Uint32Array.from(corpus.voteKeys.keys()), Math.min(size, MAX_QUERIES));
    this.masses = new Float64Array(size).fill(1);
    if (options.task === 'regression') {
      const values = Float64Array.from(
        corpus.voteKeys,
        (group) => examples.labels[group] as number,
      );
      const mean = (this.#mean = values.reduce((sum, value) => sum + value) / size);
      const squares = values.reduce((sum, value) => sum + (value - mean) * (value - mean), 0);
      this.#deviation = Math.sqrt(squares / size) || 1;
      this.targets = values.map((value) => (value - mean) / this.#deviation);
      this.#baseline = this.targets.map((target) => target * target);
      return;
    }
    const factors = classFactors(examples, options.classWeights);
    const totals = examples
      .classSizes()
      .map((count, position) => count * (factors?.[position] ?? 1));
    const commonest = totals.indexOf(Math.max(...totals));
    this.targets = Float64Array.from(corpus.voteKeys, (group) => examples.classes.ofGroup[group]);
    if (factors) this.masses = this.targets.map((position) => factors[position]);
    this.#baseline = this.targets.map((position) => Number(position !== commonest));
  }

  outcomes(ks: number[]): Outcome[] {
    const { length } = this.targets;
    return ks.map((k) => ({
      k,
      errors: new Float64Array(length),
      losses: new Float64Array(length),
    }));
  }

  /** Fills in the outcomes, whose k must ascend, for some queries. */
  async run(
    scaling: Scaling | undefined,
    outcomes: Outcome[],
    call: CallOptions,
    rows = this.queries,
  ): Promise<void> {
    const [examples, options] = [this.#examples, this.#options];
    const voters =
      options.task === 'regression'
        ? new (await import('../regression/averager.js')).Averager(examples, options)
        : new VoteCounter(examples, options);
    const receive: Search['receive'] = (query, batch, at) => {
      const row = rows[query];
      const target = this.targets[row];
      voters.open(batch, at, row);
      for (const { k, errors, losses } of outcomes) {
        const predicted = voters.predict(k);
        if (voters instanceof VoteCounter) {
          let brier = 1 - 2 * voters.probability(target);
          for (const position of voters.standing.toSorted()) {
            brier += voters.probability(position) * voters.probability(position);
          }
          errors[row] = Number(voters.winner !== target);
          losses[row] = errors[row] + brier / 2;
        } else {
          const off =
            (((predicted as number) ?? this.#mean) - this.#mean) / this.#deviation - target;
          losses[row] = errors[row] = off * off;
        }
      }
    };
    const space = spaceFor(options.metric, options.p, examples.corpus.dimensions, scaling);
    await scanSample(
      examples.corpus,
      rows,
      { space, k: outcomes.at(-1)!.k + 1, countTies: countsTies(options), receive },
      call,
    );
  }

  /** Over the queries, with each weighed by its class. */
  mean(values: Float64Array): number {
    let [sum, mass] = [0, 0];
    for (const row of this.queries) {
      sum += this.masses[row] * values[row];
      mass += this.masses[row];
    }
    return sum / mass || 0;
  }

  /** By how many standard errors the values in `ours` are below `theirs` for the same queries. */
  lead(ours: Float64Array, theirs: Float64Array): number {
    let [sum, squares] = [0, 0];
    for (const row of this.queries) {
      const gain = this.masses[row] * (theirs[row] - ours[row]);
      sum += gain;
      squares += gain * gain;
    }
    return sum / Math.sqrt(squares) || 0;
  }

  score({ errors }: Pick<Outcome, 'errors'>): number {
    return (
      1 -
      this.mean(errors) / (this.#options.task === 'regression' ? this.mean(this.#baseline) || 1 : 1)
    );
  }

  evidence(outcome: Outcome, scale: InForce['scale']): Evidence {
    const { task } = this.#options;
    return {
      k: outcome.k,
      scale,
      measure:
        task === 'regression'
          ? 'r2'
          : this.masses.some((mass) => mass !== 1)
            ? 'weightedAccuracy'
            : 'accuracy',
      score: this.score(outcome),
      baseline: this.score({ errors: this.#baseline }),
      beatsBaseline: this.lead(outcome.errors, this.#baseline) > 1,
    };
  }
}
