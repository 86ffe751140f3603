/** Rows of 0 and 1 as the shader's records, with 32 columns to a word. */
import type { Matrix } from '../../../base/matrix.js';
import { geometryOf } from '../../metrics/space.js';
import type { IndexSource } from '../../types.js';
import { BLOCK, ERROR, HEADER, laneOf, SCALE, SQUARES, type Packer } from './packing.js';

/** Covers the floor that the shader puts under a root. */
const FLOOR = 2 ** -45;

/** Only for a metric of bits. */
export function bitPacker({ matrix: { dimensions }, space }: IndexSource): Packer {
  const format = geometryOf(space)!.bitNorm!;
  const words = HEADER + Math.ceil(dimensions / 32);
  const block = new Uint32Array(BLOCK * words);
  const fields = new Float32Array(block.buffer);

  function pack(values: Matrix['data'], count: number, startOf: (i: number) => number): Uint8Array {
    block.fill(0);
    for (let i = 0; i < count; i++) {
      const [lane, start] = [laneOf(i, words), startOf(i)];
      let ones = 0;
      for (let j = 0; j < dimensions; j++) {
        const bit = Number(values[start + j] > 0);
        block[lane + 4 * (HEADER + (j >> 5))] |= bit << j;
        ones += bit;
      }
      fields[lane + 4 * SCALE] = 1;
      fields[lane + 4 * ERROR] = FLOOR;
      fields[lane + 4 * SQUARES] = ones;
    }
    return new Uint8Array(block.buffer);
  }

  return {
    format,
    words,
    maxError: FLOOR,
    unit: 1,
    packRows: ({ data }, rows) => pack(data, rows.length, (i) => rows[i] * dimensions),
    packPoints: (points) => pack(points, points.length / space.width, (i) => i * space.width),
  };
}
