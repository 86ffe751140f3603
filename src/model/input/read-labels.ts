import { MAX_CLASSES } from '../../base/limits.js';
import { inBlocks } from '../../base/scheduling.js';
import { isLabel, type Label } from '../label.js';
import { modelError } from '../messages.js';
import { isList } from './read-rows.js';

/** Stands for the labels of rows that are only for search. */
export const UNLABELLED = Symbol('unlabelled');

/** One label per row. A single row's label need not be in a list. */
export type Labels = ArrayLike<Label> | Label;

export function checkLabel(label: unknown, row?: number): asserts label is Label {
  if (!isLabel(label)) throw modelError('invalidLabel', { row, value: label });
}

/** Checks the labels of `count` rows. Gives the distinct ones, and each row's position among those. */
export async function readLabels(
  given: Labels | typeof UNLABELLED,
  count: number,
  signal?: AbortSignal,
): Promise<{ labels: Label[]; codes: Uint32Array }> {
  const codes = new Uint32Array(count);
  if (given === UNLABELLED) return { labels: [''], codes };
  const list = isLabel(given) ? [given] : given;
  if (!isList(list)) throw modelError('invalidLabels', { value: given });
  if (list.length !== count) {
    throw modelError('wrongLabelCount', { labels: list.length, rows: count });
  }
  const codeOf = new Map<Label, number>();
  const labels: Label[] = [];
  await inBlocks(count, 4, { signal }, (start, end) => {
    for (let row = start; row < end; row++) {
      const label = list[row];
      let code = codeOf.get(label);
      if (code === undefined) {
        checkLabel(label, row);
        if (labels.length === MAX_CLASSES) {
          throw modelError('tooManyClasses', { limit: MAX_CLASSES });
        }
        codeOf.set(label, (code = labels.push(label) - 1));
      }
      codes[row] = code;
    }
  });
  return { labels, codes };
}
