/**
 * A scan of rows of 0 and 1 as packed bits, for the Hamming and Jaccard metrics and for any L_p norm of finite order.
 * The rows are sorted by their number of ones, which alone rules out many (Swamidass and Baldi).
 */
import { copyValues, forEachRun } from '../../../base/matrix.js';
import { inBlocks } from '../../../base/scheduling.js';
import { positions, sortedByBin } from '../../../base/sorting.js';
import { geometryOf } from '../../metrics/space.js';
import type { IndexSource, SearchIndex, ShortlistBatch } from '../../types.js';
import { checkModule } from '../self-test.js';
import { roundUp, type Exports } from '../wasm/arena.js';
import { Shortlister, shortlistSizes, type ShortlistKernels } from '../wasm/shortlist.js';
import { openArena } from '../wasm/modules.js';

/** The exports of `assembly/index.ts`. */
type Kernels = ShortlistKernels &
  Exports<'setNorm' | 'setBits' | 'packRows' | 'transpose' | 'setQuery' | 'shortlist'>;

/** As in `assembly/pack.ts`: the rows of a block and of a group of blocks, and the bytes from one column to the next. */
const BLOCK = 128;
const GROUP = 512;
const COLUMN_STRIDE = 64;

/** Rows are packed through a block of this many bytes. */
const INPUT_BYTES = 1 << 15;

const MODULE = 'bits-3';

export async function buildBitScan(source: IndexSource): Promise<SearchIndex> {
  await checkModule(MODULE, { ...source, simd: 'plain' }, build, true);
  return build(source);
}

async function build(source: IndexSource): Promise<SearchIndex> {
  const { matrix, rows, space, signal } = source;
  const { dimensions } = matrix;
  const arena = await openArena<Kernels>(MODULE, 'plain');
  const { kernels } = arena;
  const rowSize = roundUp(dimensions + 1, 128) / 8;
  const step = Math.ceil(INPUT_BYTES / dimensions);
  const at = arena.allocateAll({
    ...shortlistSizes(source),
    input: Math.max(step * dimensions + 16, 16 * rowSize),
    packed: rows.length * rowSize,
    columns: roundUp(rows.length, GROUP) * rowSize,
    ones: 4 * rows.length,
    order: 4 * rows.length,
    rows: 4 * rows.length,
    query: rowSize,
    offsets: 4 * (dimensions + 8),
    planes: 16 * 32,
  });
  kernels.setNorm(space.p, 1);
  kernels.setBits(rows.length, rowSize, at.packed, at.ones, at.order, at.columns);
  kernels.setQuery(
    Number(geometryOf(space)?.bitNorm === 'dice'),
    at.query,
    at.offsets,
    at.planes,
    at.rows,
  );
  arena.u32(at.rows, rows.length).set(rows);

  const input = arena.u8(at.input, step * dimensions);
  await inBlocks(Math.ceil(rows.length / step), INPUT_BYTES / 4, { signal }, (start, end) => {
    for (let first = start * step; first < end * step; first += step) {
      const part = rows.subarray(first, first + step);
      forEachRun(part, (i, count) =>
        copyValues(matrix.data, part[i] * dimensions, count * dimensions, input, i * dimensions),
      );
      kernels.packRows(at.input, dimensions, first, part.length);
    }
  });
  const counts = arena.u32(at.ones, rows.length);
  const order = await sortedByBin(positions(rows.length), (i) => counts[i], dimensions + 1, signal);
  arena.u32(at.order, rows.length).set(order);
  await inBlocks(Math.ceil(rows.length / BLOCK), BLOCK * rowSize, { signal }, (start, end) => {
    kernels.transpose(start, end, at.input);
  });

  const shortlister = new Shortlister(arena, at, source);
  const [query, offsets] = [arena.u8(at.query, rowSize), arena.u32(at.offsets, dimensions + 8)];
  // A geometry's point has no zero where its row has a one. Any other query is rounded, and its distance from that allowed for.
  const rounds = !space.geometry;
  let ones = 0;

  function list(batch: ShortlistBatch, q: number): number {
    const { points, gain } = batch;
    let error = 0;
    ones = 0;
    query.fill(0);
    for (let j = 0; j < dimensions; j++) {
      const value = points[q * space.width + j];
      const bit = Number(value > (rounds ? 0.5 : 0));
      if (rounds) error += Math.abs(value - bit);
      query[j >> 3] |= bit << (j & 7);
      offsets[ones] = COLUMN_STRIDE * j;
      ones += bit;
    }
    offsets.fill(COLUMN_STRIDE * dimensions, ones, ones + 8);
    return kernels.shortlist(
      ones,
      batch.firstLimit(q) + error,
      gain,
      batch.allowance(q) + (gain + 1) * error,
    );
  }

  const work = (): number => (rows.length * (ones + 16)) / 16;
  return { onBits: true, search: (batch) => shortlister.search(batch, { list, work }) };
}
