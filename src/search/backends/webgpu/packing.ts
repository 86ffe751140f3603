/** Writes points as the shader's records, which `distances.wgsl` describes. */
import type { Matrix } from '../../../base/matrix.js';
import { transformRows, type Space } from '../../metrics/space.js';
import { FRAME_BOUND, type Frame } from '../frame.js';

/** Rows per block: a workgroup takes one, and buffers hold whole ones. */
export const BLOCK = 64;

export const HEADER = 8;
export const SCALE = 0;
export const SQUARES = 2;
export const ERROR = 3;
const EXCESS = 4;

/** Stands for an infinity, which WGSL may assume never occurs. */
export const NO_LIMIT = 3e38;

/** What a record's words hold, in the order of the shader's constants. The last two are bits, under a geometry's `bitNorm`. */
export const FORMATS = ['floats', 'codes', 'differing', 'dice'] as const;

/** Where a row's first word is in its block. Records are interleaved in groups of four. */
export function laneOf(row: number, words: number): number {
  return (row - (row % 4)) * words + (row % 4);
}

/** What the shader must know of the records. */
export interface RecordFormat {
  format: (typeof FORMATS)[number];
  /** Per record, with its header. */
  words: number;
  /** The most that two points' errors add up to. */
  maxError: number;
}

/** Each method takes up to a block of points, and gives a whole block that the next call overwrites. */
export interface Packer extends RecordFormat {
  /** What 1 in a record stands for. */
  unit: number;
  packRows(matrix: Matrix, rows: Uint32Array): Uint8Array;
  packPoints(points: Float64Array): Uint8Array;
}

/** The factor within which the shader's float32 sum is of the truth. docs/architecture.md derives it. */
export function relativeError(width: number, p: number): number {
  const perStep = p === 1 || p === 2 || p === Infinity ? 2 ** -22 : 2 ** -17;
  return Math.exp((width + 64) * perStep);
}

export function floatPacker(space: Space, { centre, unit }: Frame): Packer {
  const { width } = space;
  const words = HEADER + width;
  const block = new Float32Array(BLOCK * words);
  const transformed = new Float64Array(BLOCK * width);
  const factor = 1 / unit;

  function packPoints(points: Float64Array): Uint8Array {
    for (let row = 0; row * width < points.length; row++) {
      const lane = laneOf(row, words);
      let size = 0;
      let excess = 0;
      for (let j = 0; j < width; j++) {
        const value = (points[row * width + j] - centre[j]) * factor;
        const clamped =
          value > FRAME_BOUND ? FRAME_BOUND : value < -FRAME_BOUND ? -FRAME_BOUND : value;
        block[lane + 4 * (HEADER + j)] = clamped;
        size += Math.abs(clamped);
        excess += Math.abs(value - clamped);
      }
      // The floor covers the shader's `TINY`, and values that are flushed to zero.
      block[lane + 4 * ERROR] = size * 2 ** -23 + width * 2 ** -45;
      block[lane + 4 * EXCESS] = excess;
    }
    return new Uint8Array(block.buffer);
  }

  return {
    format: 'floats',
    words,
    maxError: NO_LIMIT,
    unit,
    packPoints,
    packRows(matrix, rows) {
      transformRows(space, matrix, rows, transformed);
      return packPoints(transformed.subarray(0, rows.length * width));
    },
  };
}

/** The error of each record in a block, with what clamping cut from it. */
export function errorsOf(block: Uint8Array, words: number): number[] {
  const fields = new Float32Array(block.buffer, block.byteOffset, BLOCK * words);
  return Array.from({ length: BLOCK }, (_, row) => {
    const lane = laneOf(row, words);
    return fields[lane + 4 * ERROR] + fields[lane + 4 * EXCESS];
  });
}
