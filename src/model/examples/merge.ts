/** Joins two sets of records, whose labels and categories have codes of their own. */
import { checkSize, MAX_CLASSES } from '../../base/limits.js';
import { resized, typeOf } from '../../base/matrix.js';
import { forEachInBlocks, inBlocks } from '../../base/scheduling.js';
import { extended } from '../../search/corpus.js';
import type { Label } from '../label.js';
import { modelError } from '../messages.js';
import { withValuesOf } from './edited-schema.js';
import { blank, namesIn, type Entries, type FieldName, type Fields } from './fields.js';
import { conform, pick, type Records } from './records.js';

/** Turns codes into `labels` into codes into another list, and gives the labels that must be appended to that. */
export async function recodeLabels(
  labels: readonly Label[],
  given: Uint32Array,
  codeOf: ReadonlyMap<Label, number>,
  signal?: AbortSignal,
): Promise<{ label: Uint32Array; appended: Label[] }> {
  const codes = new Uint32Array(labels.length);
  const appended: Label[] = [];
  await forEachInBlocks(labels.length, 16, { signal }, (i) => {
    codes[i] = codeOf.get(labels[i]) ?? codeOf.size + appended.push(labels[i]) - 1;
  });
  if (codeOf.size + appended.length > MAX_CLASSES) {
    throw modelError('tooManyClasses', { limit: MAX_CLASSES });
  }
  const label = new Uint32Array(given.length);
  await forEachInBlocks(given.length, 1, { signal }, (row) => {
    label[row] = codes[given[row]];
  });
  return { label, appended };
}

/** A copy of both, in order of id. The schema is that of the first, with the values that only the second has. */
export async function merge(
  first: Records,
  second: Records,
  signal?: AbortSignal,
): Promise<Records> {
  const schema = first.schema && withValuesOf(first.schema, second.schema!);
  const [a, b] = [await conform(first, schema, signal), await conform(second, schema, signal)];
  const { dimensions } = b.cells;
  const [length, count] = [a.cells.count * dimensions, a.cells.count + b.cells.count];
  checkSize(count, dimensions);
  const type = Math.max(typeOf(a.cells.data), typeOf(b.cells.data));
  const data = await resized(a.cells.data, length, type, count * dimensions, signal);
  await inBlocks(data.length - length, 1, { signal }, (start, end) =>
    data.set(b.cells.data.subarray(start, end), length + start),
  );
  const { label, appended } = await recodeLabels(
    b.labels,
    b.fields.label,
    new Map(a.labels.map((each, code) => [each, code])),
    signal,
  );
  const fields = appendFields(a.fields, a.cells.count, { ...b.fields, label }, b.cells.count);

  const ids = fields.id!;
  const order = new Uint32Array(count);
  let [left, right] = [0, a.cells.count];
  await forEachInBlocks(count, 2, { signal }, (i) => {
    order[i] =
      right === count || (left < a.cells.count && ids[left] < ids[right]) ? left++ : right++;
  });
  return pick(
    { schema, cells: { data, dimensions, count }, labels: a.labels.concat(appended), fields },
    order,
    signal,
  );
}

/** The first `count` rows of `fields`, then `added`. It writes into their spare room, so those rows stay as they are. */
export function appendFields(
  fields: Fields,
  count: number,
  added: Fields,
  addedCount: number,
): Fields {
  const joined: Partial<Record<FieldName, Entries>> = {};
  for (const name of namesIn(fields, added)) {
    const [own, extra] = [
      fields[name] ?? blank(name, count),
      added[name] ?? blank(name, addedCount),
    ];
    if (Array.isArray(own)) for (let i = 0; i < addedCount; i++) own[count + i] = extra[i];
    joined[name] = Array.isArray(own)
      ? own
      : extended(own as Uint32Array, count, (extra as Uint32Array).subarray(0, addedCount));
  }
  return joined as Fields;
}
