/** What a model has chosen or learned from its examples, and when that no longer holds. */
import type { Schema } from '../../model/examples/schema.js';
import type { Label } from '../../model/label.js';
import { differByRounding } from '../../base/tolerance.js';
import type { Examples } from '../../model/examples/examples.js';
import { trainingSetOf } from '../../model/examples/training-set.js';
import { METRICS } from '../../search/metrics/metrics.js';
import type { Learned } from '../../model/scaling/learned.js';
import type { Scale } from '../../model/scaling/scalers.js';
import { summarizeColumns, type ColumnSummary } from '../../model/scaling/statistics.js';
import { classesOf, type Model } from '../../model/model.js';
import {
  ANSWER_SHAPING,
  savedOptions,
  type InForce,
  type Requested,
  type SavedOptions,
} from '../../model/options.js';
import type { Task } from '../../model/vote/tasks.js';
import type { Embedding } from '../embedding/embedding.js';
import { loadProjections } from '../../model/scaling/search-space.js';

/** A selection is made again once this share of the examples has changed. */
const MAX_CHANGED = 1 / 5;

/** Or once a column's values reach this share of its range beyond either end, or keep only this share of it. */
const MAX_SHIFT = 1 / 2;

export interface SelectedParameters {
  /** These apply where their option is `auto`. */
  k?: number;
  scale?: Scale;
  learned?: Learned;
  embedding?: Embedding;
  /** Set where `maxDistance` kept the features unscaled, although a scaling was clearly better. */
  scalingWouldHelp?: true;
  /** Set where the user stopped the selection, so that these are fallback values. */
  cancelled?: true;
}

/** The examples that a selection was made on. */
export interface Basis {
  size: number;
  /** Their count of edits at the time. */
  edits: number;
  /** The id that the next of them was to get. */
  nextId: number;
  schema?: Schema;
  classes: readonly Label[];
  /** By column of an encoded row. */
  columns: ColumnSummary[];
}

export interface ModelSelection extends SelectedParameters {
  /** The options that it was made for. One from a file before version 3 has none until it is first used. */
  options?: SavedOptions;
  task: Task;
  basis: Basis;
}

export function taskOf({ task }: Pick<Requested, 'task'>, model: Model): Task {
  if (task !== 'auto') return task;
  return model.task === 'regression' && model.examples.labelCounts.nonTarget === undefined
    ? model.task
    : 'classification';
}

/** Whether a scaling is learned from the labels. */
export function isLearned(scale: unknown): boolean {
  return scale === 'learned' || scale === 'embedding';
}

/** Whether the options leave anything to be chosen or learned. */
export function needsSelection({ k, scale }: Pick<Requested, 'k' | 'scale'>): boolean {
  return k === 'auto' || scale === 'auto' || isLearned(scale);
}

/** Whether distances must stay in the features' own units, so that `scale: 'auto'` is `none`. */
export function keepsUnits({ maxDistance, metric }: SavedOptions): boolean {
  return maxDistance !== null || !!(METRICS[metric].domain ?? METRICS[metric].whitens);
}

/** Takes a selection that does not say what it was made for as being for these options, if it has all that they leave open. */
export function boundTo(
  selection: ModelSelection,
  options: SavedOptions,
): ModelSelection | undefined {
  if (selection.options) return selection;
  const scale = options.scale === 'auto' ? selection.scale : options.scale;
  const complete =
    (options.k !== 'auto' || selection.k) &&
    scale &&
    (!isLearned(scale) || selection.learned || selection.cancelled);
  return complete ? { ...selection, options: savedOptions(options) } : undefined;
}

/** Learning weights goes by few of the options, and choosing by all. */
export function isFor(selection: ModelSelection, requested: Requested, model: Model): boolean {
  const options = boundTo(selection, requested)?.options;
  const chooses = requested.k === 'auto' || requested.scale === 'auto';
  const names = chooses ? ANSWER_SHAPING : (['scale', 'featureWeights', 'classWeights'] as const);
  const same = (a: unknown, b: unknown): boolean =>
    a === b || (typeof a === 'object' && JSON.stringify(a) === JSON.stringify(b));
  return (
    !!options &&
    selection.task === taskOf(requested, model) &&
    names.every((name) => same(options[name], requested[name]))
  );
}

/** Until a selection is made for these options, the latest one's values or the textbook's stand in. */
export function inForce(requested: Requested, model: Model): InForce {
  const { selection, examples } = model;
  const unscaled = keepsUnits(requested) && !(selection && isFor(selection, requested, model));
  return {
    ...requested,
    task: taskOf(requested, model),
    k: requested.k === 'auto' ? Math.min(selection?.k ?? 1, examples.size || 1) : requested.k,
    scale:
      requested.scale !== 'auto'
        ? requested.scale
        : unscaled
          ? 'none'
          : (selection?.scale ?? 'none'),
  };
}

export async function basisOf(model: Model, task: Task, signal?: AbortSignal): Promise<Basis> {
  const { size, lineage, schema } = model.examples;
  return {
    size,
    edits: lineage.edits,
    nextId: lineage.nextId,
    schema,
    classes: classesOf(model, task),
    columns: await columnsOf(model.examples, signal),
  };
}

async function columnsOf(examples: Examples, signal?: AbortSignal): Promise<ColumnSummary[]> {
  return summarizeColumns((await trainingSetOf(examples, signal)).corpus, signal);
}

/** Whether a column has begun to vary, or has a range unlike the one that was learned. */
function hasShifted(before: ColumnSummary, now: ColumnSummary): boolean {
  if (differByRounding(before.min, before.max)) return !differByRounding(now.min, now.max);
  const reach = MAX_SHIFT * (before.max - before.min);
  return now.min < before.min - reach || now.max > before.max + reach || now.max - now.min < reach;
}

/** Whether the examples have changed by a fifth since the selection, or in a way that it cannot express. */
export async function isOutdated(
  model: Model,
  { basis, task, embedding }: Pick<ModelSelection, 'basis' | 'task' | 'embedding'>,
  signal?: AbortSignal,
): Promise<boolean> {
  const { examples } = model;
  const changed = examples.lineage.edits - basis.edits;
  if (changed === 0 || examples.lineage.legacyMeans) return false;
  if (changed >= MAX_CHANGED * basis.size || examples.schema !== basis.schema) return true;
  const classes = classesOf(model, task);
  const known = classes === basis.classes ? undefined : new Set(basis.classes);
  if (known && classes.some((label) => !known.has(label))) return true;
  if ((await columnsOf(examples, signal)).some((now, j) => hasShifted(basis.columns[j], now))) {
    return true;
  }
  const readsTerms = embedding && examples.fields.texts && !examples.schema!.embedder;
  return (
    !!readsTerms && (await loadProjections()).hasNewTerms(embedding, examples, basis.nextId, signal)
  );
}
