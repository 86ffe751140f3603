import { lazy } from '../../base/lazy.js';
import type { ModelPlugin } from '../../model/seams.js';
import type { Embedding } from './embedding.js';

declare module '../../model/in-force.js' {
  interface SelectedParameters {
    embedding?: Embedding;
  }
}

/** `scale: 'embedding'`. Selection learns the map, and this applies it. */
export const embedding: ModelPlugin = {
  learnedMap: {
    factorsOf: ({ selection }, { scale }) =>
      scale === 'embedding' ? selection?.embedding?.factors : undefined,
    load: lazy(() => import('./embedded.js')),
  },
};
