/** Reads a table, records or strings as queries, or as examples to add. */
import { encodeQueries } from '../../model/examples/encoding.js';
import { Examples } from '../../model/examples/examples.js';
import type { Schema } from '../../model/examples/schema.js';
import type {
  Queries,
  ReadOptions,
  Strictness,
  UnlabelledRecords,
} from '../../model/input/read-input.js';
import { modelError } from '../../model/messages.js';
import type { Input } from '../../model/seams.js';
import { NumeralReader, WORD } from './infer/numerals.js';
import { checkPlaces } from './places.js';
import { areStrings } from './plugin.js';
import { otherCellsOf, readCells } from './read-cells.js';
import { readFieldColumns } from './read-fields.js';
import { tableOfRecords, tableOfStrings, TEXT_COLUMN } from './readers/records.js';
import { Table } from './table.js';

function tableOf(
  { schema, encoding }: Examples,
  input: Input,
  signal?: AbortSignal,
): Table | Promise<Table> {
  if (!schema) throw modelError('noColumnNames');
  if (areStrings(input)) return tableOfStrings([input].flat(), encoding.raw[0].name);
  return input instanceof Table ? input : tableOfRecords([input].flat(), signal);
}

export async function readQueries(
  examples: Examples,
  input: Input,
  strictness: Strictness,
  { signal }: ReadOptions,
): Promise<Queries> {
  const table = await tableOf(examples, input, signal);
  const read = await readCells(table, examples, strictness, signal);
  return { rows: await encodeQueries(examples, read, signal), warningsOf: read.warningsOf };
}

/** Numbers that came as strings, as from a form, would be compared by their spelling. */
function refuseNumerals(list: unknown[]): void {
  const reader = new NumeralReader();
  const given = list.filter((item) => typeof item === 'string' && item.trim());
  const isNumeral = (text: string): boolean => reader.read(text.trim()) !== WORD;
  if (given.length > 0 && (given as string[]).every(isNumeral)) {
    throw modelError('invalidRow', { row: list.indexOf(given[0]), value: given[0] });
  }
}

/** A list of strings begins a model of one text column. */
export async function readRecords(
  given: Examples,
  input: Input,
  { signal }: ReadOptions,
): Promise<UnlabelledRecords> {
  const ofStrings: Schema = {
    label: '',
    features: [{ name: TEXT_COLUMN, type: 'text' }],
    matchCase: false,
  };
  const begins = given.dimensions === 0 && areStrings(input);
  if (begins) refuseNumerals([input].flat());
  const examples = begins ? Examples.empty(given.lineage, ofStrings) : given;
  const table = await tableOf(examples, input, signal);
  const { schema, cells, indexes, ...read } = await readCells(table, examples, 'examples', signal);
  if (schema.places) checkPlaces(table, cells, indexes);
  const fields = {
    ...read.fields,
    ...(await readFieldColumns(table, schema, signal)),
    otherCells: await otherCellsOf(table, [...indexes, table.indexOf(schema.label)], signal),
  };
  return { schema, cells, fields };
}
