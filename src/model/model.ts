import { encodedWidth, oneHotColumns, type FeatureEncoder } from '../preprocess/feature-encoder.js';
import { scalingFor } from '../preprocess/scaling.js';
import { summarizeColumns } from '../preprocess/statistics.js';
import type { Scaling } from '../search/metrics/space.js';
import { Examples } from './examples.js';
import type { AnswerOptions, Scale } from './options.js';

/** What a fit makes. */
export interface Contents {
  readonly examples: Examples;
  /** Turns a table's columns into a row of numbers. Only a model that came from a table has one. */
  readonly encoder?: FeatureEncoder;
}

/** A model is data. Functions search it or make another from it, and its owner swaps that in whole. */
export interface Model extends Contents {
  /** Those of the latest saved model that was opened. New examples leave them as they are. */
  readonly options?: AnswerOptions;
  /** The time in the owner's `OptionLog` of the `load` call that brought them, if a call did. */
  readonly loadedAt?: number;
}

export function emptyModel(): Model {
  return { examples: Examples.empty() };
}

export function withContents(model: Model, { examples, encoder }: Contents): Model {
  return { ...model, examples, encoder };
}

/** The length of a row, or 0 while a row of any length may be added. */
export function dimensionsOf({ encoder, examples }: Contents): number {
  return encoder ? encodedWidth(encoder) : examples.corpus.dimensions;
}

export async function scalingOf(
  { examples, encoder }: Contents,
  scale: Scale,
  signal?: AbortSignal,
): Promise<Scaling | undefined> {
  if (scale === 'none') return undefined;
  const columns = await summarizeColumns(examples.corpus, signal);
  return scalingFor(scale, columns, encoder ? oneHotColumns(encoder) : []);
}
