/** Reads what a caller gives, as queries or as new records. */
import type { CallOptions } from '../../base/call.js';
import type { Warning } from '../../base/error.js';
import { lazy } from '../../base/lazy.js';
import type { Embedder } from '../../features/embedder/embedder.js';
import { pictureError } from '../../features/pictures/messages.js';
import { arePictures, type Pictures } from '../../features/pictures/picture.js';
import { checkPlaces } from '../../features/table/places.js';
import type { Strictness } from '../../features/table/read-cells.js';
import { readFieldColumns } from '../../features/table/read-fields.js';
import {
  isListOfStrings,
  tableOfRecords,
  tableOfStrings,
} from '../../features/table/readers/records.js';
import { Table, type TableRecord } from '../../features/table/table.js';
import { schemaOfStrings, withGivenTexts, type FeatureRows } from '../../features/text/feature.js';
import { decodeRows, encodeQueries } from '../examples/encoding.js';
import { Examples } from '../examples/examples.js';
import type { Fields } from '../examples/fields.js';
import type { Records } from '../examples/records.js';
import { encodingOf, hasPictures } from '../examples/schema.js';
import { isLabel, type Label } from '../label.js';
import { modelError } from '../messages.js';
import { readPayloads } from './payloads.js';
import { readLabels, type Labels, type UNLABELLED } from './read-labels.js';
import { isList, readRows, type Rows } from './read-rows.js';
import { readSampleWeights } from './sample-weights.js';

const loadPictureReader = lazy(() => import('../../features/pictures/read-pictures.js'));
const loadCellReader = lazy(() => import('../../features/table/read-cells.js'));

/** One text, or a list of them. It stands for a table of one text column. */
export type Texts = string | readonly (string | null)[];

/** Rows of numbers, texts, pictures or, for a model that was fitted from a table, a table or records by column name. */
export type Input = Rows | Texts | Pictures | Table | TableRecord | readonly TableRecord[];

/** Under a model with text columns it has each row's `texts` too, whose own columns hold 0. */
export type EncodedRows = Omit<FeatureRows, 'vectors'>;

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
}

/** `{ data, dimensions }` is rows end to end, unless the model has a feature that is called `data`. */
function isRecord(value: unknown, { schema }: Examples): value is TableRecord {
  if (typeof value !== 'object' || value === null || isList(value)) return false;
  const flat = 'data' in value && isList(value.data);
  return (
    !flat || (!('dimensions' in value) && !!schema?.features.some(({ name }) => name === 'data'))
  );
}

const areStrings = (input: Input): boolean => typeof input === 'string' || isListOfStrings(input);

async function readNumbers(
  { schema, dimensions }: Examples,
  input: Rows,
  call: CallOptions,
): Promise<FeatureRows> {
  if (hasPictures(schema) && !Object(input).texts) throw pictureError('pictureNeeded');
  const columns = schema ? encodingOf(schema).texts.map(({ name }) => name) : [];
  const rows = withGivenTexts(await readRows(input, dimensions, call), input, columns);
  return rows.vectors && !schema?.embedder ? { ...rows, vectors: undefined } : rows;
}

/** Nothing if the input is rows of numbers. */
function tableOf(
  examples: Examples,
  input: Input,
  signal?: AbortSignal,
): Table | Promise<Table> | undefined {
  const [text] = examples.schema ? examples.encoding.texts : [];
  if (text && areStrings(input)) return tableOfStrings([input].flat(), text.name);
  if (!(input instanceof Table) && !isRecord(Array.isArray(input) ? input[0] : input, examples)) {
    return undefined;
  }
  if (!examples.schema) throw modelError('noColumnNames');
  return input instanceof Table ? input : tableOfRecords([input].flat(), signal);
}

/** The checked rows of numbers that an input stands for, before any scaling. */
export async function readQueries(
  examples: Examples,
  input: Input,
  strictness: Strictness,
  call: Pick<ReadOptions, 'signal' | 'onProgress' | 'embedder'>,
): Promise<Queries> {
  if (arePictures(input)) {
    const { rows } = await (
      await loadPictureReader()
    ).readPictures(examples, input, call.embedder, call);
    return { rows, warningsOf: () => [] };
  }
  const table = tableOf(examples, input, call.signal);
  if (!table) {
    return { rows: await readNumbers(examples, input as Rows, call), warningsOf: () => [] };
  }
  const { readCells } = await loadCellReader();
  const read = await readCells(await table, examples, strictness, call.signal);
  return { rows: await encodeQueries(examples, read, call.signal), warningsOf: read.warningsOf };
}

/** The caller's own fields outrank those that a table's columns give. */
async function withFields(
  { schema, cells, fields }: Omit<Records, 'labels' | 'fields'> & { fields?: Partial<Fields> },
  given: Labels | typeof UNLABELLED,
  { payloads, sampleWeights, group, signal }: ExampleOptions,
): Promise<Records> {
  const { labels, codes } = await readLabels(given, cells.count, signal);
  const own = { ...fields, label: codes };
  if (group !== undefined) own.group = new Array<string>(cells.count).fill(JSON.stringify(group));
  if (payloads) own.payload = await readPayloads(payloads, cells.count, signal);
  if (sampleWeights) own.weight = await readSampleWeights(sampleWeights, cells.count, signal);
  return { schema, cells, labels, fields: own };
}

/** Records that can join the examples. Their schema lists any values that are new. */
export async function readRecords(
  given: Examples,
  input: Input,
  labels: Labels | typeof UNLABELLED,
  options: ReadOptions,
): Promise<Records> {
  const { signal } = options;
  if (arePictures(input)) {
    const { schema, rows } = await (
      await loadPictureReader()
    ).readPictures(given, input, options.embedder, options);
    // Pictures mostly come a class at a time, so one label may stand for all.
    const each = isLabel(labels) ? new Array<Label>(rows.count).fill(labels) : labels;
    return withFields({ schema, ...(await decodeRows(rows, schema, signal)) }, each, options);
  }
  const begins = given.dimensions === 0 && areStrings(input);
  const examples = begins ? Examples.empty(given.lineage, schemaOfStrings()) : given;
  const table = await tableOf(examples, input, signal);
  if (!table) {
    const { schema } = examples;
    const rows = await readNumbers(examples, input as Rows, options);
    return withFields({ schema, ...(await decodeRows(rows, schema, signal)) }, labels, options);
  }
  const { otherCellsOf, readCells } = await loadCellReader();
  const {
    schema,
    cells,
    indexes,
    fields: own,
  } = await readCells(table, examples, 'examples', signal);
  if (schema.places) checkPlaces(table, cells, indexes);
  const fields = {
    ...own,
    ...(await readFieldColumns(table, schema, signal)),
    otherCells: await otherCellsOf(table, [...indexes, table.indexOf(schema.label)], signal),
  };
  return withFields({ schema, cells, fields }, labels, options);
}
