import type { Space } from '../../metrics/space.js';
import { FRAME_BOUND, type Frame } from '../frame.js';
import type { WasmArena } from './kernels.js';

/** The size of a record's header, as in `assembly/record.ts`. */
const HEADER = 32;

/** Rows encoded at a time: few enough to stay in cache from one step to the next. */
export const ENCODE_ROWS = 32;

export function roundUp(value: number, multiple: number): number {
  return Math.ceil(value / multiple) * multiple;
}

/** A linear map to few coordinates, whose distances bound the true ones from below. */
export interface Projection {
  /** The address of a float32 matrix, with a row per padded coordinate and `width` columns. */
  matrix: number;
  width: number;
  /** A projected distance is at most this multiple of the true one. */
  gain: number;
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
  readonly #arena: WasmArena;
  readonly #space: Space;
  readonly #unit: number;
  readonly #centre: number;
  readonly #input: number;
  #projected = 0;

  constructor(arena: WasmArena, space: Space, frame: Frame) {
    this.#arena = arena;
    this.#space = space;
    this.#unit = frame.unit;
    this.padded = roundUp(space.width, 16);
    this.#centre = arena.allocate(8 * space.width);
    this.#input = arena.allocate(8 * space.width * ENCODE_ROWS);
    this.framed = arena.allocate(4 * this.padded * ENCODE_ROWS);
    arena.f64(this.#centre, space.width).set(frame.centre);
  }

  /** Where the caller puts the rows to encode. */
  get input(): Float64Array {
    return this.#arena.f64(this.#input, this.#space.width * ENCODE_ROWS);
  }

  encode(count: number, records: number, asQueries: boolean): void {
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
    kernels.quantise(this.framed, count, this.padded, records, Number(asQueries));
  }

  /** Makes the second records of the L_2 queries that were last encoded. This uses them up. */
  refine(count: number, coarse: number, fine: number): void {
    this.#arena.kernels.refine(this.framed, count, this.padded, coarse, fine);
  }

  /** Makes records of the projections of the rows that were last encoded. */
  sketch(count: number, { matrix, width }: Projection, records: number, asQueries: boolean): void {
    const { kernels } = this.#arena;
    this.#projected ||= this.#arena.allocate(4 * width * ENCODE_ROWS);
    kernels.multiply(this.framed, roundUp(count, 4), this.padded, matrix, width, this.#projected);
    kernels.startSketch(this.framed, count, this.padded, this.#projected, width, records);
    kernels.quantise(this.#projected, count, width, records, Number(asQueries));
  }
}
