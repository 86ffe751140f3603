/** The values of a text column, and their built-in encoder: TF-IDF, hashed with signs into a fixed width. */
import type { Warning } from '../../base/error.js';
import { isRawValue, isTextList, type RawEncoder } from '../../model/examples/column-types.js';
import type { Examples } from '../../model/examples/examples.js';
import type { FeatureSlot } from '../../model/examples/schema.js';
import { textError, textWarning, tooLong } from './messages.js';
import { costOfTexts, TfIdf, vocabularyOf } from './tf-idf.js';
import { withoutReferences, wordsOf } from './words.js';

const HASHED_WIDTH = 512;

/** A text is unknown where this share of its squared weights is in terms that the model lacks. */
const UNKNOWN_TEXT = 0.9;

/** Among sentences, which have this many terms, a lower share will do if it has no word in common with them. Names and codes often have none. */
const SENTENCES = { terms: 45, unknown: 0.4 };

export const embeddable = true;

export function refusal(column: string): Error {
  return textError('textNeeded', { column });
}

export function essenceOf(text: string, embedded: boolean): string {
  return embedded ? withoutReferences(text) : wordsOf(text).join(' ');
}

export function readGiven(given: unknown, count: number, columns: readonly string[]): string[][] {
  const isRow = (row: unknown): boolean => isTextList(row) && row.length === columns.length;
  if (!Array.isArray(given) || given.length !== count || !given.every(isRow)) {
    throw refusal(columns[0]);
  }
  return given.map((texts: string[], row) =>
    texts.map((text, i) => {
      if (isRawValue(text)) return text.trim();
      throw tooLong(text, { unit: 'Row', position: row + 1, column: columns[i] });
    }),
  );
}

const vocabularies = new WeakMap<Examples['lineage'], WeakMap<Examples, TfIdf>>();

async function tfIdfOf(examples: Examples, signal?: AbortSignal): Promise<TfIdf> {
  const { lineage, cells, fields } = examples;
  const known = vocabularies.get(lineage) ?? vocabularies.set(lineage, new WeakMap()).get(lineage)!;
  if (!known.has(examples)) {
    const rows = await cells.rows(signal);
    const vocabulary = await vocabularyOf(
      Array.from(rows, (row) => fields.raw![row]),
      { signal },
    );
    known.set(examples, new TfIdf(vocabulary));
  }
  return known.get(examples)!;
}

/** Adds a text's known terms to zeros. Gives the length that they leave of a unit vector. */
function hash({ terms, positions, weights, length, unknown }: TfIdf, out: Float64Array): number {
  for (let i = 0; i < length; i++) {
    if (positions[i] >= 0) {
      out[(terms[i] >>> 8) % HASHED_WIDTH] += terms[i] & 1 ? weights[i] : -weights[i];
    }
  }
  let squares = 0;
  for (let j = 0; j < HASHED_WIDTH; j++) squares += out[j] * out[j];
  if (squares === 0) return 1;
  // Terms that share a coordinate would otherwise make some texts shorter, and so nearer to all.
  const scale = Math.sqrt(Math.max(0, 1 - unknown) / squares);
  for (let j = 0; j < HASHED_WIDTH; j++) out[j] *= scale;
  return Math.sqrt(unknown);
}

/** A text recurs, as a payee does, if it has this many times as many copies as the whole table has. */
const RECURRING = 4;

/** Nobody writes a longer text twice, so its copies are the same one saved again. */
const MAX_RECURRING_LENGTH = 200;

export function recurrenceTest(
  sets: number[][],
  { size, fields }: Examples,
): (rows: number[]) => boolean {
  // Where most rows have one number of copies, the whole table was repeated.
  const sizes = sets.map(({ length }) => length).sort((a, b) => a - b);
  const usual = sizes[sizes.length >> 1];
  const repeats = 2 * usual * sizes.filter((each) => each === usual).length > size ? usual : 1;
  return ({ 0: row, length }) =>
    length >= RECURRING * repeats &&
    fields.raw![row].every((text) => text.length <= MAX_RECURRING_LENGTH);
}

/** A warning for a text that the vocabulary cannot place. */
export function unknownWords(tfIdf: TfIdf, text: string, { name, raw }: FeatureSlot): Warning[] {
  const read = text ? tfIdf.read(text, raw!) : undefined;
  const unknown =
    read &&
    (read.length === 0 ||
      read.unknown > UNKNOWN_TEXT ||
      (read.unknown > SENTENCES.unknown &&
        tfIdf.usualLength >= SENTENCES.terms &&
        !tfIdf.knowsWordOf(text, raw!)));
  return unknown ? [textWarning('unknownWords', { column: name })] : [];
}

export async function encoderFor(examples: Examples, signal?: AbortSignal): Promise<RawEncoder> {
  const tfIdf = await tfIdfOf(examples, signal);
  return {
    width: HASHED_WIDTH,
    costOf: costOfTexts,
    write: (text, position, out, heldOut) => hash(tfIdf.read(text, position, heldOut), out),
    warningsOf: (text, slot) => unknownWords(tfIdf, text, slot),
  };
}
