import { knnError } from '../base/error.js';
import type { Pictures } from '../features/pictures/plugin.js';
import type { Texts } from '../features/table/plugin.js';
import type { PayloadOptions } from '../model/input/read-input.js';
import type { Rows } from '../model/input/read-rows.js';
import type { ExampleList } from '../model/list-examples.js';
import { readOptions, type KnnOptions } from '../model/options.js';
import type { Input } from '../model/seams.js';
import { Estimator } from './estimator.js';

const NAMES = [
  'k',
  'metric',
  'p',
  'scale',
  'featureWeights',
  'backend',
  'gpu',
  'embedder',
] as const;

const SCALES = ['none', 'standard', 'minmax', 'rank'] as const;

export interface SearchSettings extends Omit<
  Pick<KnnOptions, (typeof NAMES)[number]>,
  'k' | 'scale'
> {
  k?: number | null;
  scale?: (typeof SCALES)[number] | null;
}

/** An exact search for similar items. They have no labels, so nothing is chosen or learned. */
export class NearestNeighbors extends Estimator<SearchSettings, Omit<ExampleList, 'labels'>> {
  constructor(options: SearchSettings = {}) {
    super('search', NAMES, options);
  }

  override configure(options: SearchSettings): void {
    const { k, scale = 'none' } = readOptions(options, NAMES);
    if (k === 'auto') throw knnError('invalidOption', { name: 'k', value: k, expected: 'count' });
    if (!(SCALES as readonly string[]).includes(scale)) {
      throw knnError('invalidOption', { name: 'scale', value: scale, expected: SCALES });
    }
    super.configure(options);
  }

  /** Replaces the examples. */
  fit(rows: Rows | Texts | Pictures, options?: PayloadOptions): Promise<void> {
    return Estimator.sessionOf(this).fit(rows, [], options);
  }

  /** Adds examples, and resolves to their ids. */
  add(rows: Input, options?: PayloadOptions): Promise<number[]> {
    return Estimator.sessionOf(this).add(rows, [], options);
  }
}
