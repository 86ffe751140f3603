/**
 * Pre-filtering: where few rows pass the caller's predicate, a copy of those is quicker to search than
 * an index that hides the rest. These turn a search into one of the copy, which answers with the original rows.
 */
import { Corpus } from './corpus.js';
import { gather } from '../base/matrix.js';
import type { NeighborBatch, RadiusSearch, Search, SearchInput } from './types.js';

/** Row i of `subset` is row `rows[i]` of the corpus. */
async function copyPassing(
  { corpus, passing }: SearchInput,
  signal?: AbortSignal,
): Promise<{ subset: Corpus; rows: Uint32Array }> {
  const rows = await corpus.rows(signal, (row) => passing!.mask[row] === 1);
  const copy = await gather(corpus, rows.length, (i) => rows[i], signal);
  const voteKeys = rows.map((row) => corpus.voteKeys[row]);
  return { subset: new Corpus(copy, voteKeys), rows };
}

export async function nearestInSubset(search: Search, signal?: AbortSignal): Promise<Search> {
  const { subset, rows } = await copyPassing(search, signal);
  const { k, receive } = search;
  // Equal queries share an answer, which must be renumbered only once.
  let current: NeighborBatch | undefined;
  let renumbered = 0;
  return {
    ...search,
    corpus: subset,
    passing: undefined,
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
  const { subset, rows } = await copyPassing(search, signal);
  return {
    ...search,
    corpus: subset,
    passing: undefined,
    receive(query, found, distances) {
      for (let i = 0; i < found.length; i++) found[i] = rows[found[i]];
      search.receive(query, found, distances);
    },
  };
}
