/** The cells that rows of numbers stand for. A block of zeros is a missing category. */
import { forEachInBlocks } from '../../base/scheduling.js';
import { digestOf } from './column-types.js';
import { isPlain, type FeatureRows, type MixtureEntry, type RecordCells } from './encoding.js';
import type { JsonTexts } from './fields.js';
import { encodingOf, type Schema } from './schema.js';

export async function decodeRows(
  rows: FeatureRows,
  schema: Schema | undefined,
  signal?: AbortSignal,
): Promise<RecordCells> {
  if (!schema || isPlain(encodingOf(schema))) return { cells: rows };
  const { features } = encodingOf(schema);
  const { count, dimensions } = rows;
  const data = new Float64Array(count * features.length);
  let mixture: JsonTexts | undefined;
  await forEachInBlocks(count, 4 * dimensions, { signal }, (row) => {
    const mixed: MixtureEntry[] = [];
    features.forEach(({ column, width, oneHot, values, raw }, j) => {
      const at = row * dimensions + column;
      const codes: number[] = [];
      for (let code = 0; oneHot && code < width; code++) {
        if (rows.data[at + code] !== 0) codes.push(code);
      }
      const single = codes.length === 1 && rows.data[at + codes[0]] === 1;
      const own = raw === undefined ? rows.data[at] : digestOf(rows.raw![row][raw]);
      data[row * features.length + j] = !oneHot ? own : single ? codes[0] : NaN;
      for (const code of single ? [] : codes) {
        mixed.push([j, values![code], rows.data[at + code]]);
      }
    });
    if (mixed.length > 0) {
      (mixture ??= new Array<undefined>(count).fill(undefined))[row] = JSON.stringify(mixed);
    }
  });
  return {
    cells: { data, dimensions: features.length, count },
    fields: { mixture, raw: rows.raw, vectors: rows.vectors },
  };
}
