import { knnError } from '../errors/error.js';
import { encodeTable } from '../preprocess/feature-encoder.js';
import type { Matrix } from '../search/data/matrix.js';
import { tableOfRecords } from '../table/readers/records.js';
import { Table, type TableRecord } from '../table/table.js';
import type { CallOptions } from '../tasks/call.js';
import { isList, readRows, type Rows } from './input.js';
import { dimensionsOf, type Contents } from './model.js';

/** Rows of numbers or, for a model that was fitted from a table, a table or records by column name. */
export type Input = Rows | Table | TableRecord | readonly TableRecord[];

export type EncodedRows = Matrix;

function isRecord(value: unknown): value is TableRecord {
  return (
    typeof value === 'object' &&
    value !== null &&
    !isList(value) &&
    !('data' in value && isList(value.data))
  );
}

/** The checked rows of numbers that an input stands for, before any scaling. */
export async function encode(model: Contents, input: Input, call: CallOptions): Promise<Matrix> {
  const named =
    input instanceof Table || isRecord(input) || (Array.isArray(input) && isRecord(input[0]));
  if (!named) return readRows(input as Rows, dimensionsOf(model), call);
  if (!model.encoder) throw knnError('noColumnNames');
  const table = input instanceof Table ? input : await tableOfRecords([input].flat(), call.signal);
  return readRows(await encodeTable(table, model.encoder, call.signal), dimensionsOf(model), call);
}
