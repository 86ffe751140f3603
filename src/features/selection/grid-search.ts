/** A grid search for k and the scaling, on a sample. docs/accuracy.md describes the method. */
import { subProgress, type CallOptions } from '../../base/call.js';
import { hasRawColumns, type Examples } from '../../model/examples/examples.js';
import { isLearned, type SelectedParameters } from '../../model/in-force.js';
import type { InForce, Requested } from '../../model/options.js';
import type { Scale } from '../../model/scaling/scalers.js';
import { TASKS } from '../../model/vote/tasks.js';
import { METRICS } from '../../search/metrics/metrics.js';
import { loadLearner } from './held-out.js';
import type { Learner } from './learner.js';
import { SMALL_SAMPLE, type Sample } from './sample.js';
import { Trial, type Outcome } from './trial.js';

/** The values of k that `auto` and `tune` try. */
export const K_GRID = [1, 2, 3, 4, 5, 7, 9, 11, 15, 19, 25, 33, 45, 61];

/** Ranks and weights cost time for each column, so `auto` does not try them on more than this. */
const MAX_LEARNED_COLUMNS = 4096;

/** It tries an embedding on this many columns at most. With fewer rows, texts or groups than these, none could be shown to be better. */
const MAX_EMBEDDED_COLUMNS = 1024;
const MIN_EMBEDDED = { rows: 100, texts: 30, groups: 30 };

/** Nor could it with fewer errors to mend. */
const MIN_MENDED = 10;

/** Errors are seldom if they are at most this share of a constant answer's. */
const SELDOM = 0.1;

/** Classes that have under this share of the rows together are rare. */
const RARE = 0.1;

/** An embedding draws each class together, so more neighbours than this tell nothing new. */
const MAX_EMBEDDED_K = 15;

/** Distances in this many columns can be checked by hand, which is worth a little accuracy. */
const BY_HAND = 4;

/** By how many standard errors a scaling must lead the unscaled distances. No scaling of six rows can. */
const clearLead = ({ units }: Trial): number => 1 + 12 / units;

/** By how many standard errors a k must lead those that let every class win. */
const OUTVOTING_LEAD = 2;

function ksToTry(sample: Examples, { task }: InForce): number[] {
  // An even k adds nothing to a vote but ties.
  const suits = (k: number): boolean =>
    TASKS[task].numeric || (k % 2 === 1 && sample.labelCounts.sizes.some((size) => size >= k));
  return K_GRID.filter((k) => k === 1 || (k <= sample.size / 3 && suits(k)));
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

export type Candidate = Outcome & { scale: Scale };

export function leastLoss<Item extends Outcome>(trial: Trial, items: Item[]): Item {
  return items.reduce((best, item) =>
    trial.mean(item.losses) < trial.mean(best.losses) ? item : best,
  );
}

/** A k that would outvote a small class is taken only where it is clearly better on the others. */
function bestK(trial: Trial, outcomes: Outcome[], examples: Examples, options: InForce): Outcome {
  const best = leastLoss(trial, outcomes);
  // Under `auto`, such a class wins only where a row is much nearer to it than to any other.
  const weights = options.weights === 'auto' ? 'uniform' : options.weights;
  const fair = outcomes.filter(
    ({ k }) => !TASKS[options.task].outvotedClass?.(examples, { ...options, k, weights }),
  );
  if (fair.length === 0) return best;
  const bestFair = leastLoss(trial, fair);
  return trial.lead(best.errors, bestFair.errors) > OUTVOTING_LEAD ? best : bestFair;
}

const learns = ({ scale }: Candidate): boolean => isLearned(scale);

/**
 * The first stays unless another is clearly better. If it finds nothing of a rare class, whose few cases seldom show a lead, it stays
 * only where it leads. What is learned had only part of the rows, so it wins a close call.
 */
function bestScale(trial: Trial, [plain, ...others]: Candidate[]): Candidate {
  const [wrong, constant] = [trial.mean(plain.errors), trial.mean(trial.loss.baseline)];
  const needed = clearLead(trial) - (constant < RARE && wrong >= constant ? 2 : 0);
  const better = others.filter(
    (each) => trial.lead(each.losses, plain.losses) > needed && trial.mean(each.errors) <= wrong,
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
  readonly sample: Sample;
  readonly trial: Trial;
  readonly #examples: Examples;
  readonly ks: number[];
  readonly #learners: { [scale in Scale]?: Learner } = {};

  constructor(examples: Examples, sample: Sample, { k }: Requested, options: InForce) {
    this.sample = sample;
    this.trial = new Trial(sample, options);
    this.#examples = examples;
    this.ks = k === 'auto' ? ksToTry(sample.examples, options) : [k];
  }

  async best(scales: Scale[], call: CallOptions): Promise<Candidate> {
    const candidates: Candidate[] = [];
    for (const [i, scale] of scales.entries()) {
      if (isLearned(scale) && i > 0 && this.#suffices(candidates[0])) break;
      const end = isLearned(scale) ? 1 : 0.1 * (i + 1);
      candidates.push(await this.under(scale, subProgress(call, 0.1 * i, end)));
    }
    return bestScale(this.trial, candidates);
  }

  /** The scaling stays unless an embedding does better on rows that did not train it. A few unscaled numbers need a clear lead here too. */
  async challenge(best: Candidate, call: CallOptions): Promise<Candidate> {
    const { trial } = this;
    const { examples: sample, split, queries } = this.sample;
    if (split.units < MIN_EMBEDDED.groups) return best;
    const mendable = hasRawColumns(sample)
      ? trial.mean(best.losses) > 0
      : trial.mean(best.errors) * queries.length >= MIN_MENDED;
    if (!mendable || !mayEmbed(sample, trial.options)) return best;
    const embedding = await this.under('embedding', call);
    const textbook =
      best.scale === 'none' && !hasRawColumns(sample) && sample.dimensions <= BY_HAND;
    const needed = textbook ? clearLead(trial) : 0;
    const beats = (rival: Outcome): boolean => trial.lead(embedding.losses, rival.losses) > needed;
    if (beats(best)) return embedding;
    // The embedding lacked a fold's voters. They are missed where there are few, or many small classes as with texts.
    if (!hasRawColumns(sample) && sample.size > SMALL_SAMPLE) return best;
    const { signal } = call;
    const holding = { split, learner: await this.#learner(best.scale, signal), wholeFolds: true };
    const [alike] = await trial.run(best.scale, [best.k], { signal }, holding);
    return beats(alike) ? embedding : best;
  }

  async conclude({ k, scale }: Candidate, call: CallOptions): Promise<SelectedParameters> {
    return { k, scale, ...(await (await this.#learner(scale, call.signal))?.learn(call)) };
  }

  /** Whether a few unscaled columns are so seldom wrong that nothing learned would be worth its time. */
  #suffices({ errors }: Candidate): boolean {
    const { trial, sample } = this;
    const share = trial.mean(errors);
    return (
      sample.examples.dimensions <= BY_HAND &&
      share * sample.queries.length < MIN_MENDED &&
      share <= SELDOM * trial.mean(trial.loss.baseline)
    );
  }

  async #learner(scale: Scale, signal?: AbortSignal): Promise<Learner | undefined> {
    if (!isLearned(scale)) return undefined;
    const { learnerFor } = await loadLearner(signal);
    const options = { ...this.trial.options, scale };
    this.#learners[scale] ??= await learnerFor(this.#examples, options, signal, this.sample);
    return this.#learners[scale];
  }

  /** The best k under one scaling. */
  async under(scale: Scale, call: CallOptions): Promise<Candidate> {
    const { trial } = this;
    const embeds = scale === 'embedding';
    const ks = this.ks.filter((k, i) => i === 0 || !embeds || k <= MAX_EMBEDDED_K);
    const [{ split }, learner] = [this.sample, await this.#learner(scale, call.signal)];
    const outcomes = await trial.run(scale, ks, call, { split, learner, wholeFolds: embeds });
    return { ...bestK(trial, outcomes, this.#examples, trial.options), scale };
  }
}
