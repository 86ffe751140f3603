/** Model selection: chooses k and the scaling, and learns what the scaling needs, where the options leave those open. */
import { lazy } from '../../base/lazy.js';
import { isOutdated } from '../../model/basis.js';
import { hasRawColumns } from '../../model/examples/examples.js';
import { isFor, needsSelection, type ModelSelection } from '../../model/in-force.js';
import type { Model } from '../../model/model.js';
import type { FittedStep, ModelPlugin } from '../../model/seams.js';

export const loadSelection = lazy(() => import('./select-parameters.js'));
const loadNewTerms = lazy(() => import('../embedding/new-terms.js'));

/** An embedding is also outdated by added texts whose words it lacks. */
export async function hasOutgrown(
  model: Model,
  selection: ModelSelection,
  signal?: AbortSignal,
): Promise<boolean> {
  if (await isOutdated(model, selection, signal)) return true;
  const [{ examples }, { embedding, basis }] = [model, selection];
  const readsTerms = embedding && hasRawColumns(examples) && !examples.schema!.embedder;
  if (!readsTerms || examples.lineage.edits === basis.edits) return false;
  return (await loadNewTerms(signal)).hasNewTerms(embedding, examples, basis.nextId, signal);
}

const step: FittedStep = {
  activity: 'choose',
  isWanted: needsSelection,
  isStale({ model, requested, call }, isSet) {
    // To set k or scale to a value that leaves it open asks for a fresh choice.
    const askedAgain = (['k', 'scale'] as const).some(
      (name) => isSet(name) && needsSelection({ k: 1, scale: 'none', [name]: requested[name] }),
    );
    const { selection } = model;
    return (
      askedAgain ||
      !selection ||
      !isFor(selection, requested, model) ||
      hasOutgrown(model, selection, call.signal)
    );
  },
  load: loadSelection,
  kept: { key: 'selection', file: lazy(() => import('./sections.js')) },
};

export const selection: ModelPlugin = { steps: [step] };
