/** An embedding trains on the first of very many rows. The last are then held out from the map in force, and need no fold's. */
import { spread } from '../../base/sampling.js';
import type { Examples } from '../../model/examples/examples.js';
import { trainedSize } from '../selection/embedding-learner.js';
import { sampleSize } from '../selection/sample.js';
import type { Split } from '../selection/split.js';

/** Edits move the trained rows in the order. Before the map is trained again, they stay within this many times their number. */
const REACH = 1.5;

/** `count` rows of which the map has seen no copy, if there are so many. Groups and times tie most rows to one that it has seen. */
export function unseenRows(
  examples: Examples,
  split: Split,
  count: number,
): Uint32Array | undefined {
  if (split.ordered || examples.fields.group) return undefined;
  const late = split.order.subarray(Math.ceil(REACH * sampleSize(examples, split, trainedSize)));
  const isLate = new Uint8Array(examples.cells.count);
  for (const row of late) isLate[row] = 1;
  const rows = late.filter((row) => isLate[split.unitOf[row]]);
  return rows.length >= count ? spread(rows, count) : undefined;
}
