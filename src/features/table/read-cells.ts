/** Reads a later table, to classify or to add, by the examples' schema. */
import type { Warning } from '../../base/error.js';
import type { Matrix } from '../../base/matrix.js';
import { forEachInBlocks } from '../../base/scheduling.js';
import { descriptorOf, lengthOf, rawTypeOf, valuesOf } from '../../model/examples/column-types.js';
import type { Examples } from '../../model/examples/examples.js';
import type { Fields } from '../../model/examples/fields.js';
import type { Schema } from '../../model/examples/schema.js';
import type { Strictness } from '../../model/input/read-input.js';
import type { ReadCells, ReadContext } from './columns/column-type.js';
import { joinColumns, joinRaw } from './columns/columns.js';
import { readerOf } from './columns/later-columns.js';
import { Missing } from './infer/missing.js';
import { withDegrees } from './infer/places.js';
import { ABSENT, matchColumns } from './match-columns.js';
import { tableError } from './messages.js';
import { cellText, type Table, type TableRecord } from './table.js';
import { tableWarning } from './warning-texts.js';

interface TableCells {
  /** The examples' own, with any values that were taken in. */
  schema: Schema;
  cells: Matrix;
  fields: Pick<Fields, 'raw'>;
  /** Per feature column, its position in the table. */
  indexes: number[];
  warningsOf(row: number): Warning[];
}

async function readFeatures(
  indexes: number[],
  examples: Examples,
  context: ReadContext,
): Promise<ReadCells[]> {
  const { features } = examples.schema!;
  const { table, extend } = context;
  // A query's category that no example has any longer is as unknown as one that none ever had.
  const inUse = extend ? [] : examples.cellCounts!.values;
  const columns: ReadCells[] = [];
  let slot = 0;
  const later = features.map((spec, position) => {
    const length = lengthOf(spec);
    if (indexes[position] === ABSENT) {
      const raw = descriptorOf(spec).raw && new Array<string>(table.size).fill('');
      const cells = new Float64Array(table.size * length).fill(raw ? NaN : 0);
      columns[position] = { spec, cells, raw, unread: [] };
    }
    return { spec, position, index: indexes[position], known: inUse[(slot += length) - length] };
  });
  for (const type of new Set(features.map((spec) => spec.type))) {
    const batch = later.filter(({ spec, index }) => spec.type === type && index !== ABSENT);
    const reader = await readerOf({ type }, context.signal);
    if (!reader) throw (await rawTypeOf(examples.schema)!).refusal(features[0].name);
    (await reader.read(batch, context)).forEach((read, i) => (columns[batch[i].position] = read));
  }
  return columns;
}

export async function readCells(
  table: Table,
  examples: Examples,
  strictness: Strictness,
  signal?: AbortSignal,
): Promise<TableCells> {
  const schema = examples.schema!;
  const { features } = schema;
  const indexes = matchColumns(table, examples);
  // A model with a unit such as °S was fitted on the bare numbers.
  const bare = features.flatMap((spec, c) =>
    spec.type === 'number' && !spec.unit ? [[spec.name, indexes[c]] as const] : [],
  );
  const columns = await readFeatures(indexes, examples, {
    table: withDegrees(table.without(schema.missingIn), bare),
    extend: strictness === 'examples',
    matchCase: schema.matchCase,
    missing: new Missing(schema.missing),
    signal,
  });

  for (const [c, { spec, cells, unread }] of columns.entries()) {
    if (unread.length === 0 || strictness === 'lenient') continue;
    const cell = table.cite(unread[0], indexes[c]);
    const error = (await readerOf(spec))!.refuse?.(cell, spec);
    if (error) throw error;
    // Some rows of a table may well all be new, but a whole table is then spelt another way.
    if (
      strictness === 'queries' &&
      unread.length > 1 &&
      !table.origin.selected &&
      cells.every(Number.isNaN)
    ) {
      const known = valuesOf(spec)!.filter(Boolean);
      throw tableError('noKnownValues', { column: features[c].name, text: cell.text, known });
    }
  }

  const unknown = columns.map(({ unread }) => (unread.length > 0 ? new Set(unread) : undefined));
  const warningsOf = (row: number): Warning[] => {
    const [warnings, missing]: [Warning[], string[]] = [[], []];
    features.forEach((spec, c) => {
      if (unknown[c]?.has(row)) {
        const text = cellText(table.cell(row, indexes[c]));
        warnings.push(tableWarning('unknownValue', { column: spec.name, text }));
      } else if (Number.isNaN(columns[c].cells[row * lengthOf(spec)])) missing.push(spec.name);
    });
    if (missing.length === features.length) return [tableWarning('noValues')];
    return missing.length > 0
      ? [...warnings, tableWarning('missingValues', { column: missing[0], count: missing.length })]
      : warnings;
  };

  const extended = columns.some(({ spec }, c) => spec !== features[c]);
  return {
    schema: extended
      ? { ...schema, features: columns.map(({ spec }, c) => ({ ...features[c], ...spec })) }
      : schema,
    cells: await joinColumns(columns, table.size, { signal }),
    fields: { raw: joinRaw(columns) },
    indexes,
    warningsOf,
  };
}

/** Per row, a record of the columns that are not `taken`. Nothing if there are none, or they have no names. */
export async function otherCellsOf(
  table: Table,
  taken: number[],
  signal?: AbortSignal,
): Promise<TableRecord[] | undefined> {
  const skipped = new Set(taken);
  const others = [...table.columns.keys()].filter((index) => !skipped.has(index));
  if (others.length === 0) return undefined;
  const records: TableRecord[] = [];
  await forEachInBlocks(table.size, 32 * others.length, { signal }, (row) => {
    records.push(
      Object.fromEntries(others.map((index) => [table.columns[index], table.cell(row, index)])),
    );
  });
  return records;
}
