/**
 * The SIMD scan: brute force over scalar-quantised rows, in the manner of a VA-file.
 *
 * Rows are held as 8-bit codes, each with a bound on its own rounding error, so the
 * triangle inequality turns an integer comparison into bounds on the true distance.
 *
 * Every pair is compared in a dense layer, laid out for a register-tiled kernel. Usually that is
 * the codes themselves. Where a projection prunes well it is a short sketch of each row, and the
 * few pairs that pass are then compared in a full layer of codes. An L_2 sketch also sorts the rows
 * into tiles of near ones, most of which a query skips.
 */
import { inBlocks, yieldIfDue } from '../../../base/scheduling.js';
import type { Matrix } from '../../../base/matrix.js';
import { spread } from '../../../base/sampling.js';
import { shuffle } from '../visiting-order.js';
import {
  closeAll,
  type QueryBatch,
  type Candidates,
  type SearchIndex,
  type IndexSource,
} from '../../types.js';
import { fitFrame } from '../frame.js';
import { checkModule } from '../self-test.js';
import { roundUp } from '../wasm/arena.js';
import { openArena } from '../wasm/modules.js';
import { ENCODE_ROWS, Encoder, KEY_FLOATS, recordSize, type SketchProjection } from './encoder.js';
import { moduleFor, type ScanArena } from './kernels.js';
import { learnProjection, SAMPLE_ROWS } from './projection.js';
import { BOX_ROWS, Boxes, tileOrder } from './tiles.js';

/** Queries that share one pass over the rows. */
const PASS_QUERIES = 512;

/** A tile's codes stay in the second-level cache while all queries visit them. */
const TILE_BYTES = 400_000;
const MAX_TILE_ROWS = 256;

/** Queries per kernel call, without boxes. Bounds the hit list, and the time between checks of the clock. */
const CALL_QUERIES = 32;

/** Narrow sums take a row in up to six chunks. The longer those are, the coarser its codes. */
const MAX_CHUNKS = 6;
const CHUNK_COLUMNS = { best: 72, alone: 128, most: 136 };

/** Leaves room for added rows. Memory that is never written costs nothing. */
const CAPACITY = 1.25;

interface Layer {
  rows: number;
  queries: number;
  size: number;
}

/** The current queries, with views of their limits and of the hits. */
interface Pass {
  lists: Candidates[];
  limits: Float32Array;
  pairs: Int32Array;
  bounds: Float32Array;
}

const NO_BOX = -1;

export async function buildQuantised(
  source: IndexSource,
  trySketch: boolean,
): Promise<QuantisedScan> {
  await checkModule(moduleFor(source.space.p), source, (tiny) => build(tiny, false));
  return build(source, trySketch);
}

async function build(source: IndexSource, trySketch: boolean): Promise<QuantisedScan> {
  const { space, rows, simd } = source;
  const arena: ScanArena = await openArena(moduleFor(space.p), simd);
  shuffle(rows);
  const frame = await fitFrame(source, space.p !== 2);
  const encoder = new Encoder(arena, space, frame);
  const sketchable = trySketch && space.p !== Infinity && rows.length >= SAMPLE_ROWS;
  const projection = sketchable ? await projectionFor(arena, encoder, source) : undefined;
  const scan = new QuantisedScan(arena, encoder, source, frame.unit, projection);
  await scan.fill(source);
  return scan;
}

async function projectionFor(
  arena: ScanArena,
  encoder: Encoder,
  { matrix, rows, space, signal }: IndexSource,
): Promise<SketchProjection | undefined> {
  const block = ENCODE_ROWS * encoder.padded;
  const sample = arena.allocate(4 * SAMPLE_ROWS * encoder.padded);
  const records = arena.allocate(ENCODE_ROWS * recordSize(space.width));
  const chosen = spread(rows, SAMPLE_ROWS);
  for (let start = 0; start < SAMPLE_ROWS; start += ENCODE_ROWS) {
    encoder.load(matrix, chosen.subarray(start, start + ENCODE_ROWS));
    encoder.encode(ENCODE_ROWS, records, false);
    arena.f32(sample + 4 * start * encoder.padded, block).set(arena.f32(encoder.framed, block));
  }
  return learnProjection(arena, sample, encoder.padded, space.p, signal);
}

/** The columns of a chunk for narrow sums, or 0 if rows are too wide for those. */
function chunkFor(width: number): number {
  const { best, alone, most } = CHUNK_COLUMNS;
  const chunks = width <= alone ? 1 : Math.min(MAX_CHUNKS, Math.round(width / best));
  const columns = roundUp(roundUp(width, 16) / chunks, 8);
  return columns <= most ? columns : 0;
}

class QuantisedScan implements SearchIndex {
  /** Set if a sketch was tried, and pruned well enough to be used. */
  readonly projection?: SketchProjection;
  readonly #arena: ScanArena;
  readonly #encoder: Encoder;
  readonly #rows: Uint32Array;
  readonly #width: number;
  readonly #unit: number;
  readonly #dense: Layer;
  readonly #full?: Layer;
  readonly #boxes?: Boxes;
  /** 0 unless the norm is L_2. */
  readonly #fineQueries: number;
  /** The columns of a chunk, if the dense layer's sums are narrow. Otherwise 0. */
  readonly #chunk: number;
  readonly #passQueries: number;
  readonly #tileRows: number;
  readonly #limits: number;
  readonly #hits: number;
  readonly #hiddenBits: number;
  readonly #staging: number;
  readonly #stagedKeys: number;
  readonly #matrix: Matrix;
  #count = 0;

  constructor(
    arena: ScanArena,
    encoder: Encoder,
    { matrix, rows, space }: IndexSource,
    unit: number,
    projection?: SketchProjection,
  ) {
    const { kernels } = arena;
    const { width, p } = space;
    this.#arena = arena;
    this.#encoder = encoder;
    this.projection = projection;
    this.#matrix = matrix;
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
    const denseWidth = roundUp(projection?.width ?? width, 8);
    const dense = (this.#dense = layer(recordSize(denseWidth)));
    this.#chunk = kernels.favoursNarrowSums() ? chunkFor(denseWidth) : 0;
    // By Hölder's inequality an L_1 distance is at most this multiple of an L_p distance.
    const holder = generalOrder ? width ** (1 - 1 / p) : 1;
    this.#fineQueries = p === 2 ? arena.allocate(this.#passQueries * recordSize(width)) : 0;
    kernels.setFineQueries(this.#fineQueries);
    kernels.setDenseLayer(
      dense.rows,
      dense.queries,
      arena.allocate(4 * dense.size),
      dense.size,
      holder * (projection?.gain ?? 1),
      denseWidth,
      this.#chunk,
    );
    if (projection || generalOrder) {
      const full = (this.#full = layer(recordSize(width)));
      kernels.setFullLayer(full.rows, full.queries, full.size);
    }
    // Row and query each round by at most half a step, and a little, on every axis.
    if (generalOrder) kernels.setOrder(p, arena.allocate(8 * 256), 1.01 * width ** (1 / p));
    this.#staging = arena.allocate(ENCODE_ROWS * dense.size);
    this.#stagedKeys = arena.allocate(4 * KEY_FLOATS * ENCODE_ROWS);
    this.#hiddenBits = arena.allocate(this.#rows.length / 8 + 8);
    kernels.setHidden(this.#hiddenBits);
    if (projection?.keyMatrix) this.#boxes = new Boxes(arena, this.#rows.length, this.#passQueries);
    const mostRows = Math.max(BOX_ROWS, this.#tileRows);
    this.#limits = arena.allocate(4 * this.#passQueries);
    this.#hits = arena.allocate(
      16 * Math.max(CALL_QUERIES * mostRows, this.#passQueries * BOX_ROWS),
    );
    kernels.setScratch(
      this.#limits,
      arena.allocate(4 * this.#passQueries),
      arena.allocate(16 * mostRows),
      arena.allocate(mostRows / 8 + 8),
      this.#hits,
    );
  }

  get room(): number {
    return this.#rows.length - this.#count;
  }

  /** Takes the first rows. */
  async fill({ rows, simd, signal }: IndexSource): Promise<void> {
    const keys = this.#boxes && new Float32Array(rows.length * KEY_FLOATS);
    const blocks = Math.ceil(rows.length / ENCODE_ROWS);
    await inBlocks(blocks, ENCODE_ROWS * this.#width, { signal }, (start, end) => {
      for (let first = start * ENCODE_ROWS; first < end * ENCODE_ROWS; first += ENCODE_ROWS) {
        const staged = this.#append(rows.subarray(first, first + ENCODE_ROWS));
        keys?.set(staged, first * KEY_FLOATS);
      }
    });
    if (!keys) return;
    const order = await tileOrder(keys, simd, signal);
    await inBlocks(order.length, 4 * KEY_FLOATS, { signal }, (start, end) =>
      this.#boxes!.add(keys, order.subarray(start, end)),
    );
    await this.#reorder(order, signal);
  }

  add(rows: Uint32Array): void {
    for (let start = 0; start < rows.length; start += ENCODE_ROWS) {
      const part = rows.subarray(start, start + ENCODE_ROWS);
      const keys = this.#append(part);
      this.#boxes?.add(keys, part.keys());
    }
  }

  async search(batch: QueryBatch): Promise<void> {
    await this.#hide(batch);
    for (let start = 0; start < batch.count; start += this.#passQueries) {
      const end = Math.min(batch.count, start + this.#passQueries);
      this.#encodeQueries(batch.points.subarray(start * this.#width, end * this.#width));
      const lists = Array.from({ length: end - start }, (_, q) => batch.open(start + q));
      const limits = this.#arena.f32(this.#limits, lists.length);
      lists.forEach(({ limit }, q) => (limits[q] = limit / this.#unit));
      const pass = {
        lists,
        limits,
        pairs: this.#arena.i32(this.#hits),
        bounds: this.#arena.f32(this.#hits),
      };
      await (this.#boxes
        ? this.#visitNear(pass, this.#boxes, batch.signal)
        : this.#visitAll(pass, batch.signal));
      await closeAll(batch, start, end);
    }
  }

  /** A hidden row tightens no limit, so where most are hidden, nearly all of those would be hits. */
  async #hide({ hidden, signal }: QueryBatch): Promise<void> {
    const bits = this.#arena.i32(this.#hiddenBits, this.#rows.length / 32).fill(0);
    if (!hidden) return;
    const rows = this.#rows;
    await inBlocks(this.#count, 4, { signal }, (start, end) => {
      for (let i = start; i < end; i++) bits[i >> 5] |= hidden[rows[i]] << i;
    });
  }

  /** Tiles start small and double, because every row is a hit until the limits have tightened. */
  async #visitAll(pass: Pass, signal?: AbortSignal): Promise<void> {
    const { length } = pass.lists;
    for (let first = 0, count; first < this.#count; first += count) {
      count = Math.min(this.#tileRows, Math.max(ENCODE_ROWS, first));
      for (let query = 0; query < length; query += CALL_QUERIES) {
        this.#sweep(pass, first, count, NO_BOX, query, Math.min(length, query + CALL_QUERIES));
        await yieldIfDue(signal);
      }
    }
  }

  /** A query with no limit yet finds one in its nearest tiles. Then each tile has the queries that reach it. */
  async #visitNear(pass: Pass, boxes: Boxes, signal?: AbortSignal): Promise<void> {
    const { lists } = pass;
    await inBlocks(lists.length, this.#count / 16 + BOX_ROWS * 16, { signal }, (start, end) => {
      for (let q = start; q < end; q++) {
        for (const tile of boxes.homesOf(q, lists[q].limit === Infinity)) {
          for (let row = 0; tile >= 0 && row < BOX_ROWS; row += ENCODE_ROWS) {
            this.#sweep(pass, tile * BOX_ROWS + row, ENCODE_ROWS, NO_BOX, q, q + 1);
          }
        }
      }
    });
    for (let tile = 0; tile * BOX_ROWS < this.#count; tile++) {
      this.#sweep(pass, tile * BOX_ROWS, BOX_ROWS, tile, 0, lists.length);
      if (lists.length > 4 || tile % 16 === 0) await yieldIfDue(signal);
    }
  }

  /** Encodes a block of rows, and gives their keys. */
  #append(rows: Uint32Array): Float32Array {
    const { rows: target, size } = this.#dense;
    const full = this.#full && this.#full.rows + this.#count * this.#full.size;
    this.#encoder.load(this.#matrix, rows);
    this.#encode(rows.length, this.#staging, full, false, this.#stagedKeys);
    this.#arena.kernels.interleave(this.#staging, rows.length, size, target, this.#count);
    this.#rows.set(rows, this.#count);
    this.#count += rows.length;
    return this.#arena.f32(this.#stagedKeys, rows.length * KEY_FLOATS);
  }

  /** Moves the row at `order[i]` to `i`, one cycle at a time through the first free place. It overwrites `order`. */
  async #reorder(order: Uint32Array, signal?: AbortSignal): Promise<void> {
    const spare = this.#count;
    const move = (from: number, to: number): void => {
      this.#arena.kernels.copyRow(from, to);
      this.#rows[to] = this.#rows[from];
    };
    for (let start = 0, moved = 0; start < order.length; start++) {
      if (order[start] === start) continue;
      move(start, spare);
      for (let to = start, from = -1; from !== start; to = from) {
        from = order[to];
        order[to] = to;
        move(from === start ? spare : from, to);
        if (++moved % MAX_TILE_ROWS === 0) await yieldIfDue(signal);
      }
    }
  }

  #encode(
    count: number,
    dense: number,
    full: number | undefined,
    asQueries: boolean,
    keys?: number,
  ): void {
    if (full) this.#encoder.encode(count, full, asQueries);
    if (this.projection) {
      this.#encoder.sketch(count, this.projection, dense, asQueries, this.#chunk, keys);
    } else this.#encoder.encode(count, dense, asQueries, this.#chunk);
  }

  #encodeQueries(points: Float64Array): void {
    const width = this.#width;
    for (let first = 0; first * width < points.length; first += ENCODE_ROWS) {
      const block = points.subarray(first * width, (first + ENCODE_ROWS) * width);
      this.#encoder.input.set(block);
      const full = this.#full && this.#full.queries + first * this.#full.size;
      const dense = this.#dense.queries + first * this.#dense.size;
      const count = block.length / width;
      this.#encode(count, dense, full, true, this.#boxes?.keyOf(first));
      if (this.#fineQueries) {
        this.#encoder.refine(count, full ?? dense, this.#fineQueries + first * recordSize(width));
      }
    }
  }

  /** Offers up to `count` rows to some queries. */
  #sweep(
    pass: Pass,
    first: number,
    count: number,
    box: number,
    firstQuery: number,
    endQuery: number,
  ): void {
    const { lists, limits, pairs, bounds } = pass;
    const unit = this.#unit;
    const rows = Math.min(count, this.#count - first);
    const hits = rows > 0 ? this.#arena.kernels.sweep(first, rows, box, firstQuery, endQuery) : 0;
    for (let i = 0; i < 4 * hits; i += 4) {
      const list = lists[pairs[i]];
      list.offer(this.#rows[pairs[i + 1]], bounds[i + 2] * unit, bounds[i + 3] * unit);
      limits[pairs[i]] = list.limit / unit;
    }
  }
}
