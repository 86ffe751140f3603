/** Keeps the vectors of a model's raw values in step with the option `embedder`. */
import { lazy } from '../../base/lazy.js';
import { hasRawColumns, type Examples } from '../../model/examples/examples.js';
import type { FittedStep, ModelPlugin } from '../../model/seams.js';

const load = lazy(() => import('./embedder.js'));

function lacksVectors({ schema, cells, fields: { raw, vectors } }: Examples): boolean {
  for (let row = 0; row < cells.count; row++) {
    if (schema!.embedder ? !vectors?.[row] : raw![row].some(Boolean)) return true;
  }
  return false;
}

const step: FittedStep = {
  activity: 'embed',
  isWanted: (requested, { examples }) =>
    hasRawColumns(examples) && !!(examples.schema!.embedder ?? requested.embedder),
  isStale: ({ model }) => lacksVectors(model.examples),
  load,
};

export const embedder: ModelPlugin = { steps: [step], vectors: load };
