/** LIBSVM and SVMlight: a label, then `index:value` for each number that is not 0. */
import { checkTableSize } from '../../../base/limits.js';
import { eachLine, namedTable } from './values.js';
import { checkExpansion } from './expansion.js';
import { formatError } from './messages.js';
import type { OpenText, Read } from './reader.js';

/** The columns are `label` and the indexes, and the cells stay sparse. */
export const read: Read<OpenText> = async (text) => {
  const [labels, lines, starts, indexes, values] = [[], [], [0], [], []] as number[][];
  let [first, last, bytes] = [1, 0, 0];
  await eachLine(text, (line, position) => {
    bytes += line.length + 1;
    const [label, ...pairs] = line.split('#', 1)[0].trim().split(/\s+/);
    if (label === '') return;
    const invalid = (): Error =>
      formatError('invalidLine', { format: 'LIBSVM', line: position, text: line });
    if (!Number.isFinite(Number(label))) throw invalid();
    let before = -1;
    for (const pair of pairs.filter((each) => !each.startsWith('qid:'))) {
      const [, index, value] = /^(\d+):(.+)$/.exec(pair) ?? [];
      if (!(Number(index) > before) || (Number.isNaN(Number(value)) && !/^nan$/i.test(value))) {
        throw invalid();
      }
      indexes.push((before = Number(index)));
      values.push(Number(value));
      first = Math.min(first, before);
    }
    last = Math.max(last, before);
    checkTableSize(labels.push(Number(label)), last + 1);
    starts.push(indexes.length);
    lines.push(position);
  });
  checkExpansion('sparse', { rows: labels.length, values: labels.length * (last + 1), bytes });
  const names = ['label', ...Array.from({ length: last - first + 1 }, (_, i) => String(first + i))];
  const at = (row: number, column: number): number => {
    if (column === 0) return labels[row];
    const index = first + column - 1;
    let [low, high] = [starts[row], starts[row + 1]];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (indexes[middle] < index) low = middle + 1;
      else high = middle;
    }
    return low < starts[row + 1] && indexes[low] === index ? values[low] : 0;
  };
  const declared = { label: 0, types: names.map(() => 'number' as const), sparse: true };
  return namedTable(names, { cells: { count: labels.length, at }, lines, unit: 'Line', declared });
};
