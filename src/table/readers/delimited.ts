import Papa from 'papaparse';
import { knnError } from '../../errors/error.js';
import { PackedCells } from '../cells.js';
import type { Grid } from '../layout.js';

/** Each row costs a few entries in plain arrays, and more would exhaust a tab's memory. */
const MAX_ROWS = 10_000_000;

/** In order of preference: commas can occur inside numbers, and spaces inside anything. */
const SEPARATORS = ['\t', ';', '|', ',', ', ', ' '];

const SAMPLE_LINES = 100;

/** Excel's way to name the separator on the first line. */
const SEPARATOR_LINE = /^"?sep=(.)"?[^\S\n]*\n/i;

/** Columns that are lined up with spaces have runs of them. Quoted text is left alone. */
function singleSpaced(text: string): string {
  return text.replace(/("[^"]*")|^ +| +$|( ) +/gm, '$1$2');
}

function parse(text: string, separator: string, more: boolean): Papa.ParseResult<string[]> {
  return new Papa.Parser({ delimiter: separator, newline: '\n' }).parse(
    text,
    0,
    more,
  ) as Papa.ParseResult<string[]>;
}

/** The separator that splits the most lines into the same number of cells. */
function guessSeparator(head: string): string {
  const sample = head.split('\n', SAMPLE_LINES).join('\n');
  let best = ',';
  let bestScore = 0;
  for (const separator of SEPARATORS) {
    if (separator === ' ' && bestScore >= 0.5) break;
    const rows = parse(
      separator === ' ' ? singleSpaced(sample) : sample,
      separator,
      false,
    ).data.filter((row) => row.join('').trim());
    const widths = new Map<number, number>();
    for (const { length } of rows) {
      if (length > 1) widths.set(length, (widths.get(length) ?? 0) + 1);
    }
    const score = Math.max(0, ...widths.values()) / rows.length;
    // A tab or semicolon on most lines is no accident, even if a title or a slip spoils its score.
    if (score > bestScore && (bestScore < 0.8 || best === ',')) {
      [best, bestScore] = [separator, score];
    }
  }
  return best;
}

function lineBreaks(row: string[]): number {
  let count = 0;
  for (const cell of row) {
    for (let at = cell.indexOf('\n'); at >= 0; at = cell.indexOf('\n', at + 1)) count++;
  }
  return count;
}

/** Splits text into cells. `first` is its first piece, and `rest` yields the others. */
export async function readDelimited(
  first: string,
  rest: AsyncIterable<string>,
  given?: string,
): Promise<Grid> {
  const [declaration = '', declared] = SEPARATOR_LINE.exec(first) ?? [];
  let pending = first.slice(declaration.length);
  const separator = given ?? declared ?? guessSeparator(pending);
  const cells = new PackedCells();
  const lines: number[] = [];
  let line = declaration ? 2 : 1;
  let unfinished = 0;

  const consume = (more: boolean): void => {
    if (separator === ' ') {
      const end = more ? pending.lastIndexOf('\n') + 1 : pending.length;
      pending = singleSpaced(pending.slice(0, end)) + pending.slice(end);
    }
    const { data, errors, meta } = parse(pending, separator, more);
    const quoted = pending.includes('"');
    const misquoted = new Set(errors.map(({ row }) => row));
    data.forEach((row, i) => {
      const breaks = quoted ? lineBreaks(row) : 0;
      if (misquoted.has(i)) {
        throw knnError('unclosedQuote', { line });
      }
      lines.push(line);
      line += 1 + breaks;
    });
    cells.append(data, quoted || separator.length > 1 ? undefined : pending);
    if (cells.count > MAX_ROWS) {
      throw knnError('tooManyRows', { limit: MAX_ROWS });
    }
    pending = pending.slice(meta.cursor);
    unfinished = pending.length;
  };

  for await (const piece of rest) {
    // An unfinished row is parsed again only once the text has doubled, so that time stays linear.
    if (pending.length >= 2 * unfinished) consume(true);
    pending += piece;
  }
  pending = pending.replace(/\n$/, '');
  consume(false);
  return { cells, lines, unit: 'Line', separator: separator.trim() || separator };
}
