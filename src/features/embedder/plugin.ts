/** Keeps the vectors of a model's raw values in step with the option `embedder`. */
import { lazy } from '../../base/lazy.js';
import { hasRawColumns } from '../../model/examples/examples.js';
import type { FittedStep, ModelPlugin } from '../../model/seams.js';

const load = lazy(() => import('./embedder.js'));

const step: FittedStep = {
  activity: 'embed',
  isWanted: (requested, { examples }) =>
    hasRawColumns(examples) && !!(examples.schema!.embedder ?? requested.embedder),
  isStale: async ({ model, call }) => (await load(call.signal)).lacksVectors(model.examples),
  load,
};

/** The edition of `transformersEmbedder`. The first read only a text's start, and took a picture's first token. */
export const PRETRAINED_EDITION = 2;

export const embedder: ModelPlugin = {
  steps: [step],
  vectors: load,
  embedderNamed: (id) => ({
    id,
    edition: PRETRAINED_EDITION,
    embed: async (...given) => (await load()).embedByName(id, ...given),
  }),
};
