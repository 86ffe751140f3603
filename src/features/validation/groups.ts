/** The option `groups`, which names the examples that belong together. */
import { knnError } from '../../base/error.js';
import { forEachInBlocks } from '../../base/scheduling.js';
import type { Examples } from '../../model/examples/examples.js';
import { isList } from '../../model/input/read-rows.js';
import { isLabel, type Label } from '../../model/label.js';
import type { Model } from '../../model/model.js';
import type { GroupReader } from '../selection/held-out.js';
import { columnNames, otherCellAt } from '../table/example-cells.js';
import { Missing } from '../table/infer/missing.js';
import { cellText } from '../table/table.js';
import { checkFolds, type Split } from './folds.js';
import { validationError } from './messages.js';

export type Groups = string | ArrayLike<Label>;

function columnReader(model: Model, column: string): GroupReader {
  const { examples } = model;
  const { cells, encoding } = examples;
  const j = encoding.features.findIndex(({ name }) => name === column);
  const columns = columnNames(model);
  if (j < 0 && !columns.includes(column) && (model.table?.indexOf(column) ?? -1) < 0) {
    throw validationError('unknownGroups', { column, columns });
  }
  const missing = new Missing(examples.schema?.missing);
  const groupAt = (row: number): Label | undefined => {
    if (j >= 0) {
      const { raw } = encoding.features[j];
      if (raw !== undefined) return examples.fields.raw![row][raw] || undefined;
      const cell = cells.data[row * cells.dimensions + j];
      return encoding.features[j].oneHot ? encoding.features[j].values![cell] : cell;
    }
    const text = cellText(otherCellAt(model, row, column) ?? '');
    // `NA` may be a country or a pair of initials.
    if (text !== 'NA' && missing.asText(text)) return undefined;
    return String(Number(text)) === text ? Number(text) : text;
  };
  return (row) => {
    const group = groupAt(row);
    if (!isLabel(group)) {
      throw validationError('missingGroup', { id: examples.fields.id[row], column });
    }
    return group;
  };
}

export function groupReader(model: Model, groups: Groups): GroupReader {
  if (typeof groups === 'string') return columnReader(model, groups);
  const invalid = (value: unknown): Error =>
    knnError('invalidOption', { name: 'groups', value, expected: 'groups' });
  if (!isList(groups)) throw invalid(groups);
  if (groups.length !== model.examples.size) {
    throw validationError('wrongGroupCount', {
      groups: groups.length,
      examples: model.examples.size,
    });
  }
  return (_, i) => {
    if (!isLabel(groups[i])) throw invalid(groups[i]);
    return groups[i];
  };
}

/** As scikit-learn's GroupKFold: from the largest down, each group joins the fold that has the fewest rows. With no `folds`, each is one. */
export async function groupKFold(
  examples: Examples,
  groups: number[][],
  folds: number | undefined,
  signal?: AbortSignal,
): Promise<Split> {
  if (groups.length < 2) throw validationError('oneGroup');
  if (folds !== undefined) checkFolds(folds, groups.length, true);
  const members =
    folds === undefined ? groups : groups.toSorted((a, b) => a.length - b.length).reverse();
  const sizes = new Uint32Array(folds ?? members.length);
  const foldOf = new Uint32Array(examples.cells.count);
  await forEachInBlocks(members.length, 16 + (folds ?? 0), { signal }, (group) => {
    const fold =
      folds === undefined ? group : sizes.indexOf(sizes.reduce((a, b) => Math.min(a, b)));
    sizes[fold] += members[group].length;
    for (const row of members[group]) foldOf[row] = fold;
  });
  return { foldOf, folds: sizes.length, heldOut: sizes.reduce((a, b) => Math.max(a, b)) };
}
