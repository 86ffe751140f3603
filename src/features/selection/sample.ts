import { Examples } from '../../model/examples/examples.js';
import { conform, pick } from '../../model/examples/records.js';
import { encodingOf, withUsedCategories, type Schema } from '../../model/examples/schema.js';
import type { Task } from '../../model/vote/tasks.js';
import { splitAmong, splitOf, testedRows, type Split } from './split.js';
import type { Tried } from './trial.js';

/** A sample has at most this many rows, and fewer where they are wide, which fixes the cost of a selection. */
export const MAX_ROWS = 4000;
const MAX_NUMBERS = 1 << 20;

/** Up to this many rows, the mean of the folds' weights does better than weights that all rows have taught. */
export const SMALL_SAMPLE = 1000;

/** A trial predicts about this many of them. */
export const TRIED_ROWS = 750;

/** Very wide rows may take more numbers, to keep this many of them. */
const FEW_ROWS = 200;

/** The characters of a sample's texts. */
const MAX_CHARACTERS = 1 << 21;

/** Gives a sample's size from how many numbers, numbers of a vector and characters a row has. */
export type Sizing = (numbers: number, vector: number, characters: number) => number;

export const usualSize: Sizing = (numbers, _, characters) => {
  const fitting = Math.min(MAX_NUMBERS / numbers, MAX_CHARACTERS / characters);
  return Math.min(MAX_ROWS, Math.max(fitting, Math.min(FEW_ROWS, 8 * fitting)));
};

const usedSchema = ({ schema, cellCounts }: Examples): Schema | undefined =>
  schema && withUsedCategories(schema, cellCounts!.values);

/** How many of the first rows in the split's order a sample has. */
export function sampleSize(all: Examples, { order }: Split, sizing = usualSize): number {
  const [schema, { raw }] = [usedSchema(all), all.fields];
  const { dimensions } = schema ? encodingOf(schema) : all;
  let characters = 0;
  for (const row of raw ? order : []) for (const { length } of raw![row]) characters += length;
  const size = sizing(dimensions, schema?.embedder?.length ?? 0, characters / all.size);
  return Math.min(all.size, Math.ceil(size));
}

/** Examples to try things on. They have the same bits whatever the order of the rows, and whatever edits led to them. */
export interface Sample extends Tried {
  /** The folds of the queries, in the order in which they are learned. */
  triedFolds: number[];
}

export async function sampleOf(
  all: Examples,
  task: Task,
  signal?: AbortSignal,
  sizing?: Sizing,
): Promise<Sample> {
  const whole = await splitOf(all, task, signal);
  const rows = whole.order.subarray(0, sampleSize(all, whole, sizing));
  const records = await conform(await pick(all, rows, signal), usedSchema(all), signal);
  const split = splitAmong(whole, rows);
  const queries = testedRows(split, TRIED_ROWS);
  // By time, the first fold has the most to learn from, so the whole goes on from it.
  const triedFolds = [...new Set([0, ...queries.map((row) => split.foldOf[row])])].sort().reverse();
  return { examples: await Examples.numbered(records, signal), split, queries, triedFolds };
}
