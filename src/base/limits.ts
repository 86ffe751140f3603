/** The limits that docs/api.md states. Input beyond one is refused before any work is done on it. */
import { knnError } from './error.js';

/** 2 GB as float64, which is the largest buffer that browsers reliably allocate. */
export const MAX_NUMBERS = 250_000_000;

/** Labels and ids pass through plain arrays, and V8 cannot grow one much beyond this. */
export const MAX_ROWS = 100_000_000;

/** V8's maps end at 2^24 entries. */
export const MAX_CLASSES = 10_000_000;

/** Squares of differences of such values, summed over `MAX_DIMENSIONS`, stay finite. */
export const MAX_MAGNITUDE = 1e150;
export const MAX_DIMENSIONS = 1_000_000;

/** Its product with a label or a class weight, summed over all rows, stays finite. */
export const MAX_SAMPLE_WEIGHT = 1e100;

/** Half of the heap that a tab can count on. Running out of it ends the tab, with no error to catch. */
export const MAX_ANSWER_BYTES = 1e9;

/** Half the longest string that JavaScript engines hold. */
export const MAX_TEXT_BYTES = 256 * 2 ** 20;

/** A table's row costs a few entries in plain arrays, and its column a few objects. */
const MAX_TABLE_ROWS = 10_000_000;
const MAX_TABLE_COLUMNS = 250_000;

/** Merged cells may cover this many places beyond their own. A few can ask for billions. */
export const MAX_SPANNED = 1_000_000;

/** The most numbers as float64, with room for their ids and labels. */
export const MAX_MODEL_BYTES = 2 ** 31 - 2 ** 21;

/** In characters of JSON, for one payload and for all of a model's. */
export const MAX_PAYLOAD = 1_000_000;
const MAX_PAYLOADS = 200_000_000;

export function checkPayloadTotal(size: number): void {
  if (size > MAX_PAYLOADS) throw knnError('payloadTooLarge', { limit: MAX_PAYLOADS });
}

/** In characters, for one text and for all that one call brings in a column. */
export const MAX_TEXT_LENGTH = 100_000;
const MAX_TEXTS = 200_000_000;

export function checkTextTotal(length: number): void {
  if (length > MAX_TEXTS) throw knnError('tooMuchText', { limit: MAX_TEXTS });
}

export function checkSize(rows: number, dimensions: number): void {
  if (dimensions > MAX_DIMENSIONS) {
    throw knnError('tooManyDimensions', { dimensions, limit: MAX_DIMENSIONS });
  }
  if (rows * dimensions > MAX_NUMBERS) {
    throw knnError('tooManyNumbers', { rows, dimensions, limit: MAX_NUMBERS });
  }
  if (rows > MAX_ROWS) throw knnError('tooManyRows', { limit: MAX_ROWS });
}

export function checkTableSize(rows: number, columns: number): void {
  if (rows > MAX_TABLE_ROWS) throw knnError('tooManyRows', { limit: MAX_TABLE_ROWS });
  if (columns > MAX_TABLE_COLUMNS) throw knnError('tooManyColumns', { limit: MAX_TABLE_COLUMNS });
  checkSize(rows, columns);
}

export function checkAnswerSize(rows: number, bytesPerRow: number): void {
  const [bytes, limit] = [rows * bytesPerRow, MAX_ANSWER_BYTES];
  // One row is always answered, as there is no smaller part to ask for.
  const fitting = Math.max(1, Math.floor(limit / bytesPerRow));
  if (rows > fitting) throw knnError('answerTooLarge', { rows, bytes, limit, fitting });
}

export function checkFileSize(bytes: number, limit: number): void {
  if (bytes > limit) throw knnError('fileTooLarge', { bytes, limit });
}
