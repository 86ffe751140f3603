/** The forms that an answer takes. Each is made from the neighbours of one query after another. */
import type { Warning } from '../base/error.js';
import type { NeighborBatch, Search } from '../search/types.js';
import type { Payload } from './examples/examples.js';
import type { TrainingSet } from './examples/training-set.js';
import type { Queries } from './input/read-input.js';
import type { Label } from './label.js';
import type { InForce } from './options.js';
import { TASKS } from './vote/tasks.js';
import type { VoteCounter } from './vote/classification.js';
import type { Found, Probability, Verdict, Voters } from './vote/voters.js';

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
  /** What `weights` gives it, times any class weight and sample weight. It is 0 for a neighbour that had no say. */
  weight: number;
  /** Its index in the table that it came from, if it came from one. */
  row?: number;
  payload?: Payload;
}

export interface Classification extends Verdict {
  /** Every class: the winner first, then by falling probability. */
  probabilities: Probability[];
  /** Every class with its share of the vote, which `calibrate` leaves as it is. */
  votes: { label: Label; share: number }[];
  neighbors: Neighbor[];
  /** How many further rows voted because they are tied with the k-th. */
  tied: number;
  /** What makes this answer doubtful, such as a value that no example has. */
  warnings: Warning[];
}

/** Makes a vote into what the options `calibrate`, `coverage` and `unknown` ask for. */
export interface Assessor {
  /** How many neighbours it needs. */
  readonly width: number;
  /** Those that the voters are to go by. */
  readonly options: InForce;
  /** Under `calibrate`, the chance of each class for the latest query. */
  readonly chances?: ArrayLike<number>;
  /** Takes voters that have voted on what was found, and the query's warnings. */
  assess(voters: Voters, found: Found, warnings: Warning[]): Verdict;
  /** The same as a classification lists them. */
  ranking(verdict: Verdict): Probability[] | undefined;
  /** What is doubtful in a verdict itself. */
  warningsOf?(verdict: Verdict): Warning[];
}

type Receiver = Pick<Search, 'receive' | 'countTies' | 'receiveWinner'>;

export interface AnswerForm<T> {
  /** About how much memory one row's answer takes. */
  bytesPerRow(k: number, classes: number, payload: number): number;
  /** Whether it has neighbours beyond `maxDistance` too. If not, that limits the search. */
  listsNeighbors?: boolean;
  /** Whether it needs the rows' warnings. */
  warns?: boolean;
  /** Whether the options call for an assessor. A form in which nobody votes has none. */
  isAssessed?(options: InForce): unknown;
  /** `result` is whole once `receive` has had all queries. */
  open(
    training: TrainingSet,
    options: InForce,
    queries: Queries,
    assessor?: Assessor,
  ): { result: T } & Receiver;
}

type Opening = Parameters<AnswerForm<unknown>['open']>;

/** `use` gets the voters of each query once they have voted, and the assessor's verdict if there is one. */
function voting(
  [training, options, queries, assessor]: Opening,
  use: (
    assessed: Verdict | undefined,
    voters: Voters,
    ...place: Parameters<Search['receive']>
  ) => void,
): Receiver {
  // Where bounds decide every vote, none are needed.
  let voters: Voters | undefined;
  return {
    countTies: options.ties === 'include',
    receive(query, batch, at) {
      voters ??= TASKS[options.task].voters(training, assessor?.options ?? options);
      voters.open(batch, at, undefined, queries.copiesOf?.(query)).predict(options.k);
      const verdict = assessor?.assess(voters, [batch, at], queries.warningsOf(query));
      use(verdict, voters, query, batch, at);
    },
  };
}

/** A verdict is small however many rows voted, so equal queries share one count, unless it also goes by their copies or warnings. */
export function deciding(
  opening: Opening,
  use: (verdict: Verdict, query: number) => void,
): Receiver {
  const [, , { copiesOf, warningsOf }, assessor] = opening;
  let current: NeighborBatch | undefined;
  let verdicts: Verdict[] = [];
  let latest: Verdict;
  const { receive, countTies } = voting(
    opening,
    (assessed, voters) => (latest = assessed ?? voters.verdict()),
  );
  return {
    countTies,
    receive(query, batch, at) {
      if (batch !== current) [current, verdicts] = [batch, []];
      const shares = !copiesOf?.(query) && !(assessor && warningsOf(query).length);
      if (!shares || !verdicts[at]) receive(query, batch, at);
      use(shares ? (verdicts[at] ??= latest) : latest, query);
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
  isAssessed: ({ unknown, calibrate, threshold }) => unknown || (calibrate && threshold),
  open(...opening) {
    const result: (Label | null)[] = [];
    return { result, ...labelling(opening, (label) => result.push(label)) };
  },
};

export const hasDoubt = ({ calibrate, coverage, unknown }: InForce): unknown =>
  calibrate || coverage || unknown;

/** Of the latest query, by class. */
export function probabilitiesOf(voters: Voters, classes: number, assessor?: Assessor): number[] {
  if (assessor?.chances) return Array.from(assessor.chances);
  const counter = voters as VoteCounter;
  const probabilities = new Array<number>(classes).fill(0);
  for (const position of counter.standing) probabilities[position] = counter.probability(position);
  return probabilities;
}

export const asProbabilities: AnswerForm<number[][]> = {
  bytesPerRow: (_, classes) => 64 + 8 * classes,
  isAssessed: ({ calibrate }) => calibrate,
  open(...opening) {
    const [[{ examples }, , , assessor], result] = [opening, [] as number[][]];
    const { length } = examples.classes.labels;
    return {
      result,
      ...voting(opening, (_, voters) => result.push(probabilitiesOf(voters, length, assessor))),
    };
  },
};

/** Copies or near copies that voted alone come first, even from beyond the k-th row. */
function neighborsAt(
  { examples }: TrainingSet,
  voters: Voters,
  { k, rows, distances }: NeighborBatch,
  at: number,
  count: number,
): Neighbor[] {
  const { copies } = voters;
  const found = rows.subarray(at * k, at * k + count);
  const listed = copies ? [...new Set([...copies, ...found])] : found;
  const neighbors: Neighbor[] = [];
  for (let i = 0; i < found.length; i++) {
    const row = listed[i];
    const place = copies ? found.indexOf(row) : i;
    const distance =
      place < 0 ? (copies!.distance ?? distances[at * k]) : distances[at * k + place];
    const neighbor: Neighbor = {
      id: examples.fields.id[row],
      label: examples.labelAt(row),
      distance,
      weight: voters.weightOf(row, distance),
    };
    const [sourceRow, payload] = [examples.sourceRowAt(row), examples.payloadAt(row)];
    if (sourceRow !== undefined) neighbor.row = sourceRow;
    if (payload !== undefined) neighbor.payload = payload;
    neighbors.push(neighbor);
  }
  return neighbors;
}

export const asClassifications: AnswerForm<Classification[]> = {
  bytesPerRow: (k, classes, payload) => 256 + (96 + 2 * payload) * k + 128 * classes,
  listsNeighbors: true,
  warns: true,
  isAssessed: hasDoubt,
  open(...opening) {
    const [training, { k }, { warningsOf }, assessor] = opening;
    const result: Classification[] = [];
    const receiver = voting(opening, (assessed, voters, query, batch, at) => {
      const [verdict, shares] = [assessed ?? voters.verdict(), voters.ranking()];
      const details = {
        probabilities: assessor?.ranking(verdict) ?? shares,
        votes: shares.map(({ label, probability }) => ({ label, share: probability })),
        neighbors: neighborsAt(training, voters, batch, at, k),
        tied: Math.max(0, voters.count - k),
        warnings: [...warningsOf(query), ...(assessor?.warningsOf?.(verdict) ?? [])],
      };
      result.push(Object.assign(verdict, details));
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
