/** The forms that an answer takes. Each reader turns the neighbours of queries into one of them. */
import type { Examples } from '../model/examples.js';
import type { AnswerOptions } from '../model/options.js';
import type { Search } from '../search/searcher.js';
import type { Label } from '../table/label.js';
import { VoteCounter, NO_WINNER } from './vote-counter.js';

/** Query q's neighbours are at `q * k` up to `(q + 1) * k`, nearest first. */
export interface Neighbors {
  k: number;
  ids: Uint32Array;
  distances: Float64Array;
}

export interface Neighbor {
  id: number;
  label: Label;
  distance: number;
  /** 1, or 1/distance. It is 0 for a neighbour that had no say. */
  weight: number;
}

export interface Classification {
  /** `null` when no example is within `maxDistance`. */
  label: Label | null;
  confidence: number;
  /** Every class: the winner first, then by falling probability. */
  probabilities: { label: Label; probability: number }[];
  neighbors: Neighbor[];
  /** How many further rows voted because they are tied with the k-th. */
  tied: number;
}

export type AnswerForm<T> = (
  examples: Examples,
  options: AnswerOptions,
  count: number,
) => { result: T; receive: Search['receive'] };

function perQuery<T>(
  read: (counter: VoteCounter, winner: number, classes: readonly Label[]) => T,
): AnswerForm<T[]> {
  return (examples, options) => {
    const counter = new VoteCounter(examples, options);
    const { labels } = examples.classes;
    const result: T[] = [];
    return {
      result,
      receive: (_, found, at) =>
        void result.push(read(counter, counter.open(found, at).count(options.k), labels)),
    };
  };
}

export const asLabels = perQuery((_, winner, classes) =>
  winner === NO_WINNER ? null : classes[winner],
);

export const asProbabilities = perQuery((counter) => counter.probabilities());

export const asNeighbors: AnswerForm<Neighbors> = (examples, { k }, count) => {
  const result = { k, ids: new Uint32Array(count * k), distances: new Float64Array(count * k) };
  const receive: Search['receive'] = (query, found, at) => {
    for (let i = 0; i < k; i++) {
      result.ids[query * k + i] = examples.ids[found.rows[at * k + i]];
      result.distances[query * k + i] = found.distances[at * k + i];
    }
  };
  return { result, receive };
};

export const asClassifications: AnswerForm<Classification[]> = (examples, options) => {
  const { k } = options;
  const { labels } = examples.classes;
  const counter = new VoteCounter(examples, options);
  const result: Classification[] = [];
  const receive: Search['receive'] = (_, found, at) => {
    const winner = counter.open(found, at).count(k);
    const label = winner === NO_WINNER ? null : labels[winner];
    const probabilities = counter
      .probabilities()
      .map((probability, position) => ({ label: labels[position], probability }))
      .sort(
        (a, b) =>
          Number(b.label === label) - Number(a.label === label) || b.probability - a.probability,
      );
    const neighbors = Array.from(found.rows.subarray(at * k, (at + 1) * k), (row, i) => {
      const distance = found.distances[at * k + i];
      return {
        id: examples.ids[row],
        label: examples.labelAt(row),
        distance,
        weight: counter.weight(distance),
      };
    });
    result.push({
      label,
      confidence: probabilities[0].probability,
      probabilities,
      neighbors,
      tied: Math.max(0, counter.voters - k),
    });
  };
  return { result, receive };
};
