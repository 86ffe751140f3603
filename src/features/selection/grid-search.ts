/** A grid search for k and the scaling, on a sample. docs/accuracy.md describes the method. */
import { subProgress, type CallOptions } from '../../base/call.js';
import { lazy } from '../../base/lazy.js';
import { hasRawColumns, type Examples } from '../../model/examples/examples.js';
import { isLearned, type SelectedParameters } from '../../model/in-force.js';
import type { InForce, Requested } from '../../model/options.js';
import type { Scale } from '../../model/scaling/scalers.js';
import { searchSpaceOf } from '../../model/scaling/search-space.js';
import { TASKS } from '../../model/vote/tasks.js';
import { METRICS } from '../../search/metrics/metrics.js';
import { spaceFor, transformRows } from '../../search/metrics/space.js';
import type { EmbeddingLearner } from './embedding-learner.js';
import { learnerFor, SMALL_SAMPLE } from './learn-weights.js';
import { keptByLearningOptions } from './sample.js';
import { Trial, type Outcome } from './trial.js';

/** The values of k that `auto` and `tune` try. */
export const K_GRID = [1, 2, 3, 4, 5, 7, 9, 11, 15, 19, 25, 33, 45, 61];

/** Ranks and weights cost time for each column, so `auto` does not try them on more than this. */
const MAX_LEARNED_COLUMNS = 4096;

/** It tries an embedding on this many columns at most. With fewer rows, texts or errors to mend than these, none could be shown to be better. */
const MAX_EMBEDDED_COLUMNS = 1024;
const MIN_EMBEDDED = { rows: 100, texts: 30, errors: 10 };

/** An embedding draws each class together, so more neighbours than this tell nothing new. */
const MAX_EMBEDDED_K = 15;

/** Distances in this many columns can be checked by hand, which is worth a little accuracy. */
const BY_HAND = 4;

const loadEmbedding = lazy(() => import('./embedding-learner.js'));
const embeddingOf = keptByLearningOptions((): Pick<SelectedParameters, 'embedding'> => ({}));

/** By how many standard errors a scaling must lead the unscaled distances. No scaling of six rows can. */
const clearLead = (rows: number): number => 1 + 12 / rows;

/** By how many standard errors a k must lead those that let every class win. */
const OUTVOTING_LEAD = 2;

function ksToTry(sample: Examples, { task }: InForce): number[] {
  return K_GRID.filter(
    (k) => k === 1 || (k <= sample.size / 3 && (TASKS[task].worthTrying?.(k, sample) ?? true)),
  );
}

export function scalesToTry(sample: Examples, { metric }: InForce): Scale[] {
  const { raw, features } = sample.encoding;
  if (METRICS[metric].domain || METRICS[metric].whitens || raw.length === features.length) {
    return ['none'];
  }
  if (raw.length > 0) return ['none', 'minmax', 'standard'];
  if (sample.dimensions > MAX_LEARNED_COLUMNS) return ['none', 'standard'];
  // With rows enough, learning finds whatever a plain scaling would.
  return sample.size > SMALL_SAMPLE ? ['none', 'learned'] : ['none', 'standard', 'rank', 'learned'];
}

type Candidate = Outcome & { scale: Scale };

function leastLoss<Item extends Outcome>(trial: Trial, items: Item[]): Item {
  return items.reduce((best, item) =>
    trial.mean(item.losses) < trial.mean(best.losses) ? item : best,
  );
}

/** A k that would outvote a small class is taken only where it is clearly better on the others. */
function bestK(trial: Trial, outcomes: Outcome[], examples: Examples, options: InForce): Outcome {
  const best = leastLoss(trial, outcomes);
  const fair = outcomes.filter(
    ({ k }) => !TASKS[options.task].outvotedClass?.(examples, { ...options, k }),
  );
  if (fair.length === 0) return best;
  const bestFair = leastLoss(trial, fair);
  return trial.lead(best.errors, bestFair.errors) > OUTVOTING_LEAD ? best : bestFair;
}

const learns = ({ scale }: Candidate): boolean => isLearned(scale);

/** The first stays unless another is clearly better. What is learned had only part of the rows, so it wins a close call. */
function bestScale(trial: Trial, [plain, ...others]: Candidate[]): Candidate {
  const better = others.filter(
    (each) =>
      trial.lead(each.losses, plain.losses) > clearLead(trial.queries.length) &&
      trial.mean(each.errors) <= trial.mean(plain.errors),
  );
  const leader = leastLoss(trial, better.length > 0 ? better : [plain]);
  return (
    better.find((each) => learns(each) && trial.lead(leader.losses, each.losses) < 1) ?? leader
  );
}

/** Whether an embedding is worth its time on these examples. */
export function mayEmbed(examples: Examples, { metric }: Pick<InForce, 'metric'>): boolean {
  const { domain, whitens } = METRICS[metric];
  return (
    !domain &&
    !whitens &&
    examples.size >= (hasRawColumns(examples) ? MIN_EMBEDDED.texts : MIN_EMBEDDED.rows) &&
    examples.dimensions <= MAX_EMBEDDED_COLUMNS
  );
}

/** One choice: the best k under each scaling in turn, and then the best of those. */
export class GridSearch {
  readonly trial: Trial;
  readonly #examples: Examples;
  readonly #ks: number[];
  #embedding?: EmbeddingLearner;

  constructor(examples: Examples, sample: Examples, { k }: Requested, options: InForce) {
    this.trial = new Trial(sample, options);
    this.#examples = examples;
    this.#ks =
      k === 'auto' ? ksToTry(sample, options) : [Math.max(1, Math.min(k, sample.size - 1))];
  }

  async best(scales: Scale[], call: CallOptions): Promise<Candidate> {
    const candidates: Candidate[] = [];
    for (const [i, scale] of scales.entries()) {
      const end = isLearned(scale) ? 1 : 0.1 * (i + 1);
      candidates.push(await this.#try(scale, subProgress(call, 0.1 * i, end)));
    }
    return bestScale(this.trial, candidates);
  }

  /** The scaling stays unless an embedding does better on rows that did not train it. A few unscaled numbers need a clear lead here too. */
  async challenge(best: Candidate, call: CallOptions): Promise<Candidate> {
    const { trial } = this;
    const { sample, options, queries } = trial;
    const mendable = hasRawColumns(sample)
      ? trial.mean(best.losses) > 0
      : trial.mean(best.errors) * queries.length >= MIN_EMBEDDED.errors;
    if (!mendable || !mayEmbed(sample, options)) return best;
    const embedding = await this.#try('embedding', call);
    const textbook =
      best.scale === 'none' && !hasRawColumns(sample) && sample.dimensions <= BY_HAND;
    const needed = textbook ? clearLead(queries.length) : 0;
    const beats = (rival: Outcome): boolean => trial.lead(embedding.losses, rival.losses) > needed;
    const handicapped = hasRawColumns(sample) || sample.size <= SMALL_SAMPLE;
    const wins = beats(best) || (handicapped && beats(await this.#inFolds(best, call.signal)));
    return wins ? embedding : best;
  }

  /** A scaling's outcome with only the voters that the embedding had. A fold's rows are missed where there are few, or many small classes as with texts. */
  async #inFolds({ k, scale }: Candidate, signal?: AbortSignal): Promise<Outcome> {
    const { trial } = this;
    const selection = await this.learn(scale, { signal });
    const { corpus, space } = await searchSpaceOf(
      { examples: trial.sample, selection },
      { ...trial.options, scale },
      signal,
    );
    const flat = spaceFor('euclidean', 2, corpus.dimensions, space.transform);
    const points = {
      data: new Float64Array(corpus.count * flat.width),
      dimensions: flat.width,
      count: corpus.count,
    };
    transformRows(flat, corpus, await corpus.rows(signal), points.data);
    const outcomes = trial.outcomes([k]);
    for (const rows of this.#embedding!.folds) {
      await trial.runHeldOut(points, rows, outcomes, signal);
    }
    return outcomes[0];
  }

  async conclude({ k, scale }: Candidate, call: CallOptions): Promise<SelectedParameters> {
    return { k, scale, ...(await this.learn(scale, call)) };
  }

  async learn(scale: Scale, call: CallOptions): Promise<SelectedParameters> {
    const { sample, options } = this.trial;
    if (scale === 'learned') {
      return { learned: await learnerFor(this.#examples, options).learn(call, sample) };
    }
    if (scale !== 'embedding') return {};
    const kept = embeddingOf(this.#examples, options);
    kept.embedding ??= await (
      await this.#embeddingLearner(subProgress(call, 0, 0.1))
    ).learn(subProgress(call, 0.1, 1));
    return { ...kept };
  }

  async #embeddingLearner(call: CallOptions): Promise<EmbeddingLearner> {
    const { EmbeddingLearner } = await loadEmbedding(call.signal);
    return (this.#embedding ??= await EmbeddingLearner.of(
      this.#examples,
      this.trial,
      this.trial.options,
      call,
    ));
  }

  async #try(scale: Scale, call: CallOptions): Promise<Candidate> {
    const { trial } = this;
    const outcomes = trial.outcomes(
      this.#ks.filter((k, i) => i === 0 || scale !== 'embedding' || k <= MAX_EMBEDDED_K),
    );
    if (scale === 'learned') {
      await learnerFor(this.#examples, trial.options).crossValidate(trial, outcomes, call);
    } else if (trial.sample.size > 1 && scale === 'embedding') {
      const learner = await this.#embeddingLearner(subProgress(call, 0, 0.2));
      await learner.crossValidate(trial, outcomes, subProgress(call, 0.2, 1));
    } else if (trial.sample.size > 1) await trial.run(scale, undefined, outcomes, call);
    return { ...bestK(trial, outcomes, this.#examples, trial.options), scale };
  }
}
