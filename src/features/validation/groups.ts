/** The option `groups`, which names the examples that belong together. */
import { knnError } from '../../base/error.js';
import { isList } from '../../model/input/read-rows.js';
import { isLabel, type Label } from '../../model/label.js';
import type { Model } from '../../model/model.js';
import { columnNames, otherCellAt } from '../table/example-cells.js';
import { groupIn } from '../table/groups-and-times.js';
import { Missing } from '../table/infer/missing.js';
import { validationError } from './messages.js';

export type Groups = string | ArrayLike<Label>;

/** The group of the i-th example, which is in `row`. */
type GroupReader = (row: number, i: number) => Label;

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
    return groupIn(otherCellAt(model, row, column) ?? '', missing);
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
  const { schema, fields } = model.examples;
  if (groups === schema?.groups) return (row) => fields.group?.[row] ?? fields.id[row];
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
