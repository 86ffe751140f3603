/** A model to and from the bytes of its file. A file's contents pass the same checks as a caller's input. */
import { subProgress, type CallOptions } from '../../base/call.js';
import { NUMBER_TYPES } from '../../base/matrix.js';
import { inBlocks } from '../../base/scheduling.js';
import { basisOf } from '../basis.js';
import { Examples } from '../examples/examples.js';
import type { Records } from '../examples/records.js';
import { withoutUnusedNames } from '../examples/edited-schema.js';
import { encodingOf } from '../examples/schema.js';
import { readRows } from '../input/read-rows.js';
import type { Fitted, FittedKey, Model } from '../model.js';
import { DEFAULTS, SAVED_OPTION_NAMES, type SavedOptions } from '../options.js';
import { SEAMS } from '../seams.js';
import {
  arrayIn,
  damaged,
  readContainer,
  VERSION,
  writeContainer,
  type Container,
  type Section,
} from './container.js';
import { fieldSections, readFields } from './field-sections.js';
import {
  checkRequirements,
  isHeader,
  optionsFromJson,
  optionsToJson,
  requiredType,
  requirements,
  type Header,
  type SavedStep,
} from './header.js';
import { migrate, migrateSteps } from './migrate.js';

/**
 * It holds nothing of an example that was removed. A step that is outdated is left out, as it would be made again. So is the field
 * `taught`, unless it counts under the `weights` that the model will run with.
 */
export async function writeModel(
  model: Model,
  options: SavedOptions,
  call: CallOptions,
  weights = options.weights,
): Promise<Uint8Array<ArrayBuffer>> {
  const { examples, task } = model;
  const { signal } = call;
  const records = await examples.all(signal);
  const { cells, labels, fields } = records;
  const { count, dimensions } = cells;
  const { nextId, edits, relabelled } = examples.lineage;
  const namesMatter = !examples.schema || fields.mixture;
  const schema = namesMatter
    ? examples.schema
    : withoutUnusedNames(examples.schema!, examples.cellCounts!.values);

  const sections = await fieldSections(records, signal);
  if (weights !== 'auto' || !sections.taught?.some(Boolean)) delete sections.taught;
  const arrays = { cells: cells.data.subarray(0, count * dimensions), ...sections };
  const saved: Partial<Fitted> = {};
  const steps: Partial<Record<FittedKey, SavedStep>> = {};
  for (const { kept } of SEAMS.steps) {
    const result = kept && count > 0 && model[kept.key];
    const part = result && (await (await kept.file(signal)).write(model, saved, signal));
    if (!part) continue;
    const { size, edits: before } = result.basis;
    steps[kept.key] = { task: result.task, ...part.facts, size, changed: edits - before };
    Object.assign(saved, { [kept.key]: result });
    Object.assign(arrays, part.arrays);
  }
  const written = optionsToJson(options);
  const header: Header = {
    requires: requirements({
      task: [task],
      metric: [options.metric],
      scale: [options.scale, saved.selection?.scale],
      column: schema?.features.map(requiredType) ?? [],
      field: Object.keys(sections),
      option: [
        ...SAVED_OPTION_NAMES.filter(
          (name) => written[name] !== undefined && options[name] !== DEFAULTS[name],
        ),
        // A release that lacks this option would misread a calibration, or an embedding's unlearned part.
        ...(steps.calibration || 'embedding.plain' in arrays ? ['calibrate'] : []),
      ],
    }),
    count,
    dimensions,
    nextId,
    labels,
    options: written,
    schema,
    task,
    ...steps,
    relabelled,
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

/** `optionsOf` gives the options that the model will run under, if those are not its own. */
export async function readModel(
  bytes: Uint8Array,
  call: CallOptions,
  optionsOf = (model: Model) => model.options!,
): Promise<Model> {
  const file = await open(bytes, subProgress(call, 0, 0.5));
  const { header, arrays } = file;
  const { nextId, task, relabelled, options } = header;
  const steps = SEAMS.steps.flatMap(({ kept }) => (kept && header[kept.key] ? kept : []));
  const edits = Math.max(0, ...steps.map(({ key }) => header[key]!.changed));
  const records = await readRecords(file, subProgress(call, 0.5, 1));
  const examples = await Examples.of(records, { nextId, edits, relabelled }, call.signal);
  let model: Model = { examples, task, options: optionsFromJson(options) };
  const results = migrateSteps(file, optionsOf(model));
  for (const { key, file: load } of examples.size > 0 ? steps : []) {
    const saved = results[key];
    if (!saved) continue;
    const own = (await load(call.signal)).read(saved as never, arrays, model);
    const basis = {
      ...(await basisOf(model, saved.task, call.signal)),
      size: saved.size,
      edits: edits - saved.changed,
    };
    model = { ...model, [key]: { ...own, task: saved.task, basis } };
  }
  return model;
}
