/** fastText's files: a text on each line, with its labels written as `__label__name`. */
import { checkTableSize } from '../../../base/limits.js';
import type { OpenText, Read } from './reader.js';
import { eachLine, listedCells, namedTable } from './values.js';

/** fastText's own data sets put a comma after the label. */
const LABEL = /(?<!\S)__label__(\S+?)(?:,| ,)?(?!\S)/g;

/** The columns are `label` and `text`. A line's labels are sorted and joined by commas. */
export const read: Read<OpenText> = async (file, { loneText, wanted }) => {
  const [rows, lines]: [string[][], number[]] = [[], []];
  await eachLine(file, (line, position) => {
    if (!line.trim()) return;
    const labels = new Set(Array.from(line.matchAll(LABEL), ([, name]) => name));
    checkTableSize(rows.push([[...labels].sort().join(', '), line.replace(LABEL, '').trim()]), 2);
    lines.push(position);
  });
  return namedTable(['label', loneText ? wanted![0] : 'text'], {
    cells: listedCells(rows),
    lines,
    unit: 'Line',
    declared: { label: 0, types: ['category', 'text'] },
  });
};
