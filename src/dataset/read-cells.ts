/** Reads later rows, to classify or to add, by a model's schema. */
import { knnError } from '../core/error.js';
import type { Matrix } from '../core/matrix.js';
import { matchCategories, UNKNOWN_CATEGORY } from '../table/infer/categories.js';
import { readColumns } from '../table/infer/columns.js';
import { resolveDecimalMarks } from '../table/infer/decimal-marks.js';
import { Missing } from '../table/infer/missing.js';
import { parseQuantity } from '../table/infer/quantities.js';
import { truthOf } from '../table/infer/spellings.js';
import { readVectors } from '../table/infer/vectors.js';
import { tableOfRecords } from '../table/readers/records.js';
import { cellText, Table, type TableRecord } from '../table/table.js';
import { warning, type Warning } from '../core/messages/warnings.js';
import {
  assemble,
  widthOf,
  type EncodedFeature,
  type FeatureCells,
  type FeatureEncoder,
} from '../columns/schema.js';

export interface EncodedTable {
  rows: Matrix;
  /** What is doubtful about one row. */
  warningsOf(row: number): Warning[];
}

/**
 * What to do about cells that the examples give no meaning to. `queries` refuses a stray word, and a
 * column with no known value; `examples` refuses only the first; `lenient` takes all of them for gaps.
 */
export type Strictness = 'queries' | 'examples' | 'lenient';

/** A column that a sparse file does not reach. */
const ZEROS = -1;

/**
 * By name. A table with no header has just the features, in their order, or else the columns of the
 * model's own table, with or without the label.
 */
function locate(table: Table, { features, layout }: FeatureEncoder): number[] {
  const { columns, origin } = table;
  const spare = columns.length - features.length;
  if (origin.declared?.sparse) {
    return features.map(({ name }) =>
      /^\d+$/.test(name) ? table.indexOf(name) : table.find(name),
    );
  }
  if (!origin.hasHeader) {
    if (spare === 0) return [...features.keys()];
    if (layout && [0, 1].includes(layout.width - columns.length)) {
      return features.map(
        ({ position = 0 }) =>
          position - Number(columns.length < layout.width && position > layout.label),
      );
    }
    if (spare === 1 && !features.every(({ name }) => table.indexOf(name) >= 0)) {
      return [...features.keys()];
    }
  }
  return features.map(({ name }) => table.find(name));
}

export async function encodeTable(
  input: Table | TableRecord | readonly TableRecord[],
  encoder: FeatureEncoder,
  strictness: Strictness,
  signal?: AbortSignal,
): Promise<EncodedTable> {
  const table = input instanceof Table ? input : await tableOfRecords([input].flat(), signal);
  const { features, matchCase } = encoder;
  const missing = new Missing(encoder.missing);
  const indexes = locate(table, encoder);
  const cells: FeatureCells[] = [];
  /** By feature, the rows whose cell is there but means nothing to the model. */
  const unknown = new Map<number, Set<number>>();
  const giveUp = (f: number, rows: number[]): void => {
    const feature = features[f];
    if (rows.length === 0) return;
    unknown.set(f, new Set(rows));
    if (strictness === 'lenient') return;
    const cell = table.cite(rows[0], indexes[f]);
    if (feature.type === 'number' && parseQuantity(cell.text)) {
      throw knnError('wrongUnit', { ...cell, expected: feature.unit });
    }
    if (feature.type !== 'category' && feature.type !== 'ordinal') {
      throw knnError('wordInQueries', {
        ...cell,
        type: feature.type,
        ...(feature.type === 'vector' && { length: widthOf(feature) }),
      });
    }
  };

  const numeric = [...features.keys()].filter(
    (f) => features[f].type === 'number' && indexes[f] !== ZEROS,
  );
  const numbers = numeric.map((f) => features[f] as EncodedFeature & { type: 'number' });
  const columns = await readColumns(
    table,
    numeric.map((f) => indexes[f]),
    missing,
    { signal },
  );
  for (const [c, column] of columns.entries()) {
    const unread: number[] = [];
    await column.readQuantities(numbers[c].unit ?? '', signal);
    await column.eachWord(signal, (row, text) => {
      const truth = numbers[c].binary ? truthOf(text) : undefined;
      if (truth === undefined) unread.push(row);
      else column.replaceWord(row, Number(truth));
    });
    giveUp(numeric[c], unread);
    cells[numeric[c]] = column.values;
  }
  resolveDecimalMarks(
    columns,
    numbers.map(({ decimal }) => decimal),
  );
  for (const column of columns) column.checkMagnitude();

  for (const [f, feature] of features.entries()) {
    if (indexes[f] === ZEROS) cells[f] = new Float64Array(table.size * widthOf(feature));
    else if (feature.type === 'category' || feature.type === 'ordinal') {
      const names = feature.type === 'category' ? feature.categories : feature.levels;
      const codes = await matchCategories(table, indexes[f], names, { missing, matchCase }, signal);
      const unread: number[] = [];
      codes.forEach((code, row) => code === UNKNOWN_CATEGORY && unread.push(row));
      // Some rows of a table may well all be new, but a whole table is then spelt another way.
      if (
        strictness === 'queries' &&
        unread.length > 1 &&
        !table.origin.selected &&
        codes.every((code) => code < 0)
      ) {
        throw knnError('noKnownValues', {
          column: feature.name,
          text: table.cite(unread[0], indexes[f]).text,
          known: names,
        });
      }
      giveUp(f, unread);
      cells[f] =
        feature.type === 'category'
          ? codes
          : Float64Array.from(codes, (code) => (code < 0 ? NaN : code));
    } else if (feature.type !== 'number') {
      const { values, unread } = await (feature.type === 'vector'
        ? readVectors(table, indexes[f], widthOf(feature), missing, signal)
        : (await import('../table/infer/dates.js')).readDates(
            table,
            indexes[f],
            { missing, remembered: feature.dayFirst },
            signal,
          ));
      giveUp(f, unread);
      cells[f] = values;
    }
  }

  const isGap = (f: number, row: number): boolean =>
    cells[f] instanceof Int32Array
      ? cells[f][row] < 0
      : Number.isNaN(cells[f][row * widthOf(features[f])]);
  const warningsOf = (row: number): Warning[] => {
    const [warnings, gaps]: [Warning[], string[]] = [[], []];
    features.forEach(({ name: column }, f) => {
      if (unknown.get(f)?.has(row)) {
        warnings.push(
          warning('unknownValue', { column, text: cellText(table.cell(row, indexes[f])) }),
        );
      } else if (isGap(f, row)) gaps.push(column);
    });
    if (gaps.length === features.length) return [warning('noValues')];
    return gaps.length > 0
      ? [...warnings, warning('missingValues', { column: gaps[0], count: gaps.length })]
      : warnings;
  };
  return { rows: await assemble(encoder, cells, table.size, { signal }), warningsOf };
}
