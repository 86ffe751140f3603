import type { Matrix } from '../../base/matrix.js';
import { inBlocks } from '../../base/scheduling.js';
import { nearestCode } from './column-types.js';
import { encodingOf, type Schema } from './schema.js';

/** For each feature of a table: how many rows lack it, and how many have each of its values if it is coded. */
export class CellCounts {
  readonly missing: Int32Array;
  readonly values: (Int32Array | undefined)[];

  constructor(schema: Schema) {
    const { features } = encodingOf(schema);
    this.missing = new Int32Array(features.length);
    this.values = features.map(({ values }) => values && new Int32Array(values.length));
  }

  /** Counts all of `cells`, or the given rows. */
  static async of(
    schema: Schema,
    cells: Matrix,
    rows?: Uint32Array,
    signal?: AbortSignal,
  ): Promise<CellCounts> {
    const counts = new CellCounts(schema);
    const { missing, values } = counts;
    const { data, dimensions } = cells;
    await inBlocks(rows?.length ?? cells.count, dimensions, { signal }, (start, end) => {
      for (let i = start; i < end; i++) {
        for (let j = 0, at = (rows?.[i] ?? i) * dimensions; j < dimensions; j++, at++) {
          const byValue = values[j];
          if (Number.isNaN(data[at])) missing[j]++;
          else if (byValue) byValue[nearestCode(data[at], byValue.length)]++;
        }
      }
    });
    return counts;
  }

  /** Whether adding `other`, times `sign`, would bring a value into use or take one out of it. */
  changesValues(other: CellCounts, sign: 1 | -1): boolean {
    return this.values.some((counts, j) =>
      counts?.some((count, code) => count > 0 !== count + sign * other.values[j]![code] > 0),
    );
  }

  add(other: CellCounts, sign: 1 | -1): void {
    other.missing.forEach((count, j) => (this.missing[j] += sign * count));
    other.values.forEach((counts, j) =>
      counts?.forEach((count, code) => (this.values[j]![code] += sign * count)),
    );
  }
}
