/** The option `embedder`: a pretrained model that turns texts or pictures into vectors. */
import type { CallOptions } from '../../base/call.js';
import { hasCode } from '../../base/error.js';
import { checkSize } from '../../base/limits.js';
import { abortable, forEachInBlocks, inBlocks, yieldIfDue } from '../../base/scheduling.js';
import { rawTypeOf } from '../../model/examples/column-types.js';
import { Examples } from '../../model/examples/examples.js';
import { isVectorValue } from '../../model/examples/fields.js';
import type { RawRows } from '../../model/examples/records.js';
import { encodingOf } from '../../model/examples/schema.js';
import { withRecordVectors } from '../../model/input/read-input.js';
import { isList } from '../../model/input/read-rows.js';
import { unfitted, type Model } from '../../model/model.js';
import type { Embedder, EmbedderInput } from '../../model/options.js';
import type { Run } from '../../model/run.js';
import { boundTo, storedIdOf } from './editions.js';
import { embedderError } from './messages.js';
import { pretrained } from './pretrained.js';

export { embedByName } from './pretrained.js';

/** A batch has at most this many inputs, or characters. */
const BATCH = 32;
const BATCH_CHARACTERS = 8192;

const MAX_LENGTH = 16_384;

/** Checked copies of the embedder's vectors. Without a `length`, the first one sets it. */
export async function embedBatch(
  embedder: Embedder,
  inputs: EmbedderInput,
  length: number | undefined,
  signal?: AbortSignal,
): Promise<Float32Array[]> {
  const { id, edition = 1 } = embedder;
  const run = async (): Promise<unknown> => embedder.embed(inputs.slice(), { signal, edition });
  const given = await abortable(run(), signal).catch((cause: unknown) => {
    signal?.throwIfAborted();
    if (cause === pretrained().cancelled || hasCode(cause, 'embedderNotImported')) throw cause;
    const detail = String((cause as Error | undefined)?.message ?? cause);
    throw Object.assign(embedderError('embedderFailed', { id, detail }), { cause });
  });
  if (!Array.isArray(given) || given.length !== inputs.length) {
    const found = Array.isArray(given) ? given.length : undefined;
    throw embedderError('wrongVectorCount', { id, found, value: given, expected: inputs.length });
  }
  return Array.from(given, (vector: unknown) => {
    if (!isList(vector)) throw embedderError('invalidVector', { id, value: vector });
    const expected = (length ??= vector.length > MAX_LENGTH ? 0 : vector.length) || undefined;
    if (vector.length !== expected) {
      throw embedderError('wrongVectorLength', {
        id,
        length: vector.length,
        expected,
        limit: MAX_LENGTH,
      });
    }
    const copy = new Float32Array(expected);
    for (let j = 0; j < expected; j++) {
      if (!isVectorValue(vector[j])) throw embedderError('invalidVector', { id, value: vector[j] });
      copy[j] = vector[j] as number;
    }
    return copy;
  });
}

/** Texts of like length share a batch, which wastes least. The batches do not depend on the order of the rows. */
async function embedAll(
  embedder: Embedder,
  wanted: Set<string>,
  length: number | undefined,
  { signal, onProgress }: CallOptions,
): Promise<Map<string, Float32Array>> {
  const texts = [...wanted].sort((a, b) => a.length - b.length || (a < b ? -1 : 1));
  const vectors = new Map<string, Float32Array>();
  for (let start = 0, end = 0; start < texts.length; start = end) {
    do end++;
    while (
      end < texts.length &&
      end - start < BATCH &&
      (end + 1 - start) * texts[end].length <= BATCH_CHARACTERS
    );
    await yieldIfDue(signal);
    const batch = await embedBatch(embedder, texts.slice(start, end), length, signal);
    checkSize(texts.length, (length = batch[0].length));
    batch.forEach((vector, i) => vectors.set(texts[start + i], vector));
    onProgress?.(end / texts.length);
  }
  return vectors;
}

const indexes = new WeakMap<Examples, { rows: number; vectors: Map<string, Float32Array> }>();

/** The vectors of the examples' own texts, which need no second embedding. */
async function knownVectors(
  examples: Examples,
  signal?: AbortSignal,
): Promise<Map<string, Float32Array>> {
  if (!indexes.has(examples)) indexes.set(examples, { rows: 0, vectors: new Map() });
  const index = indexes.get(examples)!;
  const { raw, vectors } = examples.fields;
  await inBlocks(vectors ? examples.cells.count - index.rows : 0, 64, { signal }, (start, end) => {
    for (let i = start; i < end; i++, index.rows++) {
      vectors![index.rows]?.forEach((vector, column) =>
        index.vectors.set(raw![index.rows][column], vector),
      );
    }
  });
  return index.vectors;
}

/**
 * Gives vectors to some rows that are to join the examples, or to be compared with them. Their schema then names the
 * embedder. A row that has its vectors keeps them. A missing value has zeros.
 */
export async function withVectors<Rows extends RawRows>(
  examples: Examples,
  rows: Rows,
  embedder: Embedder | undefined,
  call: CallOptions,
): Promise<Rows> {
  const { raw: texts, count, schema = examples.schema! } = rows;
  const bound = schema.embedder;
  const columns = encodingOf(schema).raw.length;
  const own = (row: number): Float32Array[] | undefined => {
    const given = rows.vectors?.[row];
    const fits = given?.length === columns && given.every((each) => each?.length === bound?.length);
    return fits ? given : undefined;
  };
  const known = await knownVectors(examples, call.signal);
  const wanted = new Set<string>();
  await forEachInBlocks(count, 64, { signal: call.signal }, (row) => {
    for (const text of own(row) ? [] : texts![row]) {
      if (text && !known.has(text)) wanted.add(text);
    }
  });
  const type = await rawTypeOf(schema, call.signal)!;
  if (wanted.size > 0 && !type.embeddable) throw type.refusal(schema.features[0].name);
  const used = bound && wanted.size > 0 ? boundTo(bound.id, embedder) : embedder!;
  const made = await embedAll(used, wanted, bound?.length, call);
  const length = bound?.length ?? made.values().next().value?.length;
  if (length === undefined) return rows;
  const zeros = new Float32Array(length);
  return {
    ...rows,
    schema: bound ? schema : { ...schema, embedder: { id: storedIdOf(used), length } },
    vectors: Array.from(
      { length: count },
      (_, row) => own(row) ?? texts![row].map((text) => made.get(text) ?? known.get(text) ?? zeros),
    ),
  };
}

export function lacksVectors({ schema, cells, fields: { raw, vectors } }: Examples): boolean {
  for (let row = 0; row < cells.count; row++) {
    if (schema!.embedder ? !vectors?.[row] : raw![row].some(Boolean)) return true;
  }
  return false;
}

/** Gives all the examples their vectors. What was fitted without any is dropped. */
export async function fit({ model, options, call }: Run): Promise<Model> {
  const records = await withRecordVectors(
    model.examples,
    await model.examples.all(call.signal),
    options.embedder,
    call,
  );
  const examples = await Examples.of(records, { ...model.examples.lineage }, call.signal);
  return { ...(examples.schema === model.examples.schema ? model : unfitted(model)), examples };
}
