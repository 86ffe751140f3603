import type { Classification, Label, TableReport } from '../core.js';

export type Task = 'load' | 'fit' | 'add' | 'search' | 'evaluate' | 'tune' | 'save';

export interface KnnEventDetails {
  /** The data from `src`, a child table or storage has been loaded. */
  'knn-ready': { size: number; dimensions: number; classes: Label[]; report?: TableReport };
  'knn-prediction': Classification;
  'knn-progress': { task: Task; fraction: number };
  'knn-change': { changed: 'examples' | 'options' };
  'knn-error': { error: Error };
}

export type KnnEventMap = { [Name in keyof KnnEventDetails]: CustomEvent<KnnEventDetails[Name]> };

export function emit<Name extends keyof KnnEventDetails>(
  target: EventTarget,
  name: Name,
  detail: KnnEventDetails[Name],
): void {
  target.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true }));
}
