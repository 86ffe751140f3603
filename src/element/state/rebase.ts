/** Moves the user's edits on to other examples: a newer version of the page's data, or the same table fitted in another way. */
import { rowAt } from '../../base/matrix.js';
import { forEachInBlocks, inBlocks } from '../../base/scheduling.js';
import type { State } from '../../features/storage/provenance.js';
import { prepareStateEdit } from '../../features/storage/state-edit.js';
import { recordAt } from '../../features/table/example-cells.js';
import type { NumberSpec } from '../../features/table/plugin.js';
import type { TableRecord } from '../../features/table/table.js';
import { relabelling, removal } from '../../model/edits.js';
import { Examples, withIds } from '../../model/examples/examples.js';
import type { Edit } from '../../model/examples/prepare-edit.js';
import { pick } from '../../model/examples/records.js';
import { readRecords } from '../../model/input/read-input.js';
import type { Label } from '../../model/label.js';
import type { Model } from '../../model/model.js';

/**
 * Whether examples of `from` mean the same in `to`: it has their label, and their features in the same units.
 * It may have more features or fewer, but not both, as a renamed column would lose its values.
 */
export function fits({ examples: from }: Model, { examples: to }: Model): boolean {
  if (!from.schema || !to.schema) {
    return !from.schema && !to.schema && from.dimensions === to.dimensions;
  }
  const units = new Map(
    from.schema.features.map((column) => [column.name, (column as NumberSpec).unit]),
  );
  const shared = to.schema.features.filter(({ name }) => units.has(name));
  return (
    from.schema.label === to.schema.label &&
    shared.length === Math.min(units.size, to.schema.features.length) &&
    shared.every((column) => (column as NumberSpec).unit === units.get(column.name))
  );
}

/** A correction of the data may turn its labels from text into numbers, or back. */
function respeller({ examples }: Model): (label: Label) => Label {
  const spelled = new Map(examples.labels.map((label) => [String(label), label]));
  return (label) => spelled.get(String(label)) ?? label;
}

/** Gives a row's values in the features that both models have, as text to compare. */
function contentKey(model: Model, other: Model): (row: number) => string {
  const { schema, cells } = model.examples;
  if (!schema) return (row) => rowAt(cells, row).join();
  const theirs = new Set(other.examples.schema!.features.map(({ name }) => name));
  const names = schema.features.flatMap(({ name }) => (theirs.has(name) ? name : [])).sort();
  return (row) => {
    const record = recordAt(model, row);
    return JSON.stringify(names.map((name) => String(record[name])));
  };
}

/** Gives the row of the same table that an example came from, with its label there. */
function identity(
  model: Model,
  other: Model,
  sameTable: boolean,
): (row: number, label: Label) => string {
  if (sameTable) return (row) => String(model.examples.sourceRowAt(row));
  const content = contentKey(model, other);
  return (row, label) => content(row) + label;
}

/** Each corrected label goes to the example that is still as it was before the correction. */
async function corrections(
  { model, provenance }: State,
  next: Model,
  sameTable: boolean,
  signal?: AbortSignal,
): Promise<Edit> {
  const [before, after, respell] = [
    identity(model, next, sameTable),
    identity(next, model, sameTable),
    respeller(next),
  ];
  const wanted = new Map<string, Label[]>();
  for (const [id, original] of provenance.corrections ?? []) {
    const row = model.examples.rowOf(id);
    const key = row >= 0 && before(row, original);
    if (key) wanted.set(key, [...(wanted.get(key) ?? []), respell(model.examples.labelAt(row))]);
  }
  const { examples } = next;
  const [ids, labels]: [number[], Label[]] = [[], []];
  await forEachInBlocks(
    wanted.size > 0 ? examples.size : 0,
    64 * examples.cells.dimensions,
    { signal },
    (row) => {
      const label = wanted.get(after(row, examples.labelAt(row)))?.pop();
      if (label !== undefined) labels[ids.push(examples.fields.id[row]) - 1] = label;
    },
  );
  return relabelling(examples, ids, labels, signal);
}

/** The table's rows that were examples, and no longer are. */
async function removals(
  { model, provenance }: State,
  { examples }: Model,
  signal?: AbortSignal,
): Promise<Edit> {
  const spared = new Set<number | undefined>(provenance.fitted!.report.details.unlabelledRows);
  await model.examples.cells.rows(signal, (row) => !!spared.add(model.examples.sourceRowAt(row)));
  const rows = await examples.cells.rows(signal, (row) => !spared.has(examples.sourceRowAt(row)));
  return removal(examples, await examples.idsAt(rows, signal), signal);
}

/** The additions are read again as records, so a column that comes back finds the cell that it had. */
async function additions(
  { model, provenance }: State,
  next: Model,
  signal?: AbortSignal,
): Promise<Edit> {
  const { examples } = model;
  const first = examples.firstRowFrom(provenance.base.nextId);
  const rows = await examples.cells.rows(signal, (row) => row >= first);
  let records = await pick(examples, rows, signal);
  const labels = Array.from(rows, (row) => examples.labelAt(row)).map(respeller(next));
  const { schema } = next.examples;
  if (rows.length > 0) {
    const blanks = Object.fromEntries(schema?.features.map(({ name }) => [name, null]) ?? []);
    const given: TableRecord[] = [];
    await inBlocks(
      schema ? rows.length : 0,
      64 * examples.cells.dimensions,
      { signal },
      (start, end) => {
        for (const row of rows.subarray(start, end)) {
          const record = {
            ...blanks,
            ...(examples.fields.otherCells?.[row] as TableRecord),
            ...recordAt(model, row),
          };
          delete record[schema!.sampleWeights ?? ''];
          given.push(record);
        }
      },
    );
    const read = await readRecords(next.examples, schema ? given : records.cells, labels, {
      signal,
    });
    records = {
      ...read,
      fields: {
        ...read.fields,
        ...records.fields,
        label: read.fields.label,
        raw: read.fields.raw,
        vectors: undefined,
        otherCells: read.fields.otherCells,
        // These follow the column that they are read from.
        ...(schema?.groups !== examples.schema?.groups && { group: read.fields.group }),
        ...(schema?.time !== examples.schema?.time && { time: read.fields.time }),
      },
    };
  }
  return { type: 'insert', records: await withIds(records, next.examples.nextId, signal) };
}

/** `next` with the edits of `present`, if they fit it. Removals move only within the `sameTable`, where a row can be told by its place. */
export async function rebase(
  present: State,
  next: State,
  sameTable: boolean,
  signal?: AbortSignal,
): Promise<State> {
  if (!sameTable && !fits(present.model, next.model)) return next;
  // Edits are made in place, and `next` may be needed again if another tab comes between.
  const { examples } = next.model;
  let state = {
    ...next,
    model: {
      ...next.model,
      examples: await Examples.of(await examples.all(signal), examples.lineage, signal),
    },
  };
  const steps = [
    () => corrections(present, state.model, sameTable, signal),
    ...(sameTable ? [() => removals(present, state.model, signal)] : []),
    () => additions(present, state.model, signal),
  ];
  for (const read of steps) state = (await prepareStateEdit(state, await read(), signal))();
  return state;
}

/** The categories and classes of the user's additions that the earlier data had, and `next` has not. */
export function orphanedValues(
  { model: { examples }, provenance }: State,
  { examples: next }: Model,
): string[] {
  const { cells, encoding } = examples;
  const first = examples.firstRowFrom(provenance.base.nextId);
  const valuesNow = new Map(next.encoding.features.map(({ name, values }) => [name, values]));
  const columns = encoding.features.flatMap(({ name, values, oneHot }, j) =>
    oneHot && valuesNow.get(name)
      ? {
          now: valuesNow.get(name)!,
          at: (row: number) => values![cells.data[row * cells.dimensions + j]],
        }
      : [],
  );
  if (next.labelCounts.nonTarget !== undefined) {
    columns.push({ now: next.labels.map(String), at: (row) => String(examples.labelAt(row)) });
  }
  return columns.flatMap(({ now, at }) => {
    const [earlier, added, known] = [new Set<string>(), new Set<string>(), new Set(now)];
    for (let row = 0; row < cells.count; row++) {
      if (cells.has(row)) (row < first ? earlier : added).add(at(row));
    }
    return [...added].filter((value) => value && earlier.has(value) && !known.has(value));
  });
}

/** Whether the examples began as `latest`, as far as those that are left can tell. */
export async function beganAs(
  { model, provenance }: State,
  latest: Model,
  signal?: AbortSignal,
): Promise<boolean> {
  const [{ examples }, { size, nextId }] = [model, provenance.base];
  const { examples: theirs } = latest;
  if (
    theirs.size !== size ||
    theirs.cells.dimensions !== examples.cells.dimensions ||
    !fits(model, latest)
  ) {
    return false;
  }
  const [ours, other] = [identity(model, latest, false), identity(latest, model, false)];
  let same = true;
  await inBlocks(
    examples.firstRowFrom(nextId),
    64 * examples.cells.dimensions,
    { signal },
    (start, end) => {
      for (let row = start; same && row < end; row++) {
        const id = examples.fields.id[row];
        const match = theirs.rowOf(id);
        same =
          !examples.cells.has(row) ||
          (match >= 0 &&
            ours(row, provenance.corrections?.get(id) ?? examples.labelAt(row)) ===
              other(match, theirs.labelAt(match)) &&
            examples.fields.payload?.[row] === theirs.fields.payload?.[match]);
      }
    },
  );
  return same;
}
