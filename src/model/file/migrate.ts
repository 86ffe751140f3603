/** Brings a model file of version 1 or 2 to the present one. Those held encoded rows, from which this recovers the records. */
import { checkSize } from '../../base/limits.js';
import { NUMBER_TYPES, resized, type Matrix } from '../../base/matrix.js';
import { forEachInBlocks } from '../../base/scheduling.js';
import { decodeRows } from '../examples/decode-rows.js';
import { NO_ROW } from '../examples/fields.js';
import { encodingOf, recordLength, type Schema, type SchemaColumn } from '../examples/schema.js';
import { isLearned } from '../in-force.js';
import type { SavedOptions } from '../options.js';
import { reindexed } from '../scaling/learned.js';
import { arrayIn, damaged, type Arrays, type Container, type Section } from './container.js';
import { writeLines } from './field-sections.js';
import {
  checkRequirements,
  isSchema,
  optionsToJson,
  type Header,
  type SavedSelection,
} from './header.js';

type OldColumn = SchemaColumn & { mean?: number; means?: number[] };

interface HeaderV2 extends Omit<Header, 'schema' | 'selection'> {
  schema?: Omit<Schema, 'features'> & { features: OldColumn[] };
  chosen?: Pick<SavedSelection, 'task' | 'k' | 'scale' | 'cancelled'>;
  sections: Section[];
}

interface HeaderV1 extends Omit<HeaderV2, 'requires' | 'schema' | 'sections'> {
  type: Section['type'];
  encoding?: HeaderV2['schema'];
}

const REQUIREMENTS_V2 = ['choices', 'weights', 'regression', 'search', 'haversine'];

/** Version 1 has three sections in a fixed order, and two types of feature, which its fields tell apart. */
function fromVersion1({ type, encoding, ...header }: HeaderV1): HeaderV2 {
  const { count, dimensions } = header;
  const typed = (column: object): OldColumn =>
    ({ ...column, type: 'categories' in column ? 'category' : 'number' }) as OldColumn;
  return {
    ...header,
    requires: [],
    schema: encoding && { ...encoding, features: encoding.features.map(typed) },
    sections: [
      { name: 'ids', type: 'uint32', length: count, offset: 0 },
      { name: 'groups', type: 'uint32', length: count, offset: 4 * count },
      { name: 'rows', type, length: count * dimensions, offset: 8 * count },
    ],
  };
}

/** A column held the mean that stood in for its missing numbers. That is now worked out from the examples. */
function schemaFrom(old: NonNullable<HeaderV2['schema']>): Schema {
  const features = old.features.map((column) => {
    const { means } = column;
    const rest = Object.entries(column).filter(([key]) => key !== 'mean' && key !== 'means');
    return { ...Object.fromEntries(rest), ...(means && { length: means.length }) } as SchemaColumn;
  });
  const schema = { ...old, features };
  if (!isSchema(schema)) throw damaged('header');
  return schema;
}

/** `gaps` has a bit at `id × dimensions + column` for each mean that stood in for a missing number. */
async function withMissing(
  cells: Matrix,
  schema: Schema,
  ids: Uint32Array,
  gaps: Uint8Array,
  signal?: AbortSignal,
): Promise<Matrix> {
  const { features, dimensions } = encodingOf(schema);
  const { length } = cells.data;
  const data = await resized(cells.data, length, NUMBER_TYPES.length - 1, length, signal);
  await forEachInBlocks(cells.count, 4 * features.length, { signal }, (row) => {
    features.forEach(({ column }, j) => {
      const bit = ids[row] * dimensions + column;
      if (gaps[Math.floor(bit / 8)] & (1 << (bit % 8))) data[row * features.length + j] = NaN;
    });
  });
  return { ...cells, data };
}

/** The learned scaling was by encoded column. */
function learnedFrom(old: Arrays, schema: Schema | undefined, width: number): Arrays {
  const starts = arrayIn(old, 'knotStarts', [Uint32Array], width + 1);
  const [from, to] = ['knotsFrom', 'knotsTo'].map((name) =>
    arrayIn(old, name, [Float64Array], starts[width]),
  );
  const byColumn = { starts, from, to, weight: arrayIn(old, 'weights', [Float64Array], width) };
  const learned = schema
    ? reindexed(
        byColumn,
        encodingOf(schema).features.map(({ column }) => column),
      )
    : byColumn;
  return Object.fromEntries(
    Object.entries(learned).map(([name, array]) => [`learned.${name}`, array]),
  );
}

export async function migrate(
  version: number,
  parsed: unknown,
  arraysOf: (sections: Section[]) => Arrays,
  signal?: AbortSignal,
): Promise<Container<Header>> {
  if (version === 2) checkRequirements(parsed, REQUIREMENTS_V2);
  const { chosen, sections, ...header } =
    version === 1 ? fromVersion1(parsed as HeaderV1) : (parsed as HeaderV2);
  const old = arraysOf(sections);
  const { count } = header;
  const schema = header.schema && schemaFrom(header.schema);
  const dimensions = schema ? encodingOf(schema).dimensions : header.dimensions;
  const ids = arrayIn(old, 'ids', [Uint32Array], count);
  const rows = { data: arrayIn(old, 'rows', NUMBER_TYPES, count * dimensions), dimensions, count };
  checkSize(count, dimensions);
  const { cells, fields } = await decodeRows(rows, schema, signal);
  const origins = old.origins && arrayIn(old, 'origins', [Uint32Array]);
  const arrays = {
    cells: (schema && old.gaps
      ? await withMissing(cells, schema, ids, arrayIn(old, 'gaps', [Uint8Array]), signal)
      : cells
    ).data,
    id: ids,
    label: old.groups,
    sourceRow: origins && ids.map((id) => origins[id] ?? NO_ROW),
    payload: old.payloads,
    mixture: fields?.mixture && (await writeLines((row) => fields.mixture![row], count, signal)),
    ...(chosen && old.weights && learnedFrom(old, schema, dimensions)),
  };
  const selection = chosen && {
    task: chosen.task,
    k: chosen.k,
    scale: chosen.scale,
    cancelled: chosen.cancelled,
    size: count,
    changed: 0,
  };
  return {
    header: {
      ...header,
      dimensions: schema ? recordLength(schema) : dimensions,
      schema,
      selection,
    },
    arrays: arrays as Arrays,
  };
}

/**
 * The steps of a model that began before version 3, which 0.3.0 marked with `legacyMeans` when it saved one again.
 * Its selection stands through the edits so far. If it names no options it is taken to be for `options`, unless it
 * lacks what they leave open. A calibration of that release, which has no `folds`, is made again.
 */
export function migrateSteps({ header, arrays }: Container<Header>, options: SavedOptions): Header {
  const { selection } = header;
  const calibration = arrays['calibration.folds'] && header.calibration;
  if (!('legacyMeans' in header) && (!selection || selection.options)) {
    return { ...header, calibration };
  }
  const scale = options.scale === 'auto' ? selection?.scale : options.scale;
  const fits =
    selection?.options ||
    (scale &&
      (options.k !== 'auto' || selection?.k) &&
      (!isLearned(scale) || arrays['learned.weight'] || selection?.cancelled));
  return {
    ...header,
    selection:
      selection && fits ? { options: optionsToJson(options), ...selection, changed: 0 } : undefined,
    calibration,
  };
}
