/** The forms that an answer takes. Each is made from the neighbours of one query after another. */
import type { Warning } from '../base/error.js';
import type { NeighborBatch, Search } from '../search/types.js';
import type { Payload } from './examples/examples.js';
import type { TrainingSet } from './examples/training-set.js';
import type { Queries } from './input/read-input.js';
import type { Label } from './label.js';
import { modelWarning } from './messages.js';
import type { InForce } from './options.js';
import { TASKS } from './vote/tasks.js';
import type { VoteCounter } from './vote/classification.js';
import type { LeftOut, Probability, Verdict, Voters } from './vote/voters.js';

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
  /** 1, or 1/distance, times any class weight and sample weight. It is 0 for a neighbour that had no say. */
  weight: number;
  /** Its index in the table that it came from, if it came from one. */
  row?: number;
  payload?: Payload;
}

export interface Classification extends Verdict {
  /** Every class: the winner first, then by falling probability. */
  probabilities: Probability[];
  neighbors: Neighbor[];
  /** How many further rows voted because they are tied with the k-th. */
  tied: number;
  /** What makes this answer doubtful, such as a value that no example has. */
  warnings: Warning[];
}

/** Adds to verdicts what the options `coverage` and `unknown` ask for. */
export interface Assessor {
  /** How many neighbours it needs. */
  readonly width: number;
  /** What holds for every answer. */
  readonly warnings: Warning[];
  /** Takes the verdict of the voters of the `at`-th query of a batch. */
  assess(verdict: Verdict, batch: NeighborBatch, at: number, leftOut?: LeftOut): Verdict;
  /** For a row that is unlike the examples, of which nothing can be ruled out. It stays as it is unless `unknown` is set. */
  asUnknown(verdict: Verdict): Verdict;
}

type Receiver = Pick<Search, 'receive' | 'countTies' | 'receiveWinner'>;

export interface AnswerForm<T> {
  /** About how much memory one row's answer takes. */
  bytesPerRow(k: number, classes: number, payload: number): number;
  /** Whether it has neighbours beyond `maxDistance` too. If not, that limits the search. */
  listsNeighbors?: boolean;
  /** Whether it needs the rows' warnings, and which of the options that need calibration change it. */
  warns?: boolean;
  heeds?: readonly ('coverage' | 'unknown')[];
  /** `result` is whole once `receive` has had all queries. */
  open(
    training: TrainingSet,
    options: InForce,
    queries: Queries,
    assessor?: Assessor,
  ): { result: T } & Receiver;
}

type Opening = Parameters<AnswerForm<unknown>['open']>;

/** `use` gets the voters of each query, once they have voted. */
function voting(
  training: TrainingSet,
  options: InForce,
  use: (voters: Voters, ...place: Parameters<Search['receive']>) => void,
): Receiver {
  // Where bounds decide every vote, none are needed.
  let voters: Voters | undefined;
  return {
    countTies: options.ties === 'include',
    receive(query, batch, at) {
      voters ??= TASKS[options.task].voters(training, options);
      voters.open(batch, at).predict(options.k);
      use(voters, query, batch, at);
    },
  };
}

/** These make a row unknown, however near its neighbours seem. */
const BEYOND = ['outOfRange', 'unknownWords', 'noValues'];

function amended(verdict: Verdict, warnings: Warning[], assessor: Assessor): Verdict {
  return warnings.some(({ code }) => BEYOND.includes(code)) ? assessor.asUnknown(verdict) : verdict;
}

/** What is doubtful in a verdict itself. */
function verdictWarnings({ unknown }: Verdict, assessor?: Assessor): Warning[] {
  return [...(unknown ? [modelWarning('unlikeExamples')] : []), ...(assessor?.warnings ?? [])];
}

/** A verdict is small however many rows voted, so equal queries share one count. */
function deciding(
  [training, options, queries, assessor]: Opening,
  use: (verdict: Verdict, query: number) => void,
): Receiver {
  let current: NeighborBatch | undefined;
  let verdicts: Verdict[] = [];
  const { receive, countTies } = voting(training, options, (voters, _, batch, at) => {
    verdicts[at] = assessor?.assess(voters.verdict(), batch, at) ?? voters.verdict();
  });
  return {
    countTies,
    receive(query, batch, at) {
      if (batch !== current) [current, verdicts] = [batch, []];
      if (!verdicts[at]) receive(query, batch, at);
      use(
        assessor ? amended(verdicts[at], queries.warningsOf(query), assessor) : verdicts[at],
        query,
      );
    },
  };
}

/** Where every voter counts alike, a class needs no distances. */
export function labelling(
  opening: Opening,
  use: (label: Label | null, query: number) => void,
): Receiver {
  const [training, { task, weights, maxDistance, classWeights, threshold }, , assessor] = opening;
  const { examples, ballots } = training;
  const plain =
    !TASKS[task].numeric &&
    weights === 'uniform' &&
    maxDistance === null &&
    !classWeights &&
    !threshold &&
    !assessor &&
    !ballots;
  const receiver = deciding(opening, ({ label }, query) => use(label, query));
  if (plain) receiver.receiveWinner = (query, code) => use(examples.labels[code], query);
  return receiver;
}

export const asLabels: AnswerForm<(Label | null)[]> = {
  bytesPerRow: () => 8,
  heeds: ['unknown'],
  open(...opening) {
    const result: (Label | null)[] = [];
    return { result, ...labelling(opening, (label) => result.push(label)) };
  },
};

export const asVerdicts: AnswerForm<{ verdicts: Verdict[]; warningsOf(row: number): Warning[] }> = {
  bytesPerRow: (_, classes) => (classes > 0 ? 64 : 128),
  warns: true,
  heeds: ['coverage', 'unknown'],
  open(...opening) {
    const [, , queries, assessor] = opening;
    const verdicts: Verdict[] = [];
    const warningsOf = (row: number): Warning[] => [
      ...queries.warningsOf(row),
      ...verdictWarnings(verdicts[row], assessor),
    ];
    return {
      result: { verdicts, warningsOf },
      ...deciding(opening, (verdict) => verdicts.push(verdict)),
    };
  },
};

export const asProbabilities: AnswerForm<number[][]> = {
  bytesPerRow: (_, classes) => 64 + 8 * classes,
  open(training, options) {
    const result: number[][] = [];
    const collect = (voters: Voters): void => {
      const counter = voters as VoteCounter;
      const probabilities = new Array<number>(training.examples.classes.labels.length).fill(0);
      for (const position of counter.standing) {
        probabilities[position] = counter.probability(position);
      }
      result.push(probabilities);
    };
    return { result, ...voting(training, options, collect) };
  },
};

function neighborsAt(
  { examples }: TrainingSet,
  voters: Voters,
  { k, rows, distances }: NeighborBatch,
  at: number,
  count: number,
): Neighbor[] {
  return Array.from(rows.subarray(at * k, at * k + count), (row, i) => {
    const distance = distances[at * k + i];
    const neighbor: Neighbor = {
      id: examples.fields.id[row],
      label: examples.labelAt(row),
      distance,
      weight: voters.weightOf(row, distance),
    };
    const [sourceRow, payload] = [examples.sourceRowAt(row), examples.payloadAt(row)];
    if (sourceRow !== undefined) neighbor.row = sourceRow;
    if (payload !== undefined) neighbor.payload = payload;
    return neighbor;
  });
}

export const asClassifications: AnswerForm<Classification[]> = {
  bytesPerRow: (k, classes, payload) => 256 + (96 + 2 * payload) * k + 64 * classes,
  listsNeighbors: true,
  warns: true,
  heeds: ['coverage', 'unknown'],
  open(training, options, { warningsOf }, assessor) {
    const result: Classification[] = [];
    const receiver = voting(training, options, (voters, query, batch, at) => {
      const warnings = warningsOf(query);
      const verdict = assessor
        ? amended(assessor.assess(voters.verdict(), batch, at), warnings, assessor)
        : voters.verdict();
      result.push({
        ...verdict,
        probabilities: voters.ranking(),
        neighbors: neighborsAt(training, voters, batch, at, options.k),
        tied: Math.max(0, voters.count - options.k),
        warnings: assessor ? [...warnings, ...verdictWarnings(verdict, assessor)] : warnings,
      });
    });
    return { result, ...receiver };
  },
};

export const asNeighbors: AnswerForm<Neighbors> = {
  bytesPerRow: (k) => 12 * k,
  listsNeighbors: true,
  open({ examples }, { k }, { rows: { count } }) {
    const result = { k, ids: new Uint32Array(count * k), distances: new Float64Array(count * k) };
    const { ids, distances } = result;
    const { id } = examples.fields;
    // Ids ascend, so if the last is its row then all are, which saves a cache miss for each neighbour.
    const inOrder = id[examples.cells.count - 1] === examples.cells.count - 1;
    const receive: Search['receive'] = (query, { rows, distances: found }, at) => {
      for (let from = at * k, to = query * k, end = to + k; to < end; from++, to++) {
        ids[to] = inOrder ? rows[from] : id[rows[from]];
        distances[to] = found[from];
      }
    };
    return { result, receive };
  },
};
