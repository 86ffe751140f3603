import { openQuestions } from './selection.js';
import type { Model } from '../model.js';
import type { OptionName, Requested } from '../options.js';
import type { CallOptions } from '../../core/call.js';
import { choose } from './select-parameters.js';

/** The model with all that the options leave to it chosen and learned. It is the same object if nothing was left. */
export async function settle<T extends Model>(
  model: T,
  requested: Requested,
  call: CallOptions,
  setAgain?: OptionName[],
): Promise<T> {
  const questions = openQuestions(requested, model, setAgain);
  if (!questions) return model;
  return {
    ...model,
    chosen: await choose(model, requested, questions, call),
  };
}
