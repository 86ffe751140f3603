/** What a search reads of the examples. It is derived from their records, and catches up with edits when it is next asked for. */
import { gather, sameNumbers } from '../../base/matrix.js';
import { inBlocks } from '../../base/scheduling.js';
import { Corpus } from '../../search/corpus.js';
import { encodeCells, isPlain, meansFor, type FeatureRows } from './encoding.js';
import type { Examples } from './examples.js';

/** How all rows with one vote key vote. */
export interface Ballot {
  /** A label code. */
  label: number;
  weight: number;
}

export interface TrainingSet {
  examples: Examples;
  /** The encoded rows, under the examples' own row numbers. */
  corpus: Corpus;
  /** By vote key, if there are sample weights. Otherwise a key is a label code. */
  ballots?: Ballot[];
}

interface Derived extends TrainingSet {
  means?: Float64Array;
  keyOf: Map<string, number>;
}

const kept = new WeakMap<Examples, Derived>();

/** Those of the rows from `first` on. */
async function voteKeys(
  { examples, ballots, keyOf }: Omit<Derived, 'corpus'>,
  first: number,
  signal?: AbortSignal,
): Promise<Uint32Array> {
  const { label, weight } = examples.fields;
  const keys = label.slice(first, examples.cells.count);
  await inBlocks(ballots ? keys.length : 0, 64, { signal }, (start, end) => {
    for (let i = start; i < end; i++) {
      const ballot = { label: keys[i], weight: weight![first + i] };
      const name = `${ballot.label} ${ballot.weight}`;
      if (!keyOf.has(name)) keyOf.set(name, ballots!.push(ballot) - 1);
      keys[i] = keyOf.get(name)!;
    }
  });
  return keys;
}

/** Rows of numbers are searched as they are, with no copy. An edit that moves an imputed mean makes a new corpus. */
export async function trainingSetOf(
  examples: Examples,
  signal?: AbortSignal,
): Promise<TrainingSet> {
  const { schema, cells, fields } = examples;
  const means = schema && (await meansFor(examples, examples.cellCounts, signal));
  if (!means && !fields.weight && (!schema || isPlain(examples.encoding))) {
    return { examples, corpus: cells };
  }

  let derived = kept.get(examples);
  if (!derived || !sameNumbers(derived.means, means) || !derived.ballots !== !fields.weight) {
    const parts = {
      examples,
      means,
      ballots: fields.weight && [],
      keyOf: new Map<string, number>(),
    };
    const rows = await encodeCells(examples, schema, means, 0, signal);
    kept.set(
      examples,
      (derived = { ...parts, corpus: new Corpus(rows, await voteKeys(parts, 0, signal)) }),
    );
  }
  const { corpus } = derived;
  if (corpus.count < cells.count) {
    const rows = await encodeCells(examples, schema, means, corpus.count, signal);
    (await corpus.prepareAppend(rows, await voteKeys(derived, corpus.count, signal), signal))();
  }
  corpus.remove(cells.removed.slice(corpus.removed.length));
  return derived;
}

/** The encoded examples from the row `first` on, removed ones too. */
export async function featureRowsOf(
  examples: Examples,
  signal?: AbortSignal,
  first = 0,
): Promise<FeatureRows> {
  const { data, dimensions, count } = (await trainingSetOf(examples, signal)).corpus;
  const { raw, vectors } = examples.fields;
  return {
    data: data.subarray(first * dimensions, count * dimensions),
    dimensions,
    count: count - first,
    raw: raw?.slice(first, count),
    vectors: vectors?.slice(first, count),
  };
}

/** A copy of some of the encoded examples. */
export async function featureRowsAt(
  examples: Examples,
  rows: ArrayLike<number>,
  signal?: AbortSignal,
): Promise<FeatureRows> {
  const { corpus } = await trainingSetOf(examples, signal);
  const { raw, vectors } = examples.fields;
  return {
    ...(await gather(corpus, rows.length, (i) => rows[i], signal)),
    raw: raw && Array.from(rows, (row) => raw[row]),
    vectors: vectors && Array.from(rows, (row) => vectors[row]),
  };
}
