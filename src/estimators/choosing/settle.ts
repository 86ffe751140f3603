import { openQuestions } from '../../model/chosen.js';
import type { Model } from '../../model/model.js';
import type { OptionName, Requested } from '../../model/options.js';
import type { CallOptions } from '../../tasks/call.js';
import { choose } from './choose.js';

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
