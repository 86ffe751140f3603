import type { ActivityName } from '../../model/session.js';
import type { Classification } from '../../model/answers.js';
import type { TableReport } from '../../features/table/fit-table.js';
import type { Label } from '../../model/label.js';

export interface KnnEventDetails {
  /** The data from `src`, a child table or storage has been loaded. */
  'knn-ready': { size: number; dimensions: number; classes: Label[]; report?: TableReport };
  'knn-prediction': Classification;
  'knn-progress': { task: ActivityName; fraction: number };
  'knn-change': { changed: 'examples' | 'options' | 'source' };
  'knn-error': { error: Error };
}

export type KnnEventMap = { [Name in keyof KnnEventDetails]: CustomEvent<KnnEventDetails[Name]> };

export type Emit = <Name extends keyof KnnEventDetails>(
  name: Name,
  detail: KnnEventDetails[Name],
) => void;
