/** An order of the examples that looks random, and does not depend on the order in which they came. */
import { encodingOf, withUsedCategories } from './schema.js';
import { copyValues } from '../../base/matrix.js';
import { forEachInBlocks } from '../../base/scheduling.js';
import { sortedByBin } from '../../base/sorting.js';
import type { Examples } from './examples.js';
import { recoder } from './records.js';

/** Writes a row's cells to `out`, encoded as after a fit of just these examples. A missing number is infinite. */
function canonicalWriter(examples: Examples): {
  length: number;
  write(row: number, out: Float64Array): void;
} {
  const { schema, cells } = examples;
  const { data, dimensions } = cells;
  if (!schema) {
    return {
      length: dimensions,
      write: (row, out) => copyValues(data, row * dimensions, dimensions, out, 0),
    };
  }
  const { features, dimensions: length } = encodingOf(
    withUsedCategories(schema, examples.cellCounts!.values),
  );
  const recoders = examples.encoding.features.map((slot, j) => recoder(slot, features[j]));
  const write = (row: number, out: Float64Array): void => {
    out.fill(0);
    for (let j = 0; j < dimensions; j++) {
      const { column, oneHot } = features[j];
      const cell = data[row * dimensions + j];
      if (!oneHot) out[column] = Number.isNaN(cell) ? Infinity : cell;
      else if (cell >= 0) out[column + (recoders[j]?.(cell) ?? cell)] = 1;
    }
  };
  return { length, write };
}

/** Hashes a row's cells, label and sample weight to a whole number of 53 bits, and to set it `apart` also its group or time. */
function rowHasher(examples: Examples, apart: boolean): (row: number, repeat: number) => number {
  const { length, write } = canonicalWriter(examples);
  const values = new Float64Array(length + 1);
  const words = new Int32Array(values.buffer);
  const company = apart ? (examples.fields.group ?? examples.fields.time) : undefined;
  return (row, repeat) => {
    const label = examples.labelAt(row);
    const weight = examples.fields.weight?.[row] ?? 1;
    write(row, values);
    values[length] = typeof label === 'number' ? label : 0;
    const text =
      (typeof label === 'string' ? label : '') +
      (weight === 1 ? '' : `\0${weight}`) +
      (company?.[row] ?? '');
    let low = 1 + repeat;
    let high = 2;
    for (let i = 0; i < words.length + text.length; i++) {
      const word = i < words.length ? words[i] : text.charCodeAt(i - words.length);
      low = Math.imul(low ^ word, 0x9e3779b1);
      low ^= low >>> 15;
      high = Math.imul(high + low, 0x85ebca6b);
      high ^= high >>> 13;
    }
    return (high >>> 11) * 2 ** 32 + (low >>> 0);
  };
}

/** A radix sort, with shorter digits for few rows. Numbers from 0 up are in the order of their bits. */
async function byHash(
  rows: Uint32Array,
  hashes: Float64Array,
  signal?: AbortSignal,
): Promise<Uint32Array> {
  const bytes = rows.length < 2 ** 14 ? 1 : 2;
  const digits = new (bytes === 1 ? Uint8Array : Uint16Array)(hashes.buffer as ArrayBuffer);
  const places = 8 / bytes;
  for (let place = 0; place < places; place++) {
    rows = await sortedByBin(rows, (row) => digits[places * row + place], 256 ** bytes, signal);
  }
  return rows;
}

/**
 * The rows by their hashes. Equal examples are next to each other, unless they are to lie `apart`. Folds need that: if they were dealt
 * equal rows in turn, each would get the same mix of labels for them, which flatters the model.
 */
export async function contentOrder(
  examples: Examples,
  apart: boolean,
  signal?: AbortSignal,
): Promise<Uint32Array> {
  const present = await examples.cells.rows(signal);
  const hashOf = rowHasher(examples, apart);
  const hashes = new Float64Array(examples.cells.count);
  const cost = 4 * examples.dimensions;
  await forEachInBlocks(present.length, cost, { signal }, (i) => {
    hashes[present[i]] = hashOf(present[i], 0);
  });
  const rows = await byHash(present, hashes, signal);
  if (!apart) return rows;
  let [latest, repeat, repeated] = [-1, 0, false];
  await forEachInBlocks(rows.length, cost, { signal }, (i) => {
    repeat = hashes[rows[i]] === latest ? repeat + 1 : 0;
    latest = hashes[rows[i]];
    if (repeat > 0) [hashes[rows[i]], repeated] = [hashOf(rows[i], repeat), true];
  });
  return repeated ? byHash(present, hashes, signal) : rows;
}
