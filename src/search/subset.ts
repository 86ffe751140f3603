/** A search over the few rows that pass a filter. A copy of them is quicker than an index that hides the rest. */
import type { CallOptions } from '../core/call.js';
import { Corpus } from '../core/corpus.js';
import { gather } from '../core/matrix.js';
import type { Plan } from './planner/plan.js';
import type { Searcher } from './searcher.js';
import type { NeighborBatch, Search } from './types.js';

/** `searcher` is for this search alone. */
export async function searchSubset(
  searcher: Searcher,
  search: Search,
  call: CallOptions,
): Promise<Plan> {
  const { corpus, passing, k, receive } = search;
  const rows = await corpus.rows(call.signal, (row) => passing!.mask[row] === 1);
  const copy = await gather(corpus, rows.length, (i) => rows[i], call.signal);
  const subset = new Corpus(
    copy,
    rows.map((row) => corpus.groups[row]),
  );
  /** Queries that are equal share an answer, which must be renumbered only once. */
  let current: NeighborBatch | undefined;
  let renumbered = 0;
  const renumber = (batch: NeighborBatch, at: number): void => {
    for (let i = at * k; i < (at + 1) * k; i++) batch.rows[i] = rows[batch.rows[i]];
    const { ties, tieRanges } = batch;
    for (let i = tieRanges[2 * at] + 2; k === 0 && i < tieRanges[2 * at + 1]; i += 2) {
      ties[i] = rows[ties[i]];
    }
  };
  try {
    return await searcher.search(
      {
        ...search,
        corpus: subset,
        passing: undefined,
        receive(query, batch, at) {
          if (batch !== current) [current, renumbered] = [batch, 0];
          if (at >= renumbered) renumber(batch, at);
          renumbered = Math.max(renumbered, at + 1);
          receive(query, batch, at);
        },
      },
      call,
    );
  } finally {
    searcher.release();
  }
}
