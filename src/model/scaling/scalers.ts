/** The values of the option `scale`. Each fits a transform to the examples' features. */
import type { Corpus } from '../../search/corpus.js';
import { learned, type Learned } from './learned.js';
import { minmax, standard } from './linear.js';
import { rank } from './rank.js';
import type { Transform } from '../../search/metrics/transform.js';

export interface ScalerInput {
  corpus: Corpus;
  /** Per column, whether it is part of a one-hot block. Those stay 0 and 1. */
  oneHot: readonly boolean[];
  /** Per column, the position of the feature that it encodes. */
  featureOf: Uint32Array;
  /** The number of columns, less those of categories that no example has. */
  usedWidth: number;
  learned?: Learned;
  signal?: AbortSignal;
}

export type Scaler = (input: ScalerInput) => Promise<Transform | undefined>;

const none: Scaler = async () => undefined;

/** An embedding is no mere scaling, and is in `learn/embedding`. Standard scaling stands in where its learning was cancelled. */
export const SCALERS = { none, standard, minmax, rank, learned, embedding: standard };

export type Scale = keyof typeof SCALERS;
