/** The searches that need no labels, beyond `neighbors`. */
import { knnError } from '../base/error.js';
import { checkAnswerSize, MAX_ANSWER_BYTES } from '../base/limits.js';
import { forEachInBlocks } from '../base/scheduling.js';
import type { RadiusSearch } from '../search/types.js';
import type { Neighbors } from './answers.js';
import { rowsOf, type Ids } from './examples/examples.js';
import { featureRowsAt } from './examples/training-set.js';
import { queriesOf } from './prediction.js';
import { checkExamples, search, searchBasis, type Run } from './run.js';
import type { Input } from './seams.js';

/** Row i's neighbours are at `offsets[i]` up to `offsets[i + 1]`, nearest first. */
export interface Neighborhoods {
  offsets: Uint32Array;
  ids: Uint32Array;
  distances: Float64Array;
}

const PAIR_BYTES = 12;

/** Fills the places of a row that has fewer neighbours than others. No example has this id. */
const NO_ID = 2 ** 32 - 1;

/** Once this many pairs are in, an answer that is heading for this many times the limit is refused. */
const TELLING_PAIRS = 1 << 21;
const HOPELESS = 10;

/** Pairs are collected in pieces of this many, as their number is not known beforehand. */
const PIECE = 1 << 14;

export async function within(run: Run, input: Input, radius: number): Promise<Neighborhoods> {
  if (typeof radius !== 'number' || !(radius >= 0)) {
    throw knnError('invalidOption', { name: 'radius', value: radius, expected: 'distance' });
  }
  const { model, options, call } = run;
  const { signal } = call;
  const { rows: queries } = await queriesOf({ ...run, options: { ...options, k: 1 } }, input);
  const { count } = queries;
  const offsets = new Uint32Array(count + 1);
  const pieces: Omit<Neighborhoods, 'offsets'>[] = [];
  let length = 0;
  const receive: RadiusSearch['receive'] = (query, rows, found) => {
    offsets[query + 1] = length + rows.length;
    const bytes = PAIR_BYTES * offsets[query + 1];
    const hopeless =
      length > TELLING_PAIRS && (bytes * count) / (query + 1) > HOPELESS * MAX_ANSWER_BYTES;
    if (bytes > MAX_ANSWER_BYTES || hopeless) checkAnswerSize(count, bytes / (query + 1));
    for (let i = 0; i < rows.length; i++, length++) {
      const at = length % PIECE;
      if (at === 0) {
        pieces.push({ ids: new Uint32Array(PIECE), distances: new Float64Array(PIECE) });
      }
      pieces[pieces.length - 1].ids[at] = model.examples.fields.id[rows[i]];
      pieces[pieces.length - 1].distances[at] = found[i];
    }
  };
  if (count > 0) {
    const plan = await run.searcher.searchRadius(
      { ...(await searchBasis(run, queries)), radius, receive },
      call,
    );
    run.onPlan?.(plan);
  }
  const [ids, distances] = [new Uint32Array(length), new Float64Array(length)];
  await forEachInBlocks(pieces.length, PIECE, { signal }, (i) => {
    ids.set(pieces[i].ids.subarray(0, length - i * PIECE), i * PIECE);
    distances.set(pieces[i].distances.subarray(0, length - i * PIECE), i * PIECE);
  });
  return { offsets, ids, distances };
}

/** An example is left out by id, so its copies are still its neighbours. */
export async function neighborsOf(run: Run, given: Ids): Promise<Neighbors> {
  const { model, options, passing, call } = run;
  const { examples } = model;
  checkExamples(model, options, 1);
  const rows = await rowsOf(examples, given, call.signal);
  const others = passing ? passing.size - Number(rows.every((row) => passing.mask[row])) : Infinity;
  const k = Math.max(0, Math.min(options.k, others));
  checkAnswerSize(rows.length, PAIR_BYTES * k);
  const [ids, distances] = [
    new Uint32Array(rows.length * k).fill(NO_ID),
    new Float64Array(rows.length * k).fill(Infinity),
  ];
  if (ids.length === 0) return { k, ids, distances };
  await search(
    { ...run, options: { ...options, k: Math.min(k + 1, passing?.size ?? Infinity) } },
    {
      queries: await featureRowsAt(examples, rows, call.signal),
      receive(query, batch, at) {
        for (
          let i = at * batch.k, to = query * k;
          to < (query + 1) * k && i < (at + 1) * batch.k;
          i++
        ) {
          if (batch.rows[i] === rows[query]) continue;
          ids[to] = examples.fields.id[batch.rows[i]];
          distances[to++] = batch.distances[i];
        }
      },
    },
  );
  return { k, ids, distances };
}
