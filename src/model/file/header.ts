/** The header of a model file of the present version. */
import { MAX_MAGNITUDE } from '../../base/limits.js';
import type { SelectedParameters } from '../../features/selection/selection.js';
import { COLUMNS } from '../../features/table/columns/columns.js';
import { METRICS } from '../../search/metrics/metrics.js';
import { FIELD_NAMES } from '../examples/fields.js';
import { isCount, isSchema, recordLength, type Schema } from '../examples/schema.js';
import { isLabel, type Label } from '../label.js';
import { SAVED_OPTION_NAMES } from '../options.js';
import { SCALERS } from '../scaling/scalers.js';
import { TASKS, type Purpose, type Task } from '../vote/tasks.js';
import { fileError } from './messages.js';

/** What was learned is in sections. */
export interface SavedSelection extends Omit<SelectedParameters, 'learned'> {
  task: Task;
  /** The options that it was made for. A file before version 3 does not say. */
  options?: Record<string, unknown>;
  /** The number of examples that it was made on, and how many have changed since. */
  size: number;
  changed: number;
}

export interface Header {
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
  /** What it holds is in sections. It was made on `size` examples, of which `changed` have changed since. */
  calibration?: Pick<SavedSelection, 'task' | 'size' | 'changed'> & { key: string; lone?: true };
  relabelled?: boolean;
  legacyMeans?: readonly number[];
}

/** A requirement is a kind and a name, such as `metric:cosine`. A new entry of any registry is thereby one. */
const KNOWN = {
  task: [...Object.keys(TASKS), 'search'],
  metric: Object.keys(METRICS),
  scale: [...Object.keys(SCALERS), 'auto'],
  column: Object.keys(COLUMNS),
  field: FIELD_NAMES,
  option: SAVED_OPTION_NAMES,
};

export function requirements(names: Record<keyof typeof KNOWN, (string | undefined)[]>): string[] {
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
  known: readonly string[] = requirements(KNOWN),
): void {
  const { requires } = Object(header) as Partial<Header>;
  const feature = Array.isArray(requires)
    ? requires.find((name) => !known.includes(name))
    : undefined;
  if (feature !== undefined) throw fileError('newerFeature', { feature });
}

function isSelection({
  task,
  k = 1,
  scale = 'none',
  options = {},
  size,
  changed,
}: SavedSelection): boolean {
  return (
    Object.hasOwn(TASKS, task) &&
    [k, size, changed].every(isCount) &&
    k > 0 &&
    Object.hasOwn(SCALERS, scale) &&
    options instanceof Object
  );
}

/** It may throw, where a field is not even of the right kind. */
export function isHeader({
  count,
  dimensions,
  nextId,
  labels,
  options,
  schema,
  task,
  selection,
  calibration,
  legacyMeans,
}: Header): boolean {
  return (
    [count, dimensions, nextId].every(isCount) &&
    nextId < 2 ** 32 &&
    labels.every(isLabel) &&
    new Set(labels).size === labels.length &&
    options instanceof Object &&
    KNOWN.task.includes(task ?? 'search') &&
    (selection === undefined || isSelection(selection)) &&
    (calibration === undefined || isSelection(calibration)) &&
    (legacyMeans ?? []).every(
      (mean) => typeof mean === 'number' && Math.abs(mean) <= MAX_MAGNITUDE,
    ) &&
    (schema === undefined || (isSchema(schema) && recordLength(schema) === dimensions))
  );
}
