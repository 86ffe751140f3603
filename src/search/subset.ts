/**
 * Pre-filtering: where few rows pass the caller's predicate, a copy of those is quicker to search than
 * an index that hides the rest. These turn a search into one of the copy, which answers with the original rows.
 */
import { Corpus } from './corpus.js';
import { gather } from '../base/matrix.js';
import type { NeighborBatch, RadiusSearch, Search, SearchInput } from './types.js';

/** The same search of the copy, whose row i is row `rows[i]` of the corpus. */
async function ofCopy<Input extends SearchInput>(
  search: Input,
  signal?: AbortSignal,
): Promise<[search: Input, rows: Uint32Array]> {
  const { corpus, passing } = search;
  const rows = await corpus.rows(signal, (row) => passing!.mask[row] === 1);
  const copy = await gather(corpus, rows.length, (i) => rows[i], signal);
  const voteKeys = rows.map((row) => corpus.voteKeys[row]);
  return [{ ...search, corpus: new Corpus(copy, voteKeys), passing: undefined }, rows];
}

export async function nearestInSubset(search: Search, signal?: AbortSignal): Promise<Search> {
  const [own, rows] = await ofCopy(search, signal);
  const { k, receive } = search;
  // Equal queries share an answer, which must be renumbered only once.
  let current: NeighborBatch | undefined;
  let renumbered = 0;
  return {
    ...own,
    receive(query, batch, at) {
      if (batch !== current) [current, renumbered] = [batch, 0];
      if (at >= renumbered) {
        for (let i = at * k; i < (at + 1) * k; i++) batch.rows[i] = rows[batch.rows[i]];
        renumbered = at + 1;
      }
      receive(query, batch, at);
    },
  };
}

export async function radiusInSubset(
  search: RadiusSearch,
  signal?: AbortSignal,
): Promise<RadiusSearch> {
  const [own, rows] = await ofCopy(search, signal);
  return {
    ...own,
    receive(query, found, distances) {
      for (let i = 0; i < found.length; i++) found[i] = rows[found[i]];
      search.receive(query, found, distances);
    },
  };
}
