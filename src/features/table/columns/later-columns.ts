/** Reads the numbers and categories of a later table, as the examples' were read. */
import { inBlocks } from '../../../base/scheduling.js';
import { descriptorOf, valuesOf, type ColumnSpec } from '../../../model/examples/column-types.js';
import { orderedBands } from '../infer/bands.js';
import { bandFinder } from './band-finder.js';
import { declaredValues, NO_CATEGORY, readCategories, readSpellings } from '../infer/categories.js';
import { readColumns } from '../infer/columns.js';
import { resolveDecimalMarks } from '../infer/decimal-marks.js';
import { readLaterAmounts } from '../infer/money.js';
import { parseQuantity } from '../infer/quantities.js';
import { areBooleans, looseKey, spellingKey, truthOf } from '../infer/spellings.js';
import { tableError } from '../messages.js';
import type { NumberSpec } from '../plugin.js';
import { cellsOf, type CodedSpec } from './category.js';
import {
  oneByOne,
  type ColumnReader,
  type LaterColumn,
  type ReadCells,
  type ReadContext,
} from './column-type.js';
import { parserOf } from './columns.js';
import { readTruths } from './number.js';

/** A value that no example has. */
const UNKNOWN_CATEGORY = -2;

/** By key, the one name that has it. A key that two names share decides nothing. */
function uniqueBy(
  names: readonly string[],
  keyOf: (name: string) => unknown,
): (text: string) => number | undefined {
  const positions = new Map<unknown, number | undefined>();
  names.forEach((name, position) => {
    const key = keyOf(name);
    positions.set(key, positions.has(key) ? undefined : position);
  });
  return (text) => positions.get(keyOf(text));
}

/**
 * Per row of a later table, its position among a model's `names`, or why it has none. In a query, a short
 * code in another letter case is taken for a known one, as it cannot become a category of its own.
 */
async function matchCategories(
  column: number,
  names: readonly string[],
  { table, extend, missing, matchCase, signal }: ReadContext,
): Promise<Int32Array> {
  const { texts, codes } = (await readSpellings(table, column, Infinity, signal))!;
  const exact = new Map(names.flatMap((name, position) => (name ? [[name, position]] : [])));
  const declared = declaredValues(table, column, missing);
  const banded = !!orderedBands(names.filter(Boolean));
  const isMissing = (text: string): boolean =>
    !declared.has(text) && (banded ? missing.fillsGap(text) : missing.asText(text));
  let others: ((text: string) => number | undefined)[] | undefined;
  const otherWays = (): NonNullable<typeof others> =>
    (others ??= [
      uniqueBy(names, (name) => spellingKey(name, matchCase)),
      ...(areBooleans(names.filter(Boolean))
        ? [uniqueBy(names, (name) => truthOf(name) ?? name)]
        : []),
      ...(banded ? [bandFinder(names)] : []),
      // A number has many spellings.
      uniqueBy(names, (name) =>
        /^-?\d+(\.\d+)?$/.test(name) && !/^0\d/.test(name)
          ? Number(name)
          : matchCase || extend
            ? name
            : looseKey(name),
      ),
    ]);
  const positions: number[] = [];
  await inBlocks(texts.length, 128, { signal }, (start, end) => {
    for (const text of texts.slice(start, end)) {
      let position = exact.get(text) ?? (isMissing(text) ? NO_CATEGORY : undefined);
      for (const find of position === undefined ? otherWays() : []) position ??= find(text);
      const match = names[position ?? NO_CATEGORY];
      const apart = match !== text && declared.has(text) && declared.has(match);
      positions.push(position === undefined || apart ? UNKNOWN_CATEGORY : position);
    }
  });
  return codes.map((code) => positions[code]);
}

async function readCoded(
  { spec, index, known }: LaterColumn<CodedSpec>,
  context: ReadContext,
): Promise<ReadCells> {
  const { table, extend } = context;
  const values = valuesOf(spec)!;
  const codes = await matchCategories(index, values, context);
  const unread: number[] = [];
  const cells = new Float64Array(codes).map((code, row) => {
    const unknown = code === UNKNOWN_CATEGORY || known?.[code] === 0;
    if (unknown) unread.push(row);
    return unknown || code < 0 ? NaN : code;
  });
  if (!extend || unread.length === 0) return { spec, cells, unread };
  const found = (await readCategories(table.select(unread), index, context))!;
  const extended = [...values, ...found.names.toSorted()];
  cellsOf(found, extended).forEach((code, i) => (cells[unread[i]] = code));
  return { spec: descriptorOf(spec).codes!.withValues(spec, extended), cells, unread: [] };
}

const codedReader: ColumnReader<CodedSpec> = { read: oneByOne(readCoded) };

const numberReader: ColumnReader<NumberSpec> = {
  async read(later, { table, missing, signal }) {
    const indexes = later.map(({ index }) => index);
    const columns = await readColumns(table, indexes, missing, { signal });
    const results: ReadCells[] = [];
    const negated: number[][] = [];
    for (const [c, column] of columns.entries()) {
      const { spec } = later[c];
      negated.push(await readLaterAmounts(column, spec));
      results.push({ spec, cells: column.values, unread: await readTruths(column, spec.binary) });
    }
    resolveDecimalMarks(
      columns,
      later.map(({ spec }) => spec.decimal),
    );
    for (const [c, column] of columns.entries()) {
      for (const row of negated[c]) column.values[row] = 0 - column.values[row];
      column.checkMagnitude();
    }
    return results;
  },

  refuse: (cell, { unit }) =>
    parseQuantity(cell.text)
      ? tableError('wrongUnit', { ...cell, expected: unit })
      : tableError('wordInQueries', { ...cell, type: 'number' }),
};

const READERS = { number: numberReader, category: codedReader, ordinal: codedReader };

/** Nothing for a type that a table cannot hold. The rarer types have their reader with their parser. */
export async function readerOf(
  spec: Pick<ColumnSpec, 'type'>,
  signal?: AbortSignal,
): Promise<ColumnReader<ColumnSpec> | undefined> {
  return (
    READERS[spec.type as keyof typeof READERS] ??
    ((await parserOf(spec.type, signal)) as ColumnReader<ColumnSpec> | undefined)
  );
}
