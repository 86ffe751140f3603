/**
 * A model's schema: how its table was read, and how the columns become a row of numbers. It is fixed by
 * `fitTable`, saved with the model, and applied to every later row.
 */
import { checkSize } from '../core/limits.js';
import type { Matrix } from '../core/matrix.js';
import type { DecimalMark } from '../table/table.js';
import type { CallOptions } from '../core/call.js';
import { inBlocks } from '../core/scheduling.js';

/** `mean` stands in where a value is missing. */
export type FeatureType =
  | {
      type: 'number';
      mean: number;
      unit?: string;
      /** Set if the table showed which it has. */
      decimal?: DecimalMark;
      /** Set if its values are 0 and 1, so that a later row may say yes or no. */
      binary?: boolean;
    }
  /** Its value is a position in `levels`. */
  | { type: 'ordinal'; mean: number; levels: string[] }
  /** Its value is days since 1970. */
  | { type: 'date'; mean: number; dayFirst?: boolean }
  | { type: 'vector'; means: number[] }
  /** It has a 0/1 column per category. */
  | { type: 'category'; categories: string[] };

export type EncodedFeature = FeatureType & {
  name: string;
  /** Its column in the table, counted from 0. */
  position?: number;
};

export interface FeatureEncoder {
  label: string;
  features: EncodedFeature[];
  matchCase: boolean;
  /** The columns that make an example's payload. */
  keep?: string[];
  missing?: string[];
  /** How many columns the table had, and which was the label, for later tables that have no header. */
  layout?: { width: number; label: number };
}

/** A feature's values: numbers with NaN for a gap, or per row a category's position, negative for a gap. */
export type FeatureCells = Float64Array | Int32Array;

export function widthOf(feature: EncodedFeature): number {
  return feature.type === 'category'
    ? feature.categories.length
    : feature.type === 'vector'
      ? feature.means.length
      : 1;
}

export function encodedWidth({ features }: FeatureEncoder): number {
  return features.reduce((sum, feature) => sum + widthOf(feature), 0);
}

export function oneHotColumns({ features }: FeatureEncoder): boolean[] {
  return features.flatMap((feature) =>
    new Array<boolean>(widthOf(feature)).fill(feature.type === 'category'),
  );
}

export function isTextList(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((item) => typeof item === 'string');
}

/** `gaps` gets a bit for each number of the rows, which is set where a mean stands in. */
export async function assemble(
  encoder: FeatureEncoder,
  cells: FeatureCells[],
  count: number,
  call: CallOptions,
  gaps?: Uint8Array,
): Promise<Matrix> {
  const dimensions = encodedWidth(encoder);
  checkSize(count, dimensions);
  const data = new Float64Array(count * dimensions);
  await inBlocks(count, dimensions, call, (start, end) => {
    let offset = 0;
    encoder.features.forEach((feature, f) => {
      const values = cells[f];
      const width = widthOf(feature);
      if (feature.type === 'category') {
        for (let row = start; row < end; row++) {
          if (values[row] >= 0) data[row * dimensions + offset + values[row]] = 1;
        }
      } else {
        for (let j = 0; j < width; j++) {
          const mean = feature.type === 'vector' ? feature.means[j] : feature.mean;
          for (let row = start; row < end; row++) {
            const value = values[row * width + j];
            const at = row * dimensions + offset + j;
            data[at] = Number.isNaN(value) ? mean : value;
            if (gaps && Number.isNaN(value)) gaps[at >>> 3] |= 1 << (at & 7);
          }
        }
      }
      offset += width;
    });
  });
  return { data, dimensions, count };
}
