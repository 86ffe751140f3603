/** What learns a scaling from the labels, and keeps what it has learned for as long as the examples stay the same. */
import type { CallOptions } from '../../base/call.js';
import { lazy } from '../../base/lazy.js';
import type { Examples } from '../../model/examples/examples.js';
import type { SelectedParameters } from '../../model/in-force.js';
import type { InForce } from '../../model/options.js';
import { sampleOf, type Sample } from './sample.js';

const MAKERS = {
  learned: lazy(async () => (await import('./learn-weights.js')).weightLearner),
  embedding: lazy(async () => (await import('./embedding-learner.js')).embeddingLearner),
};

export interface Learner {
  /** What the rows that train this fold teach. */
  without(fold: number, call: CallOptions): Promise<SelectedParameters>;
  /** What all rows teach. It is the same whichever folds were asked for before. */
  learn(call: CallOptions): Promise<SelectedParameters>;
}

export type LearnerMaker = (examples: Examples, sample: Sample, options: InForce) => Learner;

/** As many as `tune` usually goes back and forth between. */
const KEPT = 6;

/** By lineage, which a copy of the examples shares, and then by the options that learning goes by. */
const kept = new WeakMap<Examples['lineage'], Map<string, Map<unknown, SelectedParameters>>>();

/** The scaling must be one that is learned. */
export async function learnerFor(
  examples: Examples,
  options: InForce,
  signal?: AbortSignal,
  sample?: Sample,
): Promise<Learner> {
  const { scale, task, classWeights, featureWeights } = options;
  const make = await MAKERS[scale as keyof typeof MAKERS](signal);
  const key = JSON.stringify([scale, task, classWeights, featureWeights]);
  const earlier = [...(kept.get(examples.lineage) ?? [])];
  const results = new Map(earlier).get(key) ?? new Map<unknown, SelectedParameters>();
  kept.set(examples.lineage, new Map([...earlier.slice(-KEPT), [key, results]]));
  let own: Learner | undefined;
  async function recall(fold: number | undefined, call: CallOptions): Promise<SelectedParameters> {
    if (!results.has(fold)) {
      own ??= make(examples, sample ?? (await sampleOf(examples, task, signal)), options);
      results.set(fold, await (fold === undefined ? own.learn(call) : own.without(fold, call)));
    }
    // A map's points are kept for as long as the map is, so what is remembered here must be another object.
    const { learned, embedding } = results.get(fold)!;
    return embedding ? { embedding: { ...embedding } } : { learned };
  }
  return { without: recall, learn: (call) => recall(undefined, call) };
}
