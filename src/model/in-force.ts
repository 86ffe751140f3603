/** The options in force, where some are left to the model to choose or learn. */
import { METRICS } from '../search/metrics/metrics.js';
import type { StepResult } from './basis.js';
import type { Model } from './model.js';
import { ANSWER_SHAPING, type InForce, type Requested, type SavedOptions } from './options.js';
import type { Learned } from './scaling/learned.js';
import type { Scale } from './scaling/scalers.js';
import { SEAMS } from './seams.js';
import type { Task } from './vote/tasks.js';

export interface SelectedParameters {
  /** These apply where their option is `auto`. */
  k?: number;
  scale?: Scale;
  learned?: Learned;

  /** Set where `maxDistance` kept the features unscaled, although a scaling was clearly better. */
  scalingWouldHelp?: true;
  /** Set where the user stopped the selection, so that these are fallback values. */
  cancelled?: true;
}

export interface ModelSelection extends SelectedParameters, StepResult {
  /** The options that it was made for. */
  options: SavedOptions;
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

/** Learning weights goes by few of the options, and choosing by all. */
export function isFor(selection: ModelSelection, requested: Requested, model: Model): boolean {
  const { options } = selection;
  const chooses = requested.k === 'auto' || requested.scale === 'auto';
  const names = chooses ? ANSWER_SHAPING : (['scale', 'featureWeights', 'classWeights'] as const);
  const same = (a: unknown, b: unknown): boolean =>
    a === b || (typeof a === 'object' && JSON.stringify(a) === JSON.stringify(b));
  return (
    selection.task === taskOf(requested, model) &&
    names.every((name) => same(options[name], requested[name]))
  );
}

/** The same for any options that give the same votes. */
export function keyOf(options: InForce): string {
  return JSON.stringify([options.task, ...ANSWER_SHAPING.map((name) => options[name])]);
}

/** With fewer examples, too few answers can be checked to say how often they are right. */
const MIN_CALIBRATED = 30;

/** Whether confidence is to be the chance of being right. By default, the textbook's vote stays where the user sets k on unlearned features. */
export function wantsChances(requested: Requested, model: Model): boolean {
  const { calibrate, k, scale } = requested;
  if (taskOf(requested, model) === 'regression') return false;
  const learns = isLearned(scale === 'auto' ? model.selection?.scale : scale);
  return calibrate === 'auto'
    ? model.examples.size >= MIN_CALIBRATED && (k === 'auto' || learns)
    : calibrate;
}

/** Until a selection is made for these options, the latest one's values or the textbook's stand in. */
export function inForce(requested: Requested, model: Model): InForce {
  const { selection, examples } = model;
  const unscaled = keepsUnits(requested) && !(selection && isFor(selection, requested, model));
  return {
    ...requested,
    calibrate: wantsChances(requested, model) && !SEAMS.doubt?.isBlind(model),
    coverage: requested.coverage || undefined,
    unknown: requested.unknown || undefined,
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
