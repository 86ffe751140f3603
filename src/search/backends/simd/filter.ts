/**
 * The SIMD scan. Rows are held as 8-bit codes, each with a bound on its own rounding error, so the
 * triangle inequality turns an integer comparison into bounds on the true distance.
 *
 * Every pair is compared in a dense layer, laid out for a register-tiled kernel. Usually that is
 * the codes themselves. Where a projection prunes well it is a short sketch of each row, and the
 * few pairs that pass are then compared in a full layer of codes.
 */
import { inBlocks, yieldIfDue } from '../../../tasks/scheduling.js';
import { shuffle, spread } from '../../data/sampling.js';
import { transformRows } from '../../metrics/space.js';
import {
  closeAll,
  type QueryBatch,
  type Candidates,
  type Filter,
  type FilterSource,
} from '../../types.js';
import { fitFrame } from '../frame.js';
import { ENCODE_ROWS, Encoder, recordSize, roundUp, type Projection } from './encoder.js';
import { WasmArena } from './kernels.js';
import { learnProjection, SAMPLE_ROWS } from './projection.js';

/** Queries that share one pass over the rows. */
const PASS_QUERIES = 512;

/** A tile's codes stay in the second-level cache while all queries visit them. */
const TILE_BYTES = 400_000;
const MAX_TILE_ROWS = 512;

/** Queries per kernel call. Bounds the hit list, and the time between checks of the clock. */
const CALL_QUERIES = 32;

/** Leaves room for added rows. Memory that is never written costs nothing. */
const CAPACITY = 1.25;

interface Layer {
  rows: number;
  queries: number;
  size: number;
}

export async function buildQuantised(
  source: FilterSource,
  trySketch: boolean,
): Promise<QuantisedScan> {
  const { space, rows, simd, signal } = source;
  const arena = await WasmArena.open(space.p, simd);
  shuffle(rows);
  const frame = await fitFrame(source, space.p !== 2);
  const encoder = new Encoder(arena, space, frame);
  const sketchable = trySketch && space.p !== Infinity && rows.length >= SAMPLE_ROWS;
  const projection = sketchable ? await projectionFor(arena, encoder, source) : undefined;
  const scan = new QuantisedScan(arena, encoder, source, frame.unit, projection);
  await inBlocks(
    Math.ceil(rows.length / ENCODE_ROWS),
    ENCODE_ROWS * space.width,
    { signal },
    (start, end) => {
      scan.add(rows.subarray(start * ENCODE_ROWS, end * ENCODE_ROWS));
    },
  );
  return scan;
}

async function projectionFor(
  arena: WasmArena,
  encoder: Encoder,
  { matrix, rows, space, signal }: FilterSource,
): Promise<Projection | undefined> {
  const block = ENCODE_ROWS * encoder.padded;
  const sample = arena.allocate(4 * SAMPLE_ROWS * encoder.padded);
  const records = arena.allocate(ENCODE_ROWS * recordSize(space.width));
  const chosen = spread(rows, SAMPLE_ROWS);
  for (let start = 0; start < SAMPLE_ROWS; start += ENCODE_ROWS) {
    transformRows(space, matrix, chosen.subarray(start, start + ENCODE_ROWS), encoder.input);
    encoder.encode(ENCODE_ROWS, records, false);
    arena.f32(sample + 4 * start * encoder.padded, block).set(arena.f32(encoder.framed, block));
  }
  return learnProjection(arena, sample, encoder.padded, space.p, signal);
}

class QuantisedScan implements Filter {
  /** Set if a sketch was tried, and pruned well enough to be used. */
  readonly projection?: Projection;
  readonly #arena: WasmArena;
  readonly #encoder: Encoder;
  readonly #rows: Uint32Array;
  readonly #width: number;
  readonly #unit: number;
  readonly #dense: Layer;
  readonly #full?: Layer;
  readonly #queryBlocks: number;
  /** 0 unless the norm is L_2. */
  readonly #fineQueries: number;
  readonly #passQueries: number;
  readonly #tileRows: number;
  readonly #limits: number;
  readonly #hits: number;
  readonly #staging: number;
  readonly #source: Pick<FilterSource, 'matrix' | 'space'>;
  #count = 0;

  constructor(
    arena: WasmArena,
    encoder: Encoder,
    { matrix, rows, space }: FilterSource,
    unit: number,
    projection?: Projection,
  ) {
    const { kernels } = arena;
    const { width, p } = space;
    this.#arena = arena;
    this.#encoder = encoder;
    this.projection = projection;
    this.#source = { matrix, space };
    this.#rows = new Uint32Array(roundUp(rows.length * CAPACITY + 1, ENCODE_ROWS));
    this.#width = width;
    this.#unit = unit;
    const fitting = roundUp(TILE_BYTES / recordSize(width), ENCODE_ROWS);
    this.#passQueries = Math.min(PASS_QUERIES, fitting);
    this.#tileRows = Math.min(MAX_TILE_ROWS, fitting);

    const layer = (size: number): Layer => ({
      rows: arena.allocate(this.#rows.length * size),
      queries: arena.allocate(this.#passQueries * size),
      size,
    });
    const generalOrder = p !== 1 && p !== 2 && p !== Infinity;
    const dense = (this.#dense = layer(recordSize(projection?.width ?? width)));
    // By Hölder's inequality an L_1 distance is at most this multiple of an L_p distance.
    const holder = generalOrder ? width ** (1 - 1 / p) : 1;
    this.#queryBlocks = arena.allocate(this.#passQueries * dense.size);
    this.#fineQueries = p === 2 ? arena.allocate(this.#passQueries * recordSize(width)) : 0;
    kernels.setFineQueries(this.#fineQueries);
    kernels.setDenseLayer(
      dense.rows,
      dense.queries,
      this.#queryBlocks,
      dense.size,
      holder * (projection?.gain ?? 1),
    );
    if (projection || generalOrder) {
      const full = (this.#full = layer(recordSize(width)));
      kernels.setFullLayer(full.rows, full.queries, full.size);
    }
    // Row and query each round by at most half a step, and a little, on every axis.
    if (generalOrder) kernels.setOrder(p, arena.allocate(8 * 256), 1.01 * width ** (1 / p));
    this.#staging = arena.allocate(ENCODE_ROWS * dense.size);
    this.#limits = arena.allocate(4 * this.#passQueries);
    this.#hits = arena.allocate(16 * CALL_QUERIES * this.#tileRows);
    kernels.setScratch(
      this.#limits,
      arena.allocate(16 * this.#tileRows),
      arena.allocate(this.#tileRows / 8 + 8),
      this.#hits,
    );
  }

  get room(): number {
    return this.#rows.length - this.#count;
  }

  add(rows: Uint32Array): void {
    const { matrix, space } = this.#source;
    const { rows: target, size } = this.#dense;
    for (let start = 0; start < rows.length; start += ENCODE_ROWS) {
      const part = rows.subarray(start, start + ENCODE_ROWS);
      transformRows(space, matrix, part, this.#encoder.input);
      this.#encode(
        part.length,
        this.#staging,
        this.#full && this.#full.rows + this.#count * this.#full.size,
        false,
      );
      this.#arena.kernels.interleave(this.#staging, part.length, size, target, this.#count);
      this.#rows.set(part, this.#count);
      this.#count += part.length;
    }
  }

  async search(batch: QueryBatch): Promise<void> {
    for (let start = 0; start < batch.count; start += this.#passQueries) {
      const end = Math.min(batch.count, start + this.#passQueries);
      this.#encodeQueries(batch.points.subarray(start * this.#width, end * this.#width));
      const lists = Array.from({ length: end - start }, (_, q) => batch.open(start + q));
      // Tiles start small and double, because every row is a hit until the limits have tightened.
      for (let first = 0, count; first < this.#count; first += count) {
        count = Math.min(this.#count - first, this.#tileRows, Math.max(ENCODE_ROWS, first));
        for (let query = 0; query < lists.length; query += CALL_QUERIES) {
          this.#sweep(first, count, lists, query, Math.min(lists.length, query + CALL_QUERIES));
          await yieldIfDue(batch.signal);
        }
      }
      await closeAll(batch, start, end);
    }
  }

  #encode(count: number, dense: number, full: number | undefined, asQueries: boolean): void {
    if (full) this.#encoder.encode(count, full, asQueries);
    if (this.projection) this.#encoder.sketch(count, this.projection, dense, asQueries);
    else this.#encoder.encode(count, dense, asQueries);
  }

  #encodeQueries(points: Float64Array): void {
    const width = this.#width;
    for (let first = 0; first * width < points.length; first += ENCODE_ROWS) {
      const block = points.subarray(first * width, (first + ENCODE_ROWS) * width);
      this.#encoder.input.set(block);
      const full = this.#full && this.#full.queries + first * this.#full.size;
      const dense = this.#dense.queries + first * this.#dense.size;
      const count = block.length / width;
      this.#encode(count, dense, full, true);
      this.#arena.kernels.interleave(dense, count, this.#dense.size, this.#queryBlocks, first);
      if (this.#fineQueries) {
        this.#encoder.refine(count, full ?? dense, this.#fineQueries + first * recordSize(width));
      }
    }
  }

  #sweep(
    first: number,
    count: number,
    lists: Candidates[],
    firstQuery: number,
    endQuery: number,
  ): void {
    const unit = this.#unit;
    const limits = this.#arena.f32(this.#limits, lists.length);
    for (let q = firstQuery; q < endQuery; q++) limits[q] = lists[q].limit / unit;
    const length = 4 * this.#arena.kernels.sweep(first, count, firstQuery, endQuery);
    const pairs = this.#arena.u32(this.#hits, length);
    const bounds = this.#arena.f32(this.#hits, length);
    for (let i = 0; i < length; i += 4) {
      lists[pairs[i]].offer(this.#rows[pairs[i + 1]], bounds[i + 2] * unit, bounds[i + 3] * unit);
    }
  }
}
