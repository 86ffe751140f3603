/** The numbers that a fit filled in. A part of the examples fills them in anew, so that the rest tell it nothing. */
import { NUMBER_TYPES, resized } from '../core/matrix.js';
import { inBlocks } from '../core/scheduling.js';
import type { ExampleSet } from './examples.js';

/** `cell` is an example's id times the dimensions, plus a column. */
export function isGap(gaps: Uint8Array, cell: number): boolean {
  return cell < 8 * gaps.length && (gaps[cell >>> 3] & (1 << (cell & 7))) > 0;
}

/** Copies of the sets, in which the means of the first set's known values stand in for the gaps. */
export async function refilled(
  sets: ExampleSet[],
  gaps: Uint8Array | undefined,
  signal?: AbortSignal,
): Promise<ExampleSet[]> {
  if (!gaps) return sets;
  const { dimensions } = sets[0].rows;
  const eachCell = (
    { rows, ids }: ExampleSet,
    gap: boolean,
    use: (at: number, column: number) => void,
  ): Promise<void> =>
    inBlocks(rows.count, 4 * dimensions, { signal }, (start, end) => {
      for (let row = start; row < end; row++) {
        for (let j = 0; j < dimensions; j++) {
          if (isGap(gaps, ids[row] * dimensions + j) === gap) use(row * dimensions + j, j);
        }
      }
    });
  const [sums, counts] = [new Float64Array(dimensions), new Uint32Array(dimensions)];
  await eachCell(sets[0], false, (at, j) => {
    sums[j] += sets[0].rows.data[at];
    counts[j]++;
  });
  const copies: ExampleSet[] = [];
  for (const set of sets) {
    const length = set.rows.count * dimensions;
    const data = await resized(set.rows.data, length, NUMBER_TYPES.length - 1, length, signal);
    await eachCell(set, true, (at, j) => (data[at] = sums[j] / counts[j] || 0));
    copies.push({ ...set, rows: { data, dimensions, count: set.rows.count } });
  }
  return copies;
}
