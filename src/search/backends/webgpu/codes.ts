/** The SIMD scan's 8-bit codes, as the shader's records. */
import { yieldIfDue } from '../../../base/scheduling.js';
import { spread } from '../../../base/sampling.js';
import { distanceIn } from '../../metrics/distance.js';
import { transformRows } from '../../metrics/space.js';
import { backendFailure, type IndexSource } from '../../types.js';
import { fitFrame } from '../frame.js';
import { ENCODE_ROWS, Encoder, recordSize } from '../simd/encoder.js';
import { moduleFor, type ScanArena } from '../simd/kernels.js';
import { openArena } from '../wasm/modules.js';

import { BLOCK, errorsOf, NO_LIMIT, type Packer } from './packing.js';

/** A dot product is summed in 32 bits, with up to 2^14 per coordinate. */
const MAX_WIDTH = 65_000;

/** Fewer rows than this get no trial, as ranking all of them takes little. */
const MIN_TRIAL_ROWS = 1024;
const TRIAL_BLOCKS = 8;
const TRIAL_QUERIES = 8;

/** Ranking a row costs the CPU far more than float32 costs the GPU, so codes may let through only this few false positives. */
const MAX_PASS_RATE = 0.03;

export async function codePacker(source: IndexSource): Promise<Packer> {
  const { space, simd } = source;
  const { width, p } = space;
  const arena: ScanArena = await openArena(moduleFor(p), simd);
  const frame = await fitFrame(source, p !== 2);
  const encoder = new Encoder(arena, space, frame);
  const size = recordSize(width);
  const [records, block] = [arena.allocate(ENCODE_ROWS * size), arena.allocate(BLOCK * size)];

  function pack(count: number, load: (start: number, end: number) => void): Uint8Array {
    for (let start = 0; start < count; start += ENCODE_ROWS) {
      const end = Math.min(count, start + ENCODE_ROWS);
      load(start, end);
      // The shader multiplies 8 bits by 8, so queries are encoded as rows are.
      encoder.encode(end - start, records, false);
      arena.kernels.interleave(records, end - start, size, block, start);
    }
    return arena.u8(block, BLOCK * size);
  }

  return {
    format: 'codes',
    words: size / 4,
    // On a grid, row and query each round by at most half a step, and a little, on every axis.
    maxError: p === 2 ? NO_LIMIT : 1.01 * width ** (1 / p),
    unit: frame.unit,
    packRows: (matrix, rows) =>
      pack(rows.length, (start, end) => encoder.load(matrix, rows.subarray(start, end))),
    packPoints: (points) =>
      pack(points.length / width, (start, end) =>
        encoder.input.set(points.subarray(start * width, end * width)),
      ),
  };
}

/** The share of sample rows that the codes cannot tell from a query's nearest, though they are farther. */
async function passRate(
  packer: Packer,
  { matrix, rows, space, signal }: IndexSource,
): Promise<number> {
  const { width } = space;
  const sample = spread(rows, TRIAL_BLOCKS * BLOCK);
  const queries = new Float64Array(TRIAL_QUERIES * width);
  transformRows(space, matrix, sample.subarray(0, TRIAL_QUERIES), queries);
  const points = new Float64Array(BLOCK * width);
  const measure = distanceIn({ ...space, geometry: undefined });
  const errors: number[] = [];
  const distances = Array.from({ length: TRIAL_QUERIES }, (): number[] => []);
  for (let start = 0; start < sample.length; start += BLOCK) {
    transformRows(space, matrix, sample.subarray(start, start + BLOCK), points);
    errors.push(...errorsOf(packer.packPoints(points), packer.words));
    for (let i = 0; i < BLOCK; i++) {
      const point = points.subarray(i * width, (i + 1) * width);
      distances.forEach((list, q) =>
        list.push(start + i === q ? Infinity : measure(queries, q * width, point) / packer.unit),
      );
      await yieldIfDue(signal);
    }
  }
  const passed = distances.flatMap((list, q) => {
    const nearest = Math.min(...list) * (1 + 1e-6);
    const doubt = (row: number): number => 2 * Math.min(packer.maxError, errors[q] + errors[row]);
    return list.filter((distance, row) => distance > nearest && distance <= nearest + doubt(row));
  });
  return passed.length / (TRIAL_QUERIES * sample.length);
}

/** Undefined where codes cannot be made, or would rule out too few rows. */
export async function usefulCodes(source: IndexSource): Promise<Packer | undefined> {
  if (source.simd === 'none' || source.space.width > MAX_WIDTH) return undefined;
  try {
    const packer = await codePacker(source);
    const prunes =
      source.rows.length < MIN_TRIAL_ROWS || (await passRate(packer, source)) <= MAX_PASS_RATE;
    return prunes ? packer : undefined;
  } catch (error) {
    if (!backendFailure(error)) throw error;
    return undefined;
  }
}
