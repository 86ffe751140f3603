import { FRAME_BOUND, type Frame } from '../frame.js';

/** Rows per block of the shader's layout. */
export const BLOCK = 64;

/** Writes transformed rows in the shader's layout: in the frame, as float32, coordinate by coordinate. */
export function pack(
  points: Float64Array,
  { centre, unit }: Frame,
  out: Float32Array,
  at = 0,
): void {
  const width = centre.length;
  const factor = 1 / unit;
  for (let row = 0; row * width < points.length; row++) {
    const lane = at + (row - (row % BLOCK)) * width + (row % BLOCK);
    for (let j = 0; j < width; j++) {
      const value = (points[row * width + j] - centre[j]) * factor;
      out[lane + j * BLOCK] =
        value > FRAME_BOUND ? FRAME_BOUND : value < -FRAME_BOUND ? -FRAME_BOUND : value;
    }
  }
}

/**
 * With c the shader's result and d the distance between the clamped points, both in the frame:
 * `c / relative - absolute <= d <= c * relative + absolute`. docs/architecture.md derives it.
 */
export function relativeError(width: number, p: number): number {
  const perStep = p === 1 || p === 2 || p === Infinity ? 2 ** -22 : 2 ** -17;
  return Math.exp((width + 64) * perStep);
}

/** `size` is the query's L_1 length in the frame. The floor covers the shader's `TINY` and underflow. */
export function absoluteError(width: number, size: number): number {
  return Math.min(size, width * FRAME_BOUND) * 2 ** -21 + width * 2 ** -45;
}

export function sizeInFrame(point: Float64Array, { centre, unit }: Frame): number {
  let size = 0;
  for (let j = 0; j < point.length; j++) size += Math.abs(point[j] - centre[j]);
  return size / unit;
}
