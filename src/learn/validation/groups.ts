/** The option `groups`, which names the examples that belong together. */
import { knnError } from '../../core/error.js';
import { featuresOf } from '../../dataset/features.js';
import { isGap } from '../../dataset/impute.js';
import { isList } from '../../dataset/read-rows.js';
import type { Model } from '../model.js';
import { compareLabels, isLabel, type Label } from '../../core/label.js';
import { cellText } from '../../table/table.js';
import { inBlocks } from '../../core/scheduling.js';

export type Groups = string | ArrayLike<Label>;

/** The group of the i-th example, which is in `row`. Nothing if it has none. */
type GroupReader = (row: number, i: number) => Label | undefined;

/** The columns that `groups` may name. One that is no feature is known only where the table was fitted. */
export function groupColumns({ encoder, table }: Model): readonly string[] {
  const names = table?.columns ?? encoder?.features.map(({ name }) => name) ?? [];
  return names.filter((name) => name !== encoder?.label);
}

function columnReader(model: Model, name: string): GroupReader {
  const { examples, table, gaps } = model;
  const { data, dimensions } = examples.corpus;
  const feature = featuresOf(model).find((each) => each.name === name);
  if (feature) {
    const { column, width, source } = feature;
    return (row) => {
      const values = data.subarray(row * dimensions + column, row * dimensions + column + width);
      if (source?.type === 'category') return source.categories[values.indexOf(1)];
      return gaps && isGap(gaps, examples.ids[row] * dimensions + column) ? undefined : values[0];
    };
  }
  const index = table?.indexOf(name) ?? -1;
  if (!table || index < 0) {
    throw knnError('unknownGroups', { column: name, columns: groupColumns(model) });
  }
  return (row) => {
    const text =
      examples.ids[row] < table.size ? cellText(table.cell(examples.ids[row], index)) : '';
    return String(Number(text)) === text && text !== 'NaN' ? Number(text) : text || undefined;
  };
}

function readerOf(model: Model, groups: Groups): GroupReader {
  if (typeof groups === 'string') return columnReader(model, groups);
  const invalid = (value: unknown): Error =>
    knnError('invalidOption', { name: 'groups', value, expected: 'groups' });
  if (!isList(groups)) throw invalid(groups);
  if (groups.length !== model.examples.size) {
    throw knnError('wrongGroupCount', { groups: groups.length, examples: model.examples.size });
  }
  return (_, i) => {
    if (!isLabel(groups[i])) throw invalid(groups[i]);
    return groups[i];
  };
}

/** The rows of each group, with the groups in order of their values. An example with none is a group of its own. */
export async function rowsByGroup(
  model: Model,
  groups: Groups,
  signal?: AbortSignal,
): Promise<number[][]> {
  const read = readerOf(model, groups);
  const rows = await model.examples.corpus.rows(signal);
  const members = new Map<Label, number[]>();
  const alone: number[][] = [];
  await inBlocks(rows.length, 32, { signal }, (start, end) => {
    for (let i = start; i < end; i++) {
      const group = read(rows[i], i);
      if (group === undefined) alone.push([rows[i]]);
      else if (members.has(group)) members.get(group)!.push(rows[i]);
      else members.set(group, [rows[i]]);
    }
  });
  return [...[...members.keys()].sort(compareLabels).map((group) => members.get(group)!), ...alone];
}
