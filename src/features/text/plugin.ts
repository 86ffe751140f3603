/** Free text, which is compared by its words unless an embedder gives it vectors. */
import { lazy } from '../../base/lazy.js';
import type { RawFeature } from '../../model/inspection.js';
import type { ModelPlugin } from '../../model/seams.js';

declare module '../../model/seams.js' {
  interface ColumnSpecs {
    text: { type: 'text' };
  }
  interface EmbedderInputs {
    text: string[];
  }
  interface RawKinds {
    freeText: true;
  }
}

/** A column of the type `text`. */
export type FreeTextFeature = RawFeature<'freeText'>;

const load = lazy(() => import('./text-type.js'));

export const text: ModelPlugin = {
  columnTypes: {
    text: {
      isValid: () => true,
      raw: { kind: 'freeText', load },
      shownDefaults: { unknown: 0.02 },
    },
  },
};
