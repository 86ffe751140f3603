/** Model selection: keeps what is chosen or learned in step with the examples and the options. */
import type { CallOptions } from '../../base/call.js';
import type { Warning } from '../../base/error.js';
import { modelWarning } from '../../model/messages.js';
import type { Model } from '../../model/model.js';
import { savedOptions, type InForce, type Requested } from '../../model/options.js';
import { TASKS } from '../../model/vote/tasks.js';
import { selectParameters } from './select-parameters.js';
import {
  basisOf,
  isFor,
  isOutdated,
  keepsUnits,
  needsSelection,
  taskOf,
  type ModelSelection,
  type SelectedParameters,
} from './selection.js';

/** Whether a selection must be made before the model answers under these options. */
export async function mustSelect(
  model: Model,
  requested: Requested,
  signal?: AbortSignal,
): Promise<boolean> {
  const { examples, selection } = model;
  if (examples.size === 0 || !needsSelection(requested)) return false;
  return !selection || !isFor(selection, requested, model) || isOutdated(model, selection, signal);
}

async function selectionWith(
  parameters: SelectedParameters,
  model: Model,
  requested: Requested,
  signal?: AbortSignal,
): Promise<ModelSelection> {
  const task = taskOf(requested, model);
  return {
    ...parameters,
    options: savedOptions(requested),
    task,
    basis: await basisOf(model, task, signal),
  };
}

/** Chooses and learns afresh. The result follows from the examples and the options alone. */
export async function select(
  model: Model,
  requested: Requested,
  call: CallOptions,
): Promise<ModelSelection> {
  return selectionWith(
    await selectParameters(model, requested, call),
    model,
    requested,
    call.signal,
  );
}

/** What is in force where the user cancelled the selection: a usual k, and a scaling that needs no trial. */
export function fallbackSelection(model: Model, requested: Requested): Promise<ModelSelection> {
  return selectionWith(
    { k: 5, scale: keepsUnits(requested) ? 'none' : 'standard', cancelled: true },
    model,
    requested,
  );
}

/** The model with all that the options leave to it chosen and learned. It is the same object if nothing was left. */
export async function selectModel(
  model: Model,
  requested: Requested,
  call: CallOptions,
): Promise<Model> {
  return (await mustSelect(model, requested, call.signal))
    ? { ...model, selection: await select(model, requested, call) }
    : model;
}

/** What is doubtful about the model under the options in force. */
export function modelWarnings(
  { examples, selection }: Model,
  requested: Requested,
  options: InForce,
): Warning[] {
  if (examples.size < options.k) return [];
  const outvoted = TASKS[options.task].outvotedClass?.(examples, options);
  return [
    ...(outvoted ? [modelWarning('smallClass', { ...outvoted, k: options.k })] : []),
    ...(requested.scale === 'auto' && selection?.scalingWouldHelp
      ? [modelWarning('scalingWouldHelp')]
      : []),
  ];
}
