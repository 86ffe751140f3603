import type { NumberSpec } from './columns/number.js';
import type { Schema } from '../../model/examples/schema.js';
import type { Table } from './table.js';
import type { Fields } from '../../model/examples/fields.js';
import { keptColumns } from '../../model/input/payloads.js';
import { readWeightColumn } from '../../model/input/sample-weights.js';

/** The fields that the schema takes from columns, as far as this table has those. */
export async function readFieldColumns(
  table: Table,
  { keep, sampleWeights, features }: Schema,
  signal?: AbortSignal,
): Promise<Partial<Fields>> {
  const weights = sampleWeights === undefined ? -1 : table.indexOf(sampleWeights);
  const decimal = features.find((column) => 'decimal' in column && column.decimal);
  return {
    payload: keep && (await keptColumns(table, keep, signal)),
    weight:
      weights < 0
        ? undefined
        : await readWeightColumn(table, weights, (decimal as NumberSpec)?.decimal, signal),
  };
}
