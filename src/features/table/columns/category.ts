/** Columns of words, whose cells are codes into a list of values. Ordered ones are one number, and others are one-hot encoded. */
import { valuesOf } from '../../../model/examples/column-types.js';
import { readCategories, type Categories } from '../infer/categories.js';
import type { Column } from '../infer/columns.js';
import { orderedLevels } from '../infer/levels.js';
import { conversion, parseQuantity } from '../infer/quantities.js';
import { areBooleans } from '../infer/spellings.js';
import { addFindings, doubtOf } from '../messages.js';
import { note } from '../notes.js';
import type { CategorySpec, OrdinalSpec } from '../plugin.js';
import {
  reportMissing,
  type ColumnCells,
  type ColumnParser,
  type FitContext,
} from './column-type.js';

export type CodedSpec = CategorySpec | OrdinalSpec;

/** A column with more spellings than this is a feature only when it is asked for. */
const MAX_CATEGORIES = 250;

/** No known scale or set of bands has more steps than this, in all their spellings. */
const MAX_LEVELS = 40;

/** The spec that a fit would give a column with these values. It is the same object if that changes nothing. */
export function retyped(spec: CodedSpec, used: readonly string[]): CodedSpec {
  const levels = spec.type === 'ordinal' || spec.guessed ? orderedLevels(used) : undefined;
  if (levels) {
    return spec.type === 'ordinal' && String(levels) === String(spec.levels)
      ? spec
      : { type: 'ordinal', levels };
  }
  return spec.type === 'category'
    ? spec
    : { type: 'category', categories: spec.levels.toSorted(), guessed: true };
}

/** Per row, the position of its value in `values`. */
export function cellsOf({ names, codes }: Categories, values: readonly string[]): Float64Array {
  const positionOf = new Map(values.map((value, position) => [value, position]));
  const positions = names.map((name) => positionOf.get(name)!);
  return new Float64Array(codes).map((code) => (code < 0 ? NaN : positions[code]));
}

function fitted(
  { name }: Column,
  found: Categories,
  spec: CodedSpec,
  { findings }: FitContext,
): ColumnCells {
  const cells = cellsOf(found, valuesOf(spec)!);
  findings.notes.push(
    spec.type === 'ordinal'
      ? note('ordered', name, spec.levels)
      : note('oneHot', name, spec.categories.length),
  );
  addFindings(findings, found);
  const missing = found.codes.reduce((count, code) => count + Number(code < 0), 0);
  if (spec.type === 'ordinal') reportMissing(name, cells, findings);
  else if (missing > 0) findings.notes.push(note('missingText', name, missing));
  return { spec, cells };
}

function areQuantities(names: string[]): boolean {
  const units = names.map((name) => parseQuantity(name)?.unit);
  const common = units.find(Boolean) ?? '';
  return units.every((unit) => unit !== undefined && !Number.isNaN(conversion(unit, common)));
}

/** For a column that is to be numbers. Nothing unless its values are steps that have no numbers of their own. */
export async function fitOrdinal(
  column: Column,
  context: FitContext,
): Promise<ColumnCells | undefined> {
  const found = await readCategories(column.table, column.index, context, MAX_LEVELS);
  if (!found || areQuantities(found.names)) return undefined;
  const levels = orderedLevels(found.names);
  return levels && fitted(column, found, { type: 'ordinal', levels }, context);
}

export const categoryParser: ColumnParser = {
  async fit({ column, guess, declared, wanted }, context) {
    const { table, index, name } = column;
    const found = await readCategories(table, index, context, wanted ? Infinity : MAX_CATEGORIES);
    if (!found) return undefined;
    // Sorted, so that the order of the rows does not decide the order of the columns.
    const spec: CategorySpec = {
      type: 'category',
      categories: found.names.toSorted(),
      ...(!declared && { guessed: true }),
    };
    const result = fitted(column, found, retyped(spec, found.names), context);
    const mixed = result.spec.type === 'category' && column.numbers > table.size / 5;
    if (!declared && mixed && !areBooleans(guess.texts)) {
      context.findings.warnings.push(
        doubtOf('numbersAsText', { column: name, text: guess.nonNumeric[0] ?? '' }),
      );
    }
    return result;
  },
};
