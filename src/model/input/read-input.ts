/** Reads what a caller gives, as queries or as new records. */
import type { CallOptions } from '../../base/call.js';
import type { Warning } from '../../base/error.js';
import { lazy } from '../../base/lazy.js';
import type { Matrix } from '../../base/matrix.js';
import { loneTypeOf, rawTypeOf } from '../examples/column-types.js';
import type { CopyFinder } from '../examples/copies.js';
import { isPlain, type FeatureRows } from '../examples/encoding.js';
import { hasRawColumns, type Examples } from '../examples/examples.js';
import type { Fields } from '../examples/fields.js';
import type { Records } from '../examples/records.js';
import { encodingOf } from '../examples/schema.js';
import { isLabel, type Label } from '../label.js';
import { modelError } from '../messages.js';
import type { Embedder } from '../options.js';
import { SEAMS, type Input } from '../seams.js';
import { readLabels, type Labels, type UNLABELLED } from './read-labels.js';
import { readRows, type Rows } from './read-rows.js';

const loadDecoder = lazy(() => import('../examples/decode-rows.js'));
const loadFields = lazy(() => import('./read-fields.js'));

export interface PayloadOptions extends CallOptions {
  /** One JSON value per row, which is kept with its example. */
  payloads?: readonly unknown[];
}

export interface ExampleOptions extends PayloadOptions {
  /** One number of 0 or more per row, which multiplies its example's vote. */
  sampleWeights?: ArrayLike<number>;
  /** Names a group that all the rows belong to, such as one recording. Validation never parts a group. */
  group?: Label;
}

export type ReadOptions = ExampleOptions & { embedder?: Embedder };

export interface Queries {
  rows: FeatureRows;
  /** What is doubtful about one row. */
  warningsOf(row: number): Warning[];
  /** Under `weights: 'auto'`. */
  copiesOf?: CopyFinder;
}

/**
 * What to do about cells that the examples give no meaning to.
 * - `examples`: a new category is taken in, and a stray word among numbers is an error.
 * - `encoding`: a new category counts as missing, and a stray word is an error.
 * - `queries`: the same, and so is a column in which no value is known.
 * - `lenient`: all of them count as missing.
 */
export type Strictness = 'examples' | 'encoding' | 'queries' | 'lenient';

/** Under a model with raw columns it has each row's values of those as `texts`. Their own columns hold 0. */
export type EncodedRows = Matrix & { texts?: string[][] };

export type UnlabelledRecords = Pick<Records, 'schema' | 'cells'> & { fields?: Partial<Fields> };

/** Rows in the form that a caller gets, and may give back. */
export function asGiven({
  raw,
  vectors,
  ...matrix
}: FeatureRows): EncodedRows & Pick<FeatureRows, 'vectors'> {
  return raw ? { ...matrix, texts: raw, vectors } : matrix;
}

/** Rows of numbers have no room for raw values, so under a schema with such columns they must bring them along. */
async function readNumbers(
  { schema, dimensions }: Examples,
  input: Input,
  call: CallOptions,
): Promise<FeatureRows> {
  const { texts, vectors } = Object(input) as ReturnType<typeof asGiven>;
  const type = schema && (await rawTypeOf(schema, call.signal));
  const columns = type ? encodingOf(schema).raw.map(({ name }) => name) : [];
  if (type && !texts && loneTypeOf(schema)) throw type.refusal(columns[0]);
  const rows = await readRows(input as Rows, dimensions, call);
  if (!type && texts) throw modelError('noColumnNames');
  if (!type) return rows;
  const raw = rows.count > 0 ? type.readGiven(texts, rows.count, columns) : [];
  return { ...rows, raw, vectors: schema.embedder && vectors };
}

/** The checked rows of numbers that an input stands for, before any scaling. */
export async function readQueries(
  examples: Examples,
  input: Input,
  strictness: Strictness,
  options: ReadOptions,
): Promise<Queries> {
  const reader = SEAMS.readers.find(({ accepts }) => accepts(input, examples, false));
  if (reader) {
    return (await reader.load(options.signal)).readQueries(examples, input, strictness, options);
  }
  return { rows: await readNumbers(examples, input, options), warningsOf: () => [] };
}

/** The caller's own fields outrank those that a table's columns give. */
async function withFields(
  { schema, cells, fields }: UnlabelledRecords,
  given: Labels | typeof UNLABELLED,
  { payloads, sampleWeights, group, signal }: ExampleOptions,
): Promise<Records> {
  const { labels, codes } = await readLabels(given, cells.count, signal);
  const own = { ...fields, label: codes };
  if (group !== undefined) own.group = new Array<string>(cells.count).fill(JSON.stringify(group));
  if (payloads) {
    own.payload = await (await loadFields(signal)).readPayloads(payloads, cells.count, signal);
  }
  if (sampleWeights) {
    own.weight = await (
      await loadFields(signal)
    ).readSampleWeights(sampleWeights, cells.count, signal);
  }
  return { schema, cells, labels, fields: own };
}

async function recordsOfNumbers(
  examples: Examples,
  input: Input,
  call: CallOptions,
): Promise<UnlabelledRecords> {
  const [{ schema }, cells] = [examples, await readNumbers(examples, input, call)];
  if (!schema || isPlain(examples.encoding)) return { schema, cells };
  return {
    schema,
    ...(await (await loadDecoder(call.signal)).decodeRows(cells, schema, call.signal)),
  };
}

/** Records that can join the examples. Their schema lists any values that are new. */
export async function readRecords(
  examples: Examples,
  input: Input,
  labels: Labels | typeof UNLABELLED,
  options: ReadOptions,
): Promise<Records> {
  const reader = SEAMS.readers.find(({ accepts }) => accepts(input, examples, true));
  const records = reader
    ? await (await reader.load(options.signal)).readRecords(examples, input, options)
    : await recordsOfNumbers(examples, input, options);
  const shared = reader?.sharesLabel && isLabel(labels);
  return withFields(
    records,
    shared ? new Array<Label>(records.cells.count).fill(labels) : labels,
    options,
  );
}

/** The records with the vectors of their raw values, if they have an embedder or one is set. */
export async function withRecordVectors(
  examples: Examples,
  records: Records,
  embedder: Embedder | undefined,
  call: CallOptions,
): Promise<Records> {
  const { fields, cells } = records;
  if (!hasRawColumns(records) || !(records.schema!.embedder ?? embedder)) return records;
  const rows = {
    raw: fields.raw,
    vectors: fields.vectors,
    count: cells.count,
    schema: records.schema,
  };
  const { schema, vectors } = await (
    await SEAMS.vectors!()
  ).withVectors(examples, rows, embedder, call);
  return { ...records, schema, fields: { ...fields, vectors } };
}
