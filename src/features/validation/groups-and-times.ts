/** The options `groups` and `time` of an evaluation. Each is a column's name, or has one value per example in order of id. */
import { knnError } from '../../base/error.js';
import { forEachInBlocks } from '../../base/scheduling.js';
import { isList } from '../../model/input/read-rows.js';
import { isLabel, type Label } from '../../model/label.js';
import type { Model } from '../../model/model.js';
import type { Cell } from '../table/cells.js';
import { columnNames, otherCellAt } from '../table/example-cells.js';
import { groupIn, readTimes } from '../table/groups-and-times.js';
import { Missing } from '../table/infer/missing.js';
import { tableOfStrings } from '../table/readers/records.js';
import { toCell } from '../table/readers/values.js';
import { cellText } from '../table/table.js';
import { validationError } from './messages.js';

export type Groups = string | ArrayLike<Label>;
export type Time = string | ArrayLike<number | Date | string>;

/** Gives a row's value in a column. `read` makes that of a cell which is no feature. */
function columnReader(
  model: Model,
  column: string,
  unknown: 'unknownGroups' | 'unknownTime',
  read: (cell?: Cell) => unknown = (cell) => cell,
): (row: number) => unknown {
  const { cells, encoding, fields } = model.examples;
  const j = encoding.features.findIndex(({ name }) => name === column);
  const columns = columnNames(model);
  if (j < 0 && !columns.includes(column) && (model.table?.indexOf(column) ?? -1) < 0) {
    throw validationError(unknown, { column, columns });
  }
  if (j < 0) return (row) => read(otherCellAt(model, row, column));
  const { oneHot, values, raw } = encoding.features[j];
  return (row) => {
    const cell = cells.data[row * cells.dimensions + j];
    return oneHot ? values![cell] : raw === undefined ? cell : fields.raw![row][raw] || undefined;
  };
}

/** Gives the group of the i-th example, which is in `row`. Without `groups` that is the model's own, where one that has none is alone. */
export function groupReader(model: Model, groups?: Groups): (row: number, i: number) => Label {
  const { schema, fields, size } = model.examples;
  if (groups === undefined || groups === schema?.groups) {
    return (row) => fields.group?.[row] ?? fields.id[row];
  }
  if (typeof groups === 'string') {
    const missing = new Missing(schema?.missing);
    const groupAt = columnReader(model, groups, 'unknownGroups', (cell) =>
      groupIn(cell ?? '', missing),
    );
    return (row) => {
      const group = groupAt(row);
      if (isLabel(group)) return group;
      throw validationError('missingGroup', { id: fields.id[row], column: groups });
    };
  }
  const invalid = (value: unknown): Error =>
    knnError('invalidOption', { name: 'groups', value, expected: 'groups' });
  if (!isList(groups)) throw invalid(groups);
  if (groups.length !== size) {
    throw validationError('wrongGroupCount', { groups: groups.length, examples: size });
  }
  return (row, i) => {
    if ((groups[i] ?? '') === '') {
      throw validationError('missingGroup', { id: fields.id[row], column: 'groups' });
    }
    if (!isLabel(groups[i])) throw invalid(groups[i]);
    return groups[i];
  };
}

/** The times by row: numbers as they are, and dates in days. `rows` are the examples in order of id. */
export async function timesOf(
  model: Model,
  time: Time,
  rows: Uint32Array,
  signal?: AbortSignal,
): Promise<Float64Array> {
  const { schema, fields, cells } = model.examples;
  const named = typeof time === 'string';
  if (!named && (!isList(time) || time.length !== rows.length)) {
    throw knnError('invalidOption', { name: 'time', value: time, expected: 'times' });
  }
  let values = named
    ? Array.from(rows, columnReader(model, time, 'unknownTime'))
    : Array.from(time);
  if (values.some((value) => typeof value !== 'number')) {
    const texts: string[] = [];
    await forEachInBlocks(rows.length, 64, { signal }, (i) =>
      texts.push(cellText(toCell(values[i]))),
    );
    const table = tableOfStrings(texts, named ? time : 'time');
    values = [
      ...(await readTimes(table, 0, schema, model.table?.origin.options?.dayFirst, signal)).values,
    ];
  }
  const lacking = values.findIndex((value) => !Number.isFinite(value));
  if (lacking >= 0) throw validationError('missingTime', { id: fields.id[rows[lacking]] });
  const times = new Float64Array(cells.count);
  rows.forEach((row, i) => (times[row] = values[i] as number));
  return times;
}
