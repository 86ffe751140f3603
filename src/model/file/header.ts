/** The header of a model file of the present version. */
import { METRICS } from '../../search/metrics/metrics.js';
import { descriptorOf, isTextList, isWordsByColumn } from '../examples/column-types.js';
import { FIELD_NAMES, storedName } from '../examples/fields.js';
import { recordLength, type Schema, type SchemaColumn } from '../examples/schema.js';
import { needsSelection, type SelectedParameters } from '../in-force.js';
import { isLabel, type Label } from '../label.js';
import type { FittedKey } from '../model.js';
import { readOptions, SAVED_OPTION_NAMES, savedOptions, type SavedOptions } from '../options.js';
import { SCALERS } from '../scaling/scalers.js';
import { SEAMS } from '../seams.js';
import { TASKS, type Purpose, type Task } from '../vote/tasks.js';
import { isCount } from './container.js';
import { fileError } from './messages.js';

/** A fitted step's result, whose arrays are in sections. It was made on `size` examples, of which `changed` have changed since. */
export interface SavedStep {
  task: Task;
  size: number;
  changed: number;
}

export interface SavedSelection
  extends SavedStep, Pick<SelectedParameters, 'k' | 'scale' | 'scalingWouldHelp' | 'cancelled'> {
  /** The options that it was made for. */
  options?: Record<string, unknown>;
}

export interface Header extends Partial<Record<FittedKey, SavedStep>> {
  /** What a reader must know to give the model's answers. It may pass over any other field or section. */
  requires: string[];
  count: number;
  /** The numbers in a record. */
  dimensions: number;
  nextId: number;
  labels: readonly Label[];
  options: Record<string, unknown>;
  schema?: Schema;
  task?: Purpose;
  selection?: SavedSelection;

  relabelled?: boolean;
}

/** A requirement is a kind and a name, such as `metric:cosine`. A new entry of any registry is thereby one. */
const known = (): Record<Requirement, string[]> => ({
  task: [...Object.keys(TASKS), 'search'],
  metric: Object.keys(METRICS),
  scale: [...Object.keys(SCALERS), 'auto'],
  column: [...Object.keys(SEAMS.columnTypes), 'money'],
  field: FIELD_NAMES.map(storedName),
  option: SAVED_OPTION_NAMES,
});

type Requirement = 'task' | 'metric' | 'scale' | 'column' | 'field' | 'option';

/** A reader that passed over the sides of a column of money would misread later rows. */
export const requiredType = (column: SchemaColumn): string =>
  'minus' in column || 'emptyIsZero' in column ? 'money' : column.type;

export function requirements(names: Record<Requirement, (string | undefined)[]>): string[] {
  return [
    ...new Set(
      Object.entries(names).flatMap(([kind, list]) =>
        list.flatMap((name) => (name ? `${kind}:${name}` : [])),
      ),
    ),
  ];
}

/** What this release does not know may have any shape, so it is named before the rest is checked. */
export function checkRequirements(
  header: unknown,
  names: readonly string[] = requirements(known()),
): void {
  const { requires } = Object(header) as Partial<Header>;
  const feature = Array.isArray(requires)
    ? requires.find((name) => !names.includes(name))
    : undefined;
  if (feature !== undefined) throw fileError('newerFeature', { feature });
}

function isStep(step: SavedSelection): boolean {
  const { task, k = 1, scale = 'none', options = {}, size, changed } = step;
  return (
    Object.hasOwn(TASKS, task) &&
    [k, size, changed].every(isCount) &&
    k > 0 &&
    Object.hasOwn(SCALERS, scale) &&
    options instanceof Object
  );
}

/** It may throw, where a field is not even of the right kind. */
export function isHeader(header: Header): boolean {
  const { count, dimensions, nextId, labels, options, schema, task } = header;
  return (
    [count, dimensions, nextId].every(isCount) &&
    nextId < 2 ** 32 &&
    labels.every(isLabel) &&
    new Set(labels).size === labels.length &&
    options instanceof Object &&
    known().task.includes(task ?? 'search') &&
    SEAMS.steps.every(
      ({ kept }) => !kept || header[kept.key] === undefined || isStep(header[kept.key]!),
    ) &&
    (schema === undefined || (isSchema(schema) && recordLength(schema) === dimensions))
  );
}

/** Checks a schema from a saved file. It may throw, where a field is not even of the right kind. */
export function isSchema(schema: Schema): boolean {
  const { label, features, matchCase, layout, embedder, sampleWeights = '' } = schema;
  const { groups = '', time = '', timeDayFirst = false } = schema;
  const { spellings = [], missing = [], missingIn = {}, keep = [] } = schema;
  const isColumn = (column: SchemaColumn): boolean =>
    typeof column.name === 'string' &&
    (!layout || (isCount(column.position) && column.position! < layout.width)) &&
    Object.hasOwn(SEAMS.columnTypes, column.type) &&
    descriptorOf(column).isValid(column, schema);
  return (
    isTextList([label, sampleWeights, groups, time]) &&
    typeof timeDayFirst === 'boolean' &&
    spellings.every(([value, text]) => typeof value === 'number' && typeof text === 'string') &&
    typeof matchCase === 'boolean' &&
    isTextList(missing) &&
    isWordsByColumn(missingIn) &&
    isTextList(keep) &&
    (!layout || (isCount(layout.width) && isCount(layout.label))) &&
    (!embedder ||
      (typeof embedder.id === 'string' && isCount(embedder.length) && embedder.length > 0)) &&
    features.length > 0 &&
    features.every(isColumn)
  );
}

function mapValues(options: object, change: (value: unknown) => unknown): Record<string, unknown> {
  return Object.fromEntries(Object.entries(options).map(([name, value]) => [name, change(value)]));
}

/** What a file that does not name `calibrate` means: the shares of the vote, which is what `auto` gives where nothing is chosen or learned. */
const impliedCalibrate = (options: SavedOptions): false | 'auto' =>
  !needsSelection(options) && 'auto';

/** JSON has no infinity, which `p` and `maxDistance` may be. */
export function optionsToJson(options: SavedOptions): Record<string, unknown> {
  const calibrate = options.calibrate === impliedCalibrate(options) ? undefined : options.calibrate;
  return mapValues({ ...options, calibrate }, (value) => (value === Infinity ? 'Infinity' : value));
}

export function optionsFromJson(json: object): SavedOptions {
  const given = readOptions(mapValues(json, (value) => (value === 'Infinity' ? Infinity : value)));
  const options = savedOptions(given);
  return { ...options, calibrate: given.calibrate ?? impliedCalibrate(options) };
}
