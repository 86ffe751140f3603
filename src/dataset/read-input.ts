import { knnError } from '../core/error.js';
import type { EncodedTable, Strictness } from './read-cells.js';
import type { Matrix } from '../core/matrix.js';
import { Table, type TableRecord } from '../table/table.js';
import type { CallOptions } from '../core/call.js';
import { isList, readRows, type Rows } from './read-rows.js';
import { dimensionsOf, type Contents } from '../learn/model.js';

/** Rows of numbers or, for a model that was fitted from a table, a table or records by column name. */
export type Input = Rows | Table | TableRecord | readonly TableRecord[];

export type EncodedRows = Matrix;

/** `{ data, dimensions }` is rows end to end, unless the model has a feature that is called `data`. */
function isRecord(value: unknown, { encoder }: Contents): value is TableRecord {
  if (typeof value !== 'object' || value === null || isList(value)) return false;
  const flat = 'data' in value && isList(value.data);
  return (
    !flat || (!('dimensions' in value) && !!encoder?.features.some(({ name }) => name === 'data'))
  );
}

/** The checked rows of numbers that an input stands for, before any scaling, with what is doubtful in them. */
export async function encodeInput(
  model: Contents,
  input: Input,
  strictness: Strictness,
  call: CallOptions,
): Promise<EncodedTable> {
  const named =
    input instanceof Table ||
    isRecord(input, model) ||
    (Array.isArray(input) && isRecord(input[0], model));
  if (!named) {
    return { rows: await readRows(input as Rows, dimensionsOf(model), call), warningsOf: () => [] };
  }
  if (!model.encoder) throw knnError('noColumnNames');
  const { encodeTable } = await import('./read-cells.js');
  const { rows, warningsOf } = await encodeTable(
    input as Exclude<Input, Rows>,
    model.encoder,
    strictness,
    call.signal,
  );
  return { rows: await readRows(rows, dimensionsOf(model), call), warningsOf };
}

export async function encode(
  model: Contents,
  input: Input,
  call: CallOptions,
  strictness: Strictness = 'examples',
): Promise<Matrix> {
  return (await encodeInput(model, input, strictness, call)).rows;
}
