/** A model to and from the bytes of its file. A file's contents pass the same checks as a caller's input. */
import { encodingOf, withoutUnusedNames } from '../examples/schema.js';
import { subProgress, type CallOptions } from '../../base/call.js';
import { NUMBER_TYPES } from '../../base/matrix.js';
import { inBlocks } from '../../base/scheduling.js';
import { Examples } from '../examples/examples.js';

import { readRows } from '../input/read-rows.js';
import type { Records } from '../examples/records.js';
import type { Model } from '../model.js';
import {
  DEFAULTS,
  readOptions,
  SAVED_OPTION_NAMES,
  savedOptions,
  type SavedOptions,
} from '../options.js';
import {
  basisOf,
  isOutdated,
  type Basis,
  type ModelSelection,
} from '../../features/selection/selection.js';

import {
  arrayIn,
  damaged,
  readContainer,
  VERSION,
  writeContainer,
  type Container,
  type Section,
} from './container.js';
import {
  checkRequirements,
  isHeader,
  requirements,
  type Header,
  type SavedSelection,
} from './header.js';
import { fieldSections, readFields } from './field-sections.js';
import {
  calibrationSections,
  learnedSections,
  readCalibration,
  readLearned,
} from '../../features/selection/sections.js';
import { migrate } from './migrate.js';

function mapValues(options: object, change: (value: unknown) => unknown): Record<string, unknown> {
  return Object.fromEntries(Object.entries(options).map(([name, value]) => [name, change(value)]));
}

/** JSON has no infinity, which `p` and `maxDistance` may be. */
const optionsToJson = (options: SavedOptions): Record<string, unknown> =>
  mapValues(options, (value) => (value === Infinity ? 'Infinity' : value));

const optionsFromJson = (json: object): SavedOptions =>
  savedOptions(readOptions(mapValues(json, (value) => (value === 'Infinity' ? Infinity : value))));

function savedSelection(
  { k, scale, scalingWouldHelp, cancelled, task, options, basis }: ModelSelection,
  edits: number,
): SavedSelection {
  return {
    task,
    k,
    scale,
    scalingWouldHelp,
    cancelled,
    options: options && optionsToJson(options),
    size: basis.size,
    changed: edits - basis.edits,
  };
}

/** It holds nothing of an example that was removed. A selection that is outdated is left out, as it would be made again. */
export async function writeModel(
  model: Model,
  options: SavedOptions,
  call: CallOptions,
): Promise<Uint8Array<ArrayBuffer>> {
  const { examples, task } = model;
  const { signal } = call;
  const records = await examples.all(signal);
  const { cells, labels, fields } = records;
  const { count, dimensions } = cells;
  const { nextId, edits, relabelled, legacyMeans } = examples.lineage;
  const selection =
    model.selection && count > 0 && !(await isOutdated(model, model.selection, signal))
      ? model.selection
      : undefined;
  const made = model.calibration;
  const calibration =
    made &&
    count > 0 &&
    !made.cancelled &&
    (!model.selection || made.selection === selection) &&
    !(await isOutdated(model, made, signal))
      ? made
      : undefined;
  const namesMatter = !examples.schema || legacyMeans || fields.mixture;
  const schema = namesMatter
    ? examples.schema
    : withoutUnusedNames(examples.schema!, examples.cellCounts!.values);

  const sections = await fieldSections(records, signal);
  const arrays = {
    cells: cells.data.subarray(0, count * dimensions),
    ...sections,
    ...learnedSections(selection ?? {}),
    ...(calibration && calibrationSections(calibration)),
  };
  const header: Header = {
    requires: requirements({
      task: [task],
      metric: [options.metric],
      scale: [options.scale, selection?.scale],
      column: schema?.features.map(({ type }) => type) ?? [],
      field: Object.keys(sections),
      option: SAVED_OPTION_NAMES.filter((name) => options[name] !== DEFAULTS[name]),
    }),
    count,
    dimensions,
    nextId,
    labels,
    options: optionsToJson(options),
    schema,
    task,
    selection: selection && savedSelection(selection, edits),
    calibration: calibration && {
      task: calibration.task,
      key: calibration.key,
      lone: calibration.lone,
      size: calibration.basis.size,
      changed: edits - calibration.basis.edits,
    },
    relabelled,
    legacyMeans,
  };
  return writeContainer(header, arrays, call);
}

async function open(bytes: Uint8Array, call: CallOptions): Promise<Container<Header>> {
  const { version, header, arraysOf } = await readContainer(bytes, call);
  try {
    if (version === VERSION) checkRequirements(header);
    const file =
      version === VERSION
        ? {
            header: header as Header,
            arrays: arraysOf((header as { sections: Section[] }).sections),
          }
        : await migrate(version, header, arraysOf, call.signal);
    if (isHeader(file.header)) return file;
  } catch (error) {
    // An uncoded error comes of a field that is of the wrong kind.
    if (call.signal?.aborted || 'code' in (error as Error)) throw error;
  }
  throw damaged('header');
}

async function readRecords(file: Container<Header>, call: CallOptions): Promise<Records> {
  const { count, dimensions, labels, schema } = file.header;
  if (count > 0 && dimensions === 0) throw damaged('length');
  const data = arrayIn(file.arrays, 'cells', NUMBER_TYPES, count * dimensions);
  const fields = await readFields(file, call.signal);
  const cells = await readRows(count > 0 ? { data, dimensions } : [], 0, call, !!schema);
  const categories = schema
    ? encodingOf(schema).features.flatMap(({ oneHot, width }, j) => (oneHot ? [[j, width]] : []))
    : [];
  await inBlocks(
    categories.length > 0 ? count : 0,
    categories.length,
    { signal: call.signal },
    (start, end) => {
      for (const [j, width] of categories) {
        for (let row = start; row < end; row++) {
          const cell = data[row * dimensions + j];
          if (cell < 0 || cell >= width || cell % 1 > 0) throw damaged('cells');
        }
      }
    },
  );
  return { schema, cells, labels, fields };
}

export async function readModel(bytes: Uint8Array, call: CallOptions): Promise<Model> {
  const file = await open(bytes, subProgress(call, 0, 0.5));
  const {
    nextId,
    task,
    relabelled,
    legacyMeans,
    options,
    selection: saved,
    calibration: calibrated,
  } = file.header;
  const edits = Math.max(saved?.changed ?? 0, calibrated?.changed ?? 0);
  const records = await readRecords(file, subProgress(call, 0.5, 1));
  const examples = await Examples.of(
    records,
    { nextId, edits, relabelled, legacyMeans },
    call.signal,
  );
  const model = { examples, task, options: optionsFromJson(options) };
  if (examples.size === 0) return model;
  const basisFor = async ({ task: own, size, changed }: SavedSelection): Promise<Basis> => ({
    ...(await basisOf(model, own, call.signal)),
    size,
    edits: edits - changed,
  });
  const selection: ModelSelection | undefined = saved && {
    k: saved.k,
    scale: saved.scale,
    scalingWouldHelp: saved.scalingWouldHelp,
    cancelled: saved.cancelled,
    ...readLearned(file.arrays, examples),
    task: saved.task,
    options: saved.options && optionsFromJson(saved.options),
    basis: await basisFor(saved),
  };
  const calibration = calibrated && {
    ...readCalibration(file.arrays),
    lone: calibrated.lone,
    key: String(calibrated.key),
    selection,
    task: calibrated.task,
    basis: await basisFor(calibrated),
  };
  return { ...model, selection, calibration };
}
