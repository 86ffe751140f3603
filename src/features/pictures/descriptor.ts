/** The built-in descriptor: for each of 7 × 7 cells, a histogram of its gradients' directions, and its mean colour. */
import type { Pixels } from './plugin.js';
import { resized } from './resize.js';

/** Stored vectors go by this id, so any change to the numbers needs a new one. */
export const DESCRIPTOR_ID = 'built-in descriptor 1';

const CELL = 4;
const CELLS = 7;
const SIDE = CELL * CELLS;
const DIRECTIONS = 8;

/** A cell has its directions, then its brightness and two colour differences. */
const PER_CELL = DIRECTIONS + 3;

export function describePicture(picture: Pixels): Float32Array {
  const colours = resized(picture, SIDE, SIDE);
  const grey = Float64Array.from(
    { length: SIDE * SIDE },
    (_, i) => (colours[3 * i] + 2 * colours[3 * i + 1] + colours[3 * i + 2]) / (4 * 255),
  );
  const sums = new Float64Array(CELLS * CELLS * PER_CELL);
  for (let y = 0, i = 0; y < SIDE; y++) {
    for (let x = 0; x < SIDE; x++, i++) {
      const cell = PER_CELL * (CELLS * Math.floor(y / CELL) + Math.floor(x / CELL));
      const dx = grey[i + Number(x < SIDE - 1)] - grey[i - Number(x > 0)];
      const dy = grey[i + SIDE * Number(y < SIDE - 1)] - grey[i - SIDE * Number(y > 0)];
      // A gradient is the sum of one along an axis and one along a diagonal, so no angle is needed.
      const across = Math.abs(dx);
      const down = Math.abs(dy);
      const axis = across > down ? Number(dx < 0) : 2 + Number(dy < 0);
      sums[cell + axis] += Math.abs(across - down);
      sums[cell + 4 + Number(dx < 0) + 2 * Number(dy < 0)] += Math.SQRT2 * Math.min(across, down);
      sums[cell + DIRECTIONS] += grey[i];
      sums[cell + DIRECTIONS + 1] += colours[3 * i] / 255 - grey[i];
      sums[cell + DIRECTIONS + 2] += colours[3 * i + 2] / 255 - grey[i];
    }
  }
  // The square root keeps one strong edge from drowning the rest.
  return Float32Array.from(sums, (sum, j) => {
    const mean = sum / (CELL * CELL);
    return j % PER_CELL < DIRECTIONS ? Math.sqrt(mean) : mean;
  });
}
