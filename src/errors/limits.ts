import { counted } from './quote.js';

/** 2 GB as float64, which is the largest buffer that browsers reliably allocate. */
export const MAX_NUMBERS = 250_000_000;

/** Squares of differences of such values, summed over `MAX_DIMENSIONS`, stay finite. */
export const MAX_MAGNITUDE = 1e150;
export const MAX_DIMENSIONS = 1_000_000;

/** Half the longest string that JavaScript engines hold. */
export const MAX_TEXT_BYTES = 256 * 2 ** 20;

/** The most numbers as float64, with room for their ids and labels. */
export const MAX_MODEL_BYTES = 2 ** 31 - 2 ** 21;

export function checkSize(rows: number, dimensions: number): void {
  if (dimensions > MAX_DIMENSIONS) {
    throw new RangeError(
      `The rows have ${counted(dimensions, 'dimension')}; the limit is ${MAX_DIMENSIONS.toLocaleString('en')}.`,
    );
  }
  if (rows * dimensions > MAX_NUMBERS) {
    throw new RangeError(
      `${counted(rows, 'row')} of ${counted(dimensions, 'dimension')} are ${counted(rows * dimensions, 'number')}; the limit is ${MAX_NUMBERS.toLocaleString('en')}.`,
    );
  }
}

export function checkFileSize(bytes: number, limit: number): void {
  if (bytes > limit) {
    throw new RangeError(
      `The file is ${Math.ceil(bytes / 2 ** 20)} MB; the limit is ${Math.floor(limit / 2 ** 20)} MB. Use fewer rows or columns.`,
    );
  }
}
