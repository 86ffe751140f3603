/** Keeps a model's texts in step with the option `embedder`. */
import type { CallOptions } from '../../base/call.js';
import { lazy } from '../../base/lazy.js';
import type { Embedder } from './embedder.js';
import type { Examples } from '../../model/examples/examples.js';
import type { Records } from '../../model/examples/records.js';
import type { FeatureRows } from '../text/feature.js';
import type { Model } from '../../model/model.js';

const load = lazy(() => import('./embedder.js'));

/** Whether some of the records have texts that an embedder is yet to turn into vectors. */
export function lacksVectors({ schema, cells, fields }: Records, embedder?: Embedder): boolean {
  const { texts, vectors } = fields;
  if (!texts || !(schema!.embedder ?? embedder)) return false;
  for (let row = 0; row < cells.count; row++) {
    if (schema!.embedder ? !vectors?.[row] : texts[row].some(Boolean)) return true;
  }
  return false;
}

/** What was selected without the vectors is dropped. */
export async function withVectors(
  model: Model,
  embedder: Embedder | undefined,
  call: CallOptions,
): Promise<Model> {
  if (!lacksVectors(model.examples, embedder)) return model;
  const examples = await (await load()).embeddedExamples(model.examples, embedder, call);
  const same = examples.schema === model.examples.schema;
  return { ...model, examples, ...(!same && { selection: undefined, calibration: undefined }) };
}

/** For records that are to join the examples. */
export async function recordsWithVectors(
  examples: Examples,
  records: Records,
  embedder: Embedder | undefined,
  call: CallOptions,
): Promise<Records> {
  return records.fields.texts && (records.schema!.embedder ?? embedder)
    ? (await load()).embeddedRecords(examples, records, embedder, call)
    : records;
}

/** For a model whose schema names an embedder. */
export async function queriesWithVectors(
  examples: Examples,
  rows: FeatureRows,
  embedder: Embedder | undefined,
  call: CallOptions,
): Promise<FeatureRows> {
  const given = { ...rows, schema: examples.schema! };
  const { vectors } = await (await load()).vectorsFor(examples, given, embedder, call);
  return { ...rows, vectors };
}
