/** The forms that an answer takes. Each is made from the neighbours of one query after another. */
import type { Examples, LabelledRows, Payload } from '../dataset/examples.js';
import type { Contents } from './model.js';
import type { InForce } from './options.js';
import type { EncodedTable } from '../dataset/read-cells.js';
import type { NeighborBatch, Search } from '../search/types.js';
import type { Label } from '../core/label.js';
import type { Warning } from '../core/messages/warnings.js';
import { VoteCounter } from './classification/vote-counter.js';
import { countsTies } from './voters.js';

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
  /** 1, or 1/distance, times any class weight. It is 0 for a neighbour that had no say. */
  weight: number;
  /** Its index in the table that it came from, if it came from one. */
  row?: number;
  payload?: Payload;
}

export interface Verdict {
  /** `null` when no example is within `maxDistance`. */
  label: Label | null;
  /** NaN in a regression. */
  confidence: number;
  /** Only in a regression: the least and the greatest label among the voters. */
  range?: [number, number];
}

export interface Classification extends Verdict {
  /** Every class: the winner first, then by falling probability. */
  probabilities: { label: Label; probability: number }[];
  neighbors: Neighbor[];
  /** How many further rows voted because they are tied with the k-th. */
  tied: number;
  /** What makes this answer doubtful, such as a value that no example has. */
  warnings: Warning[];
}

export interface AnswerForm<T> {
  /** About how much memory one row's answer takes. */
  bytesPerRow(k: number, classes: number, payload: number): number;
  /** Whether it has neighbours beyond `maxDistance` too. If not, that limits the search. */
  listsNeighbors?: boolean;
  /** `result` is whole once `receive` has had all queries. */
  open(model: Contents, options: InForce, queries: EncodedTable): { result: T } & Receiver;
}

/** The vote on one query. */
interface Vote {
  counter: VoteCounter;
  label: Label | null;
  batch: NeighborBatch;
  at: number;
}

type Receiver = Pick<Search, 'receive' | 'countTies' | 'receiveWinner'>;

function voting(examples: Examples, options: InForce, use: (vote: Vote) => void): Receiver {
  const counter = new VoteCounter(examples, options);
  return {
    countTies: countsTies(options),
    receive(_, batch, at) {
      use({ counter, label: counter.open(batch, at).predict(options.k), batch, at });
    },
  };
}

/** A verdict is small however many classes voted, so equal queries share one count. */
function deciding(
  examples: Examples,
  options: InForce,
  use: (label: Label | null, confidence: number, query: number) => void,
): Receiver {
  let current: NeighborBatch | undefined;
  let labels: (Label | null)[] = [];
  let confidences: number[] = [];
  const { receive, countTies } = voting(examples, options, (vote) => {
    labels[vote.at] = vote.label;
    confidences[vote.at] = vote.counter.confidence;
  });
  return {
    countTies,
    receive(query, batch, at) {
      if (batch !== current) [current, labels, confidences] = [batch, [], []];
      if (at >= labels.length) receive(query, batch, at);
      use(labels[at], confidences[at], query);
    },
  };
}

/** Where every voter counts alike, a label needs no distances. */
function labelling(
  examples: Examples,
  options: InForce,
  use: (label: Label | null, query: number) => void,
): Receiver {
  const { weights, maxDistance, classWeights } = options;
  const plain = weights === 'uniform' && maxDistance === null && !classWeights;
  return {
    ...deciding(examples, options, (label, _, query) => use(label, query)),
    receiveWinner: plain ? (query, group) => use(examples.labels[group], query) : undefined,
  };
}

const asLabels: AnswerForm<(Label | null)[]> = {
  bytesPerRow: () => 8,
  open({ examples }, options) {
    const result: (Label | null)[] = [];
    return { result, ...labelling(examples, options, (label) => result.push(label)) };
  },
};

const asVerdicts: AnswerForm<Verdict[]> = {
  bytesPerRow: () => 64,
  open({ examples }, options) {
    const result: Verdict[] = [];
    return {
      result,
      ...deciding(examples, options, (label, confidence) => result.push({ label, confidence })),
    };
  },
};

function votesAs<T>(
  bytesPerRow: AnswerForm<T>['bytesPerRow'],
  read: (vote: Vote, model: Contents, warnings: () => Warning[]) => T,
): AnswerForm<T[]> {
  return {
    bytesPerRow,
    open(model, options, { warningsOf }) {
      const result: T[] = [];
      const warnings = (): Warning[] => warningsOf(result.length);
      return {
        result,
        ...voting(model.examples, options, (vote) => result.push(read(vote, model, warnings))),
      };
    },
  };
}

export const asProbabilities = votesAs(
  (_, classes) => 64 + 8 * classes,
  ({ counter }, { examples: { classes } }) => {
    const probabilities = new Array<number>(classes.labels.length).fill(0);
    for (const position of counter.standing) {
      probabilities[position] = counter.probability(position);
    }
    return probabilities;
  },
);

/** Only the classes with votes need sorting. The others follow in their own order. */
function ranked(counter: VoteCounter, labels: readonly Label[]): Classification['probabilities'] {
  const { winner } = counter;
  const entry = (position: number): Classification['probabilities'][0] => ({
    label: labels[position],
    probability: counter.probability(position),
  });
  const voted = [...counter.standing].filter((position) => counter.probability(position) > 0);
  voted.sort(
    (a, b) =>
      Number(b === winner) - Number(a === winner) ||
      counter.probability(b) - counter.probability(a) ||
      a - b,
  );
  const entries = voted.map(entry);
  for (let position = 0; position < labels.length; position++) {
    if (counter.probability(position) === 0) entries.push(entry(position));
  }
  return entries;
}

/** The neighbours of the `at`-th query of a batch. `weight` gives that of a row's vote. */
export function neighborsAt(
  { examples, origins }: Contents,
  { k, rows, distances }: NeighborBatch,
  at: number,
  weight: (distance: number, row: number) => number,
): Neighbor[] {
  return Array.from(rows.subarray(at * k, (at + 1) * k), (row, i) => {
    const distance = distances[at * k + i];
    const id = examples.ids[row];
    const neighbor: Neighbor = {
      id,
      label: examples.labelAt(row),
      distance,
      weight: weight(distance, row),
    };
    if (origins && id < origins.length) neighbor.row = origins[id];
    if (examples.payloads?.[row]) neighbor.payload = examples.payloadAt(row);
    return neighbor;
  });
}

const asClassifications = votesAs(
  (k, classes, payload) => 256 + (96 + 2 * payload) * k + 64 * classes,
  (vote, model, warnings): Classification => {
    const { examples } = model;
    const { counter, label, batch, at } = vote;
    const { classes, corpus } = examples;
    const neighbors = neighborsAt(
      model,
      batch,
      at,
      (distance, row) =>
        counter.weight(distance) * counter.factor(classes.ofGroup[corpus.voteKeys[row]]),
    );
    const probabilities = ranked(counter, examples.classes.labels);
    return {
      label,
      confidence: counter.confidence,
      probabilities,
      neighbors,
      tied: Math.max(0, counter.voters - batch.k),
      warnings: warnings(),
    };
  },
);

export const asNeighbors: AnswerForm<Neighbors> = {
  bytesPerRow: (k) => 12 * k,
  listsNeighbors: true,
  open({ examples }, { k }, { rows: { count } }) {
    const result = { k, ids: new Uint32Array(count * k), distances: new Float64Array(count * k) };
    const receive: Search['receive'] = (query, batch, at) => {
      for (let i = 0; i < k; i++) {
        result.ids[query * k + i] = examples.ids[batch.rows[at * k + i]];
        result.distances[query * k + i] = batch.distances[at * k + i];
      }
    };
    return { result, receive };
  },
};

function accuracyOn({ rows, labels, groups }: LabelledRows): AnswerForm<() => number> {
  return {
    bytesPerRow: () => 0,
    open({ examples }, options) {
      let right = 0;
      const count = (label: Label | null, query: number): void => {
        if (label === labels[groups[query]]) right++;
      };
      return { result: () => right / rows.count, ...labelling(examples, options, count) };
    },
  };
}

/** The forms that differ between the tasks. */
export interface TaskForms {
  labels: AnswerForm<(Label | null)[]>;
  verdicts: AnswerForm<Verdict[]>;
  explained: AnswerForm<Classification[]>;
  scoreOn(expected: LabelledRows): AnswerForm<() => number>;
}

export const classificationForms: TaskForms = {
  labels: asLabels,
  verdicts: asVerdicts,
  explained: { ...asClassifications, listsNeighbors: true },
  scoreOn: accuracyOn,
};
