/** Cuts an .xlsx archive down to what holds its cells, so that the library's memory follows the cells that are there. */
import {
  strFromU8,
  strToU8,
  unzipSync,
  zipSync,
  type Unzipped,
  type UnzipFileFilter,
} from 'fflate';
import { MAX_TEXT_BYTES } from '../../../base/limits.js';
import { yieldIfDue } from '../../../base/scheduling.js';
import { addressOf, type Block } from '../address.js';
import { columnOf } from '../read-address.js';
import { tableError } from '../messages.js';
import { note, type Note } from '../notes.js';
import { formatError } from './messages.js';
import { withPlainFormats } from './number-formats.js';

const SHEET = /worksheets\/[^/]+\.xml$/;
const OTHER_PART =
  /^(\[Content_Types\]\.xml|_rels\/\.rels|xl\/(_rels\/)?(workbook|sharedStrings|styles)\d*\.xml(\.rels)?)$/i;

/** The library makes room for every place up to the last cell. It may make this many, and this many more for each cell. */
const FREE_PLACES = 2e6;
const PLACES_PER_CELL = 20;

/** Cells beyond this many empty rows or columns are no part of the same table. */
const GAP = { rows: 1000, columns: 50 };

const CELL_START = /<(?:\w+:)?c\s(?:[^<>]*?\s)?r="([A-Z]+)(\d+)"[^<>]*?(\/?)>/g;
const CELL = /<((?:\w+:)?c)\s(?:[^<>]*?\s)?r="([A-Z]+)(\d+)"[^<>]*?(?:\/>|>[^]*?(?:<\/\1>|$))/g;

/** A reading aid above Japanese words, which is no part of the text. */
const FURIGANA = /<((?:\w+:)?rPh)\b[^<>]*>[^]*?(?:<\/\1>|$)/g;

function unpack(bytes: Uint8Array): Unzipped {
  const isPart: UnzipFileFilter = ({ name }) => SHEET.test(name) || OTHER_PART.test(name);
  const guarded = (filter: UnzipFileFilter): Unzipped => {
    try {
      return unzipSync(bytes, { filter });
    } catch {
      throw formatError('damagedFile', { format: 'xlsx' });
    }
  };
  let [size, isWorkbook] = [0, false];
  guarded((entry) => {
    isWorkbook ||= /^xl\/workbook\d*\.xml$/.test(entry.name);
    if (isPart(entry)) size += entry.originalSize;
    return false;
  });
  if (!isWorkbook) throw tableError('foreignFile', { format: 'zip' });
  if (size > MAX_TEXT_BYTES) throw formatError('unpacksTooLarge', { limit: MAX_TEXT_BYTES });
  return guarded(isPart);
}

/** By row and by column, how many cells have a value. `places` counts up to the last cell, even one with only a style. */
function census(
  xml: string,
): Record<'rows' | 'columns', Map<number, number>> & Record<'cells' | 'places', number> {
  const [rows, columns] = [new Map<number, number>(), new Map<number, number>()];
  let [cells, height, width] = [0, 0, 0];
  for (const [, letters, digits, empty] of xml.matchAll(CELL_START)) {
    const [row, column] = [Number(digits) - 1, columnOf(letters)];
    height = Math.max(height, row + 1);
    width = Math.max(width, column + 1);
    if (empty) continue;
    cells++;
    rows.set(row, (rows.get(row) ?? 0) + 1);
    columns.set(column, (columns.get(column) ?? 0) + 1);
  }
  return { rows, columns, cells, places: height * width };
}

/** The end of the stretch that has the most cells, among those that a `gap` parts. */
function endOfMost(counts: Map<number, number>, gap: number): number {
  let [end, most, sum, previous] = [-1, 0, 0, 0];
  for (const at of [...counts.keys()].sort((a, b) => a - b)) {
    sum = (at - previous > gap ? 0 : sum) + counts.get(at)!;
    if (sum > most) [end, most] = [at, sum];
    previous = at;
  }
  return end;
}

/** An uncompressed archive, in which a sheet has no stray cell far from the rest. A `range` says which cells are wanted. */
export async function essentialParts(
  bytes: Uint8Array,
  range: Block | undefined,
  signal?: AbortSignal,
): Promise<{ archive: Uint8Array; notes: Note[] }> {
  const parts = unpack(bytes);
  const sheets = Object.keys(parts).filter((name) => SHEET.test(name));
  const notes: Note[] = [];
  for (const name of Object.keys(parts).filter((each) => !sheets.includes(each))) {
    const xml = strFromU8(parts[name]);
    const changed = /styles/i.test(name) ? withPlainFormats(xml) : xml.replace(FURIGANA, '');
    if (changed !== xml) parts[name] = strToU8(changed);
  }
  for (const name of sheets) {
    await yieldIfDue(signal);
    let xml = strFromU8(parts[name]);
    if (xml.includes('rPh')) parts[name] = strToU8((xml = xml.replace(FURIGANA, '')));
    const { rows, columns, cells, places } = census(xml);
    const room = FREE_PLACES / sheets.length + PLACES_PER_CELL * cells;
    if (places <= room) continue;
    const [bottom, right] = [
      Math.min(range?.bottom ?? Infinity, endOfMost(rows, GAP.rows)),
      Math.min(range?.right ?? Infinity, endOfMost(columns, GAP.columns)),
    ];
    if ((bottom + 1) * (right + 1) > room) {
      throw formatError('scatteredCells', { cells, last: addressOf(bottom, right) });
    }
    const strays: string[] = [];
    const kept = xml.replace(CELL, (cell, _, letters: string, digits: string) => {
      if (Number(digits) - 1 <= bottom && columnOf(letters) <= right) return cell;
      if (!cell.endsWith('/>')) strays.push(letters + digits);
      return '';
    });
    parts[name] = strToU8(kept);
    if (strays.length > 0 && !range) notes.push(note('strayCells', strays.length, strays[0]));
  }
  return { archive: zipSync(parts, { level: 0 }), notes };
}
