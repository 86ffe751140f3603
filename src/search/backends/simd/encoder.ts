/** Scalar quantisation to 8 bits. Each record keeps its own rounding error, from which the bounds follow. */
import { copyValues, type Matrix } from '../../../base/matrix.js';
import { transformRows, type Space } from '../../metrics/space.js';
import { FRAME_BOUND, type Frame } from '../frame.js';
import { roundUp } from '../wasm/arena.js';
import type { ScanArena } from './kernels.js';

/** The size of a record's header, as in `assembly/record.ts`. */
const HEADER = 32;

/** Rows encoded at a time: few enough to stay in cache from one step to the next. */
export const ENCODE_ROWS = 32;

/** A key's coordinates, and the floats that it takes with its error, as in `assembly/tiles.ts`. */
export const KEY_WIDTH = 16;
export const KEY_FLOATS = 20;

/** A linear map to few coordinates, whose distances bound the true ones from below. */
export interface SketchProjection {
  /** The address of a float32 matrix, with a row per padded coordinate and `width` columns. */
  matrix: number;
  width: number;
  /** A projected distance is at most this multiple of the true one. */
  gain: number;
  /** For L_2, the address of the matrix that takes projected rows on to their keys. */
  keyMatrix?: number;
}

export function recordSize(width: number): number {
  return HEADER + roundUp(width, 16);
}

/** Turns up to `ENCODE_ROWS` transformed rows at a time into records. */
export class Encoder {
  /** Coordinates per row after padding. */
  readonly padded: number;
  /** The address of the latest rows in the frame, as float32. */
  readonly framed: number;
  readonly #arena: ScanArena;
  readonly #space: Space;
  readonly #unit: number;
  readonly #centre: number;
  readonly #narrow: number;
  readonly #input: number;
  /** The scaling's offsets, divisors and weights. */
  readonly #scaling: number[];
  #projected = 0;
  #keys = 0;

  constructor(arena: ScanArena, space: Space, frame: Frame) {
    this.#arena = arena;
    this.#space = space;
    this.#unit = frame.unit;
    this.padded = roundUp(space.width, 16);
    this.#centre = arena.allocate(8 * space.width);
    this.#narrow = arena.allocate(4 * space.width * ENCODE_ROWS + 8);
    this.#input = arena.allocate(8 * space.width * ENCODE_ROWS + 32);
    this.framed = arena.allocate(4 * this.padded * ENCODE_ROWS);
    arena.f64(this.#centre, space.width).set(frame.centre);
    const { offset, divisor, weight } = space.transform ?? {};
    this.#scaling = [offset, divisor, weight].map((values) => {
      if (!values) return 0;
      const address = arena.allocate(8 * values.length + 8);
      arena.f64(address, values.length).set(values);
      return address;
    });
  }

  /** Transforms the listed rows into `input`. */
  load(matrix: Matrix, rows: Uint32Array): void {
    const { data, dimensions } = matrix;
    const { kernels } = this.#arena;
    const { width, transform, geometry } = this.#space;
    const cosine = geometry === 'cosine';
    const bytes = data instanceof Uint8Array;
    const linear = !transform?.curves && !transform?.missingCategories;
    if (!linear || (geometry && !cosine) || !(bytes || data instanceof Float32Array)) {
      return transformRows(this.#space, matrix, rows, this.input);
    }
    const length = rows.length * dimensions;
    const copy = bytes
      ? this.#arena.u8(this.#narrow, length)
      : this.#arena.f32(this.#narrow, length);
    for (let i = 0; i < rows.length; i++) {
      copyValues(data, rows[i] * dimensions, dimensions, copy, i * dimensions);
    }
    kernels.widen(this.#narrow, rows.length, dimensions, Number(bytes), this.#input, width);
    if (transform) kernels.scale(this.#input, rows.length, width, dimensions, ...this.#scaling);
    if (cosine) kernels.normalize(this.#input, rows.length, width);
  }

  /** The transformed rows to encode. */
  get input(): Float64Array {
    return this.#arena.f64(this.#input, this.#space.width * ENCODE_ROWS);
  }

  /** `chunk` is the columns of a chunk, for a layer whose sums are narrow. */
  encode(count: number, records: number, asQueries: boolean, chunk = 0): void {
    const { kernels } = this.#arena;
    const { width, p } = this.#space;
    const [low, high] = p === 2 ? [-FRAME_BOUND, FRAME_BOUND] : [-128, 127];
    kernels.toFrame(
      this.#input,
      count,
      width,
      this.#centre,
      1 / this.#unit,
      low,
      high,
      this.framed,
      this.padded,
      records,
    );
    kernels.quantise(this.framed, count, this.padded, records, Number(asQueries), chunk);
  }

  /** Makes the second records of the L_2 queries that were last encoded. This overwrites their input. */
  refine(count: number, coarse: number, fine: number): void {
    this.#arena.kernels.refine(this.framed, count, this.padded, coarse, fine);
  }

  /** Makes records of the projections of the rows that were last encoded, and with `keys` their keys too. */
  sketch(
    count: number,
    projection: SketchProjection,
    records: number,
    asQueries: boolean,
    chunk: number,
    keys?: number,
  ): void {
    const { kernels } = this.#arena;
    const { matrix, width, keyMatrix } = projection;
    const projected = (this.#projected ||= this.#arena.allocate(4 * width * ENCODE_ROWS));
    kernels.multiply(this.framed, roundUp(count, 4), this.padded, matrix, width, projected);
    kernels.startSketch(this.framed, count, this.padded, projected, width, records);
    if (keys && keyMatrix) {
      this.#keys ||= this.#arena.allocate((4 * KEY_WIDTH + recordSize(KEY_WIDTH)) * ENCODE_ROWS);
      const headers = this.#keys + 4 * KEY_WIDTH * ENCODE_ROWS;
      kernels.multiply(projected, roundUp(count, 4), width, keyMatrix, KEY_WIDTH, this.#keys);
      kernels.startSketch(projected, count, width, this.#keys, KEY_WIDTH, headers);
      kernels.storeKeys(this.#keys, count, headers, records, recordSize(width), keys);
    }
    kernels.quantise(projected, count, width, records, Number(asQueries), chunk);
  }
}
