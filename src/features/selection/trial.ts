/** Leave-one-out on a sample, for every k in one pass. */
import type { CallOptions } from '../../base/call.js';
import { gather, type Matrix } from '../../base/matrix.js';
import { spread } from '../../base/sampling.js';
import type { Examples } from '../../model/examples/examples.js';
import { featureRowsAt, trainingSetOf } from '../../model/examples/training-set.js';
import type { InForce } from '../../model/options.js';
import type { Learned } from '../../model/scaling/learned.js';
import type { Scale } from '../../model/scaling/scalers.js';
import { leftOutOf, projectQueries, searchSpaceOf } from '../../model/scaling/search-space.js';
import { TASKS, type Loss } from '../../model/vote/tasks.js';
import type { LeftOut } from '../../model/vote/voters.js';
import { Corpus } from '../../search/corpus.js';
import { spaceFor } from '../../search/metrics/space.js';
import { Searcher } from '../../search/searcher.js';
import type { NeighborBatch, Search } from '../../search/types.js';
import { scanSample } from './scan-sample.js';

const MAX_QUERIES = 1000;

/** How one k did. The arrays are by row, and only those of the queries count. */
export interface Outcome {
  k: number;
  errors: Float64Array;
  /** The error with the task's tie-break. */
  losses: Float64Array;
}

/** A projection's points are wide or well parted, so an index repays itself. */
async function searchOnce(
  request: Pick<Search, 'corpus' | 'queries' | 'space' | 'k' | 'countTies'>,
  call: CallOptions,
  receive: Search['receive'],
): Promise<void> {
  const searcher = Searcher.onThisThread();
  try {
    await searcher.search({ ...request, backend: 'auto', receive }, call);
  } finally {
    searcher.release();
  }
}

export class Trial {
  readonly sample: Examples;
  readonly options: InForce;
  readonly loss: Loss;
  /** The rows that are predicted. */
  readonly queries: Uint32Array;

  constructor(sample: Examples, options: InForce, maxQueries = MAX_QUERIES) {
    this.sample = sample;
    this.options = options;
    this.loss = TASKS[options.task].loss(sample, options);
    this.queries = spread(
      Uint32Array.from(this.loss.targets.keys()),
      Math.min(sample.size, maxQueries),
    );
  }

  outcomes(ks: number[]): Outcome[] {
    const { size } = this.sample;
    return ks.map((k) => ({ k, errors: new Float64Array(size), losses: new Float64Array(size) }));
  }

  /** Fills in the outcomes, whose k must ascend, for some queries. */
  async run(
    scale: Scale,
    learned: Learned | undefined,
    outcomes: Outcome[],
    call: CallOptions,
    rows = this.queries,
  ): Promise<void> {
    const { sample } = this;
    const model = { examples: sample, selection: { learned } };
    const where = await searchSpaceOf(model, { ...this.options, scale }, call.signal);
    const { corpus, space } = where;
    const score = await this.#scorer(outcomes, call.signal);
    const request = {
      space,
      k: outcomes.at(-1)!.k + 1,
      countTies: this.options.ties === 'include',
    };
    if (!where.projection) {
      return scanSample(corpus, rows, request, call, (batch, own) => score(own.row, batch, 0, own));
    }
    const queries = await projectQueries(
      where,
      await featureRowsAt(sample, rows, call.signal),
      call.signal,
    );
    const leftOutAt = leftOutOf(where, queries, rows);
    await searchOnce({ ...request, corpus, queries }, call, (query, batch, at) =>
      score(rows[query], batch, at, leftOutAt(query)),
    );
  }

  /** The same for rows that are held out together, given the points of the whole sample. */
  async runHeldOut(
    points: Matrix,
    rows: Uint32Array,
    outcomes: Outcome[],
    signal?: AbortSignal,
  ): Promise<void> {
    const { metric, p, ties } = this.options;
    const corpus = new Corpus(points, (await trainingSetOf(this.sample, signal)).corpus.voteKeys);
    corpus.remove(rows);
    const score = await this.#scorer(outcomes, signal, corpus.size);
    const request = {
      corpus,
      queries: await gather(points, rows.length, (i) => rows[i], signal),
      space: spaceFor(metric, p, points.dimensions),
      k: Math.min(corpus.size, outcomes.at(-1)!.k),
      countTies: ties === 'include',
    };
    await searchOnce(request, { signal }, (query, batch, at) => score(rows[query], batch, at));
  }

  /** Gives what notes the outcomes of one row from its neighbours, of which there are at most `available`. */
  async #scorer(
    outcomes: Outcome[],
    signal?: AbortSignal,
    available = Infinity,
  ): Promise<(row: number, batch: NeighborBatch, at: number, leftOut?: LeftOut) => void> {
    const { sample, options, loss } = this;
    const voters = TASKS[options.task].voters(await trainingSetOf(sample, signal), options);
    return (row, batch, at, leftOut) => {
      voters.open(batch, at, leftOut);
      for (const { k, errors, losses } of outcomes) {
        errors[row] = loss.error(row, voters.predict(Math.min(k, available)));
        losses[row] = errors[row] + (loss.tieBreak?.(row, voters) ?? 0);
      }
    };
  }

  /** Over the queries, with each weighed by its class. */
  mean(values: Float64Array): number {
    let [sum, total] = [0, 0];
    for (const row of this.queries) {
      sum += this.loss.rowWeights[row] * values[row];
      total += this.loss.rowWeights[row];
    }
    return sum / total || 0;
  }

  /** By how many standard errors the values in `ours` are below `theirs` for the same queries: a paired test. */
  lead(ours: Float64Array, theirs: Float64Array): number {
    let [sum, squares] = [0, 0];
    for (const row of this.queries) {
      const gain = this.loss.rowWeights[row] * (theirs[row] - ours[row]);
      sum += gain;
      squares += gain * gain;
    }
    return sum / Math.sqrt(squares) || 0;
  }

  score(errors: Float64Array): number {
    return this.loss.score(this.mean(errors), this.mean(this.loss.baseline));
  }
}
