/** What a model has chosen or learned from its examples. Edits leave it alone. */
import type { Scaling } from '../../metrics/space.js';
import type { Model } from '../model.js';
import type { InForce, OptionName, Requested, Scale, Task } from '../options.js';

export type Learned = Required<Pick<Scaling, 'curves' | 'weight'>>;

/** How a trial went, in which examples were predicted from the others. */
export interface Evidence {
  k: number;
  scale: Scale;
  /** What the scores are. Under class weights, each example counts by that of its class. */
  measure: 'accuracy' | 'weightedAccuracy' | 'r2';
  score: number;
  /** The score of always giving one answer, and whether the trial was clearly better than that. */
  baseline: number;
  beatsBaseline: boolean;
  /** Where the scaling was chosen, the best score with none. */
  unscaled?: number;
}

export interface Chosen {
  task: Task;
  /** These apply while their option is `auto`. */
  k?: number;
  scale?: Scale;
  learned?: Learned;
  evidence?: Evidence;
  /** Set where the user stopped the choosing, so that plain values stand in. */
  cancelled?: true;
}

/** What is yet to be chosen or learned. */
export interface Questions {
  k: boolean;
  scale: boolean;
  learned: boolean;
}

function taskOf({ task }: Requested, model: Model): Task {
  if (task !== 'auto') return task;
  return model.task === 'regression' ? model.task : 'classification';
}

/** A choice for the other task is no answer. */
export function chosenFor(requested: Requested, model: Model): Chosen {
  const task = taskOf(requested, model);
  return model.chosen?.task === task ? model.chosen : { task };
}

/** Until a choice is made, the textbook's values stand in. */
export function inForce(requested: Requested, model: Model): InForce {
  const { task, k = 1, scale = 'none' } = chosenFor(requested, model);
  return {
    ...requested,
    task,
    k: requested.k === 'auto' ? Math.min(k, model.examples.size || 1) : requested.k,
    scale:
      requested.scale !== 'auto'
        ? requested.scale
        : requested.metric === 'haversine'
          ? 'none'
          : scale,
  };
}

/** Nothing if all is settled. `setAgain` are the options that have been set since the last choice. */
export function openQuestions(
  requested: Requested,
  model: Model,
  setAgain: OptionName[] = [],
): Questions | undefined {
  const chosen = chosenFor(requested, model);
  const open = (name: 'k' | 'scale', value: string, answer: unknown): boolean =>
    requested[name] === value && (!answer || setAgain.includes(name));
  const questions = {
    k: open('k', 'auto', chosen.k),
    scale: open('scale', 'auto', chosen.scale),
    learned: open('scale', 'learned', chosen.learned ?? chosen.cancelled),
  };
  return model.examples.size > 0 && Object.values(questions).includes(true) ? questions : undefined;
}

/** What is in force where the choosing was cancelled: a usual k, and a scaling that needs no trial. */
export function standIns(requested: Requested, model: Model, questions: Questions): Chosen {
  const { task, k, scale, learned } = chosenFor(requested, model);
  return {
    task,
    k: questions.k ? 5 : k,
    scale: questions.scale ? 'standard' : scale,
    learned,
    cancelled: true,
  };
}
