import { knnError } from '../core/error.js';
import { addition } from '../dataset/edits.js';
import type { Input } from '../dataset/read-input.js';
import { NO_LABEL } from '../dataset/examples.js';
import { fitRows } from '../learn/fit.js';
import { readPayloadCall, type PayloadOptions, type Rows } from '../dataset/read-rows.js';
import type { ExampleList } from '../learn/inspection.js';
import { readOptions, type KnnOptions } from '../learn/options.js';
import { Searchable } from './searchable.js';

const NAMES = ['k', 'metric', 'p', 'scale', 'featureWeights', 'backend', 'gpu'] as const;

const SCALES = ['none', 'standard', 'minmax', 'rank'] as const;

export interface SearchSettings extends Omit<
  Pick<KnnOptions, (typeof NAMES)[number]>,
  'k' | 'scale'
> {
  k?: number | null;
  scale?: (typeof SCALES)[number] | null;
}

/** An exact search for similar items. They have no labels, so nothing is chosen or learned. */
export class NearestNeighbors extends Searchable<SearchSettings, Omit<ExampleList, 'labels'>> {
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
  async fit(rows: Rows, options?: PayloadOptions): Promise<void> {
    const { payloads, call } = readPayloadCall(options);
    await this.replace(call, (step) => fitRows(rows, NO_LABEL, 'search', step, payloads));
  }

  /** Adds examples, and resolves to their ids. */
  async add(rows: Input, options?: PayloadOptions): Promise<number[]> {
    const { payloads, call } = readPayloadCall(options);
    return this.edit(call, (model, step) =>
      addition(model, rows, NO_LABEL, step, 'search', payloads),
    );
  }
}
