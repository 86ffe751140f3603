import { encodedWidth, type FeatureEncoder } from '../columns/schema.js';
import type { Label } from '../core/label.js';
import type { Table } from '../table/table.js';
import type { Chosen } from './selection/selection.js';
import { Examples } from '../dataset/examples.js';
import type { Purpose, SavedOptions, Task } from './options.js';

/** What a fit makes. */
export interface Contents {
  readonly examples: Examples;
  /** Turns a table's columns into a row of numbers. Only a model that came from a table has one. */
  readonly encoder?: FeatureEncoder;
  /** Bit `id * dimensions + column` is set where the fit filled in a mean. */
  readonly gaps?: Uint8Array;
  /** The fitted rows by id, if some of their columns were left out. It is never saved. */
  readonly table?: Table;
  /** By id, the index of each fitted example in the table that it came from. */
  readonly origins?: Uint32Array;
  /** What the labels call for, or what a saved model was for. Without it, classification. */
  readonly task?: Purpose;
  readonly chosen?: Chosen;
}

/** A model is data. Functions search it or make another from it, and its owner swaps that in whole. */
export interface Model extends Contents {
  /** Those of the latest saved model that was opened. New examples leave them as they are. */
  readonly options?: SavedOptions;
  /** The time in the owner's `OptionLog` of the `load` call that brought them, if a call did. */
  readonly loadedAt?: number;
}

export function emptyModel(): Model {
  return { examples: Examples.empty() };
}

export function withContents(
  { options, loadedAt }: Model,
  { examples, encoder, gaps, table, origins, task, chosen }: Contents,
): Model {
  return { options, loadedAt, examples, encoder, gaps, table, origins, task, chosen };
}

/** The length of a row, or 0 while a row of any length may be added. */
export function dimensionsOf({ encoder, examples }: Contents): number {
  return encoder ? encodedWidth(encoder) : examples.corpus.dimensions;
}

/** A regression has none. */
export function classesOf({ examples }: Contents, task: Task): readonly Label[] {
  return task === 'regression' ? [] : examples.classes.labels;
}
