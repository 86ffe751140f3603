import { lazy } from '../../../base/lazy.js';
import { inBlocks } from '../../../base/scheduling.js';
import type { Cell } from '../cells.js';
import { doubtOf, type Findings } from '../messages.js';
import { note } from '../notes.js';
import { cellText, type Table } from '../table.js';
import type { Missing } from './missing.js';
import { areBooleans, commonestFirst, spellingKey, truthOf } from './spellings.js';

const loadBands = lazy(() => import('./bands.js'));

export const NO_CATEGORY = -1;

export interface CategoryRules {
  missing: Missing;
  matchCase: boolean;
  signal?: AbortSignal;
}

export interface Categories extends Findings {
  /** Each under its commonest spelling, in order of first appearance. */
  names: string[];
  /** Per row, a position in `names`, or `NO_CATEGORY` for a missing value. */
  codes: Int32Array;
  /** The words that were taken for missing values, with how often. */
  missingWords: Map<string, number>;
}

interface Spellings {
  texts: string[];
  counts: number[];
  /** Per row, a position in `texts`. */
  codes: Int32Array;
}

/** Gives up, with nothing, beyond `limit` spellings. */
export async function readSpellings(
  table: Table,
  column: number,
  limit: number,
  signal?: AbortSignal,
): Promise<Spellings | undefined> {
  const spellingOf = new Map<Cell, number>();
  const found: Spellings = { texts: [], counts: [], codes: new Int32Array(table.size) };
  const { texts, counts, codes } = found;
  await inBlocks(table.size, 8, { signal }, (start, end) => {
    for (let row = start; row < end && texts.length <= limit; row++) {
      const cell = table.cell(row, column);
      let spelling = spellingOf.get(cell);
      if (spelling === undefined) {
        spellingOf.set(cell, (spelling = counts.push(0) - 1));
        texts.push(cellText(cell).normalize());
      }
      counts[spelling]++;
      codes[row] = spelling;
    }
  });
  return texts.length > limit ? undefined : found;
}

/** `NA` is North America or Namibia among such codes, unless the file quotes its text and never that. */
function naIsCode({ origin }: Table, present: string[], missing: Missing): boolean {
  const amongCodes =
    present.length > 0 && present.every((text) => /^[A-Z]{2}$/.test(text)) && !areBooleans(present);
  return missing.guessed && amongCodes && origin.quoting !== 'textButNa';
}

/** The values that the file lists for a column. Only the user's own markers make one of them a missing value. */
export function declaredValues(table: Table, column: number, missing: Missing): Set<string> {
  const { origin } = table;
  const texts = origin.declared?.values?.[column]?.map((value) => cellText(value).normalize());
  return new Set(texts?.filter((text) => text && (missing.guessed || !missing.asText(text))));
}

/** Groups a column's cells into values. Gives up, with nothing, beyond `limit` spellings. */
export async function readCategories(
  table: Table,
  column: number,
  { missing, matchCase, signal }: CategoryRules,
  limit = Infinity,
): Promise<Categories | undefined> {
  const spellings = await readSpellings(table, column, limit, signal);
  if (!spellings) return undefined;
  const { texts, counts, codes } = spellings;
  const name = table.columns[column];
  const found: Categories = { names: [], codes, missingWords: new Map(), notes: [], warnings: [] };
  const present = texts.filter((text) => !missing.asText(text));
  const declared = declaredValues(table, column, missing);
  const keepsNa = texts.includes('NA') && !declared.has('NA') && naIsCode(table, present, missing);
  if (keepsNa && table.origin.quoting !== 'na') {
    found.warnings.push(doubtOf('missingWordKept', { column: name, text: 'NA' }));
  }
  const boolean = !matchCase && areBooleans(present);
  const mayBeBand = (text: string): boolean => /\d/.test(text) && Number.isNaN(Number(text));
  const bands = present.some(mayBeBand) ? await loadBands(signal) : undefined;
  // Bands stand for numbers, so a placeholder among them is a gap.
  const banded = !!bands?.orderedBands(present.filter((text) => !missing.fillsGap(text)));
  const isMissing = (text: string): boolean =>
    !declared.has(text) &&
    (banded ? missing.fillsGap(text) : missing.asText(text) && !(keepsNa && text === 'NA'));
  const keyOf = (text: string): unknown => {
    // No other key has a line break, so a declared value is merged with none.
    if (declared.has(text)) return `\n${text}`;
    return boolean ? truthOf(text) : banded ? bands!.bandKey(text) : spellingKey(text, matchCase);
  };

  const groups = new Map<unknown, { code: number; uses: Map<string, number> }>();
  const codeOf = new Int32Array(texts.length).fill(NO_CATEGORY);
  await inBlocks(texts.length, 128, { signal }, (start, end) => {
    for (let i = start; i < end; i++) {
      const text = texts[i];
      if (isMissing(text)) {
        found.missingWords.set(text, (found.missingWords.get(text) ?? 0) + counts[i]);
        continue;
      }
      const key = keyOf(text);
      const group = groups.get(key) ?? { code: groups.size, uses: new Map<string, number>() };
      groups.set(key, group);
      group.uses.set(text, (group.uses.get(text) ?? 0) + counts[i]);
      codeOf[i] = group.code;
    }
  });
  for (const { uses } of groups.values()) {
    const [commonest, ...others] = commonestFirst(uses);
    for (const other of others) found.notes.push(note('spellings', name, other, commonest));
    found.names.push(commonest);
  }
  for (let row = 0; row < codes.length; row++) codes[row] = codeOf[codes[row]];
  return found;
}
