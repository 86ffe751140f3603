import type { KnnOptions } from '../core.js';
import type { KnnEventMap } from './events.js';

type Handlers = { [Name in keyof KnnEventMap as `on${Name}`]?: (event: KnnEventMap[Name]) => void };

/** What `<knn-classifier>` takes in JSX, beyond the attributes of every HTML element. */
export interface KnnClassifierProps extends Omit<KnnOptions, 'k' | 'p'>, Handlers {
  k?: number | `${number}`;
  p?: number | `${number}`;
  'max-distance'?: number | `${number}`;
  src?: string;
  labelColumn?: string;
  'label-column'?: string;
  features?: string | readonly string[];
  encoding?: string;
  decimal?: '.' | ',';
  storageKey?: string;
  'storage-key'?: string;
  controls?: boolean;
}
