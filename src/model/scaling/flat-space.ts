/**
 * A search scales a row each time that it is a candidate. Where each will be one several times, it is quicker to scale all once, and
 * to leave out the columns of weight 0. Sums run in column order, so the distances keep their bits.
 */
import type { Matrix } from '../../base/matrix.js';
import { forEachInBlocks } from '../../base/scheduling.js';
import { Corpus } from '../../search/corpus.js';
import { spaceFor, transformRow, type Space } from '../../search/metrics/space.js';
import type { Run, SearchBasis } from '../run.js';

const MAX_NUMBERS = 1 << 22;

/** A searcher keeps the flat rows alive for as long as it has their index. */
const kept = new WeakMap<Space, { source: Corpus; bare: Space; rows: WeakRef<Corpus> }>();

export async function flattened(
  basis: SearchBasis,
  { options, call: { signal } }: Run,
): Promise<SearchBasis> {
  const { corpus: source, queries, space } = basis;
  const { transform, width } = space;
  if (!transform || space.geometry) return basis;
  const point = new Float64Array(width);
  const columns = [...point.keys()].filter((j) => j === 0 || transform.weight?.[j] !== 0);
  const dimensions = columns.length;
  if (queries.count * options.k * width < source.count * dimensions) return basis;
  if (Math.max(source.count, queries.count) * dimensions > MAX_NUMBERS) return basis;

  async function pointsOf(rows: Matrix, asQueries: boolean): Promise<Matrix> {
    const data = new Float64Array(rows.count * dimensions);
    await forEachInBlocks(rows.count, 16 * width, { signal }, (row) => {
      transformRow(space, rows, row, point, 0, asQueries);
      for (let j = 0; j < dimensions; j++) data[row * dimensions + j] = point[columns[j]];
    });
    return { data, dimensions, count: rows.count };
  }

  const known = kept.get(space);
  const bare = known?.bare ?? spaceFor(options.metric, options.p, dimensions);
  let corpus = known?.source === source ? known.rows.deref() : undefined;
  if (corpus?.count !== source.count) {
    corpus = new Corpus(await pointsOf(source, false), source.voteKeys);
    kept.set(space, { source, bare, rows: new WeakRef(corpus) });
  }
  corpus.remove(source.removed.slice(corpus.removed.length));
  return { ...basis, corpus, queries: await pointsOf(queries, true), space: bare };
}
