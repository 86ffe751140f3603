import { inBlocks } from '../../base/scheduling.js';
import { spread } from '../../base/sampling.js';
import { transformRows } from '../metrics/space.js';
import type { IndexSource } from '../types.js';

/**
 * Low-precision indexes work on `(value - centre[j]) / unit`, computed in float64, so that large
 * offsets and extreme magnitudes survive rounding. Any frame is correct; a good one is fast.
 */
export interface Frame {
  centre: Float64Array;
  /** One 255th of the widest column's usual range, so that usual values fit a signed byte. */
  unit: number;
}

/** Coordinates in a frame are clamped to this size, which keeps float32 sums of squares finite. */
export const FRAME_BOUND = 2 ** 40;

/** A range is cut at this multiple of the range without the outermost values. */
const OUTLIER_FACTOR = 1.5;

/** Fits a frame to a sample of the rows. Medians keep outliers from spoiling it. */
export async function fitFrame(
  { matrix, rows, space, signal }: IndexSource,
  forBytes: boolean,
): Promise<Frame> {
  const { width } = space;
  const size = Math.min(
    rows.length,
    Math.max(16, Math.min(rows.length >> 5, 256, (1 << 17) / width) | 0),
  );
  const centre = new Float64Array(width);
  if (size === 0) return { centre, unit: 1 };
  const sample = new Float64Array(size * width);
  transformRows(space, matrix, spread(rows, size), sample);

  const trim = Math.ceil(size / 64);
  const column = new Float64Array(size);
  const middles = new Float64Array(width);
  const ranges = new Float64Array(width);
  let trimmedRange = 0;
  await inBlocks(width, 32 * size, { signal }, (start, end) => {
    for (let j = start; j < end; j++) {
      let sum = 0;
      for (let i = 0; i < size; i++) column[i] = sample[i * width + j];
      column.sort();
      const cut = size > 2 * trim ? trim : 0;
      for (let i = cut; i < size - cut; i++) sum += column[i] - column[cut];
      centre[j] = forBytes ? column[size >> 1] : column[cut] + sum / (size - 2 * cut);
      middles[j] = (column[cut] + column[size - 1 - cut]) / 2;
      ranges[j] = column[size - 1] - column[0];
      trimmedRange = Math.max(trimmedRange, column[size - 1 - cut] - column[cut]);
    }
  });
  const fullRange = ranges.reduce((a, b) => Math.max(a, b));
  const range = trimmedRange > 0 ? Math.min(fullRange, OUTLIER_FACTOR * trimmedRange) : fullRange;
  const unit = range > 1e-280 ? range / 255 : 1;
  if (forBytes) {
    // Whole steps from the median, so that the commonest value of a sparse column is held exactly.
    centre.forEach(
      (median, j) => (centre[j] = median + unit * Math.round((middles[j] - median) / unit + 0.25)),
    );
  }
  return { centre, unit };
}
