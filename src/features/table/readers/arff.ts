/** Weka's ARFF, dense or sparse. */
import { checkTableSize } from '../../../base/limits.js';
import type { Cell } from '../cells.js';
import { tableError } from '../messages.js';
import type { ColumnType } from '../table.js';
import { eachLine, namedTable } from './values.js';
import { checkExpansion } from './expansion.js';
import { formatError } from './messages.js';
import type { OpenText, Read } from './reader.js';

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');

/** A run of one letter, quoted text, or any other character. */
const TOKEN = /([a-z])\1*|'[^']*'|./gi;

/** `tight` says that another field follows at once, so that only the width tells where this one ends. */
function sourceOf(token: string, tight: boolean): string | undefined {
  const [letter] = token;
  if (!/[a-z]/i.test(letter)) {
    return (token.replaceAll("'", '') || "'").replace(/[^\w\s]/g, '\\$&');
  }
  if (letter === 'E') return '[a-z]+';
  if (letter === 'a') return '(?<a>[ap])m';
  if (letter === 'M' && token.length > 2) return `(?<month>${MONTHS.join('|')})[a-z]*`;
  if ('ZX'.includes(letter)) return '(?<zone>Z|[+-]\\d\\d(?::?\\d\\d)?)';
  return 'yMdHhmsS'.includes(letter)
    ? `(?<${letter}>\\d{${tight ? token.length : '1,9'}})`
    : undefined;
}

function isoOf(parts: Record<string, string | undefined>): string {
  const { y, M = 1, month, d = 1, H, h, a, m = 0, s = 0, S, zone = '' } = parts;
  const pad = (value: string | number, width = 2): string =>
    String(Number(value)).padStart(width, '0');
  // Two digits are a year from 1969 to 2068, as in any other table.
  const year = Number(y) + (y?.length !== 2 ? 0 : Number(y) < 69 ? 2000 : 1900);
  const date =
    y && `${pad(year, 4)}-${pad(month ? MONTHS.indexOf(month.toLowerCase()) + 1 : M)}-${pad(d)}`;
  const hour = H ?? (h && String((Number(h) % 12) + (a?.toLowerCase() === 'p' ? 12 : 0)));
  const time = hour && `${pad(hour)}:${pad(m)}:${pad(s)}${S ? `.${pad(S, 3)}` : ''}${zone}`;
  return [date, time].filter(Boolean).join('T');
}

/**
 * A function that rewrites a date of a Java pattern, such as `dd/MM/yyyy HH:mm`, in ISO form, and gives nothing for
 * other text. There is none for a pattern that ISO cannot follow, such as one with weeks or with no year.
 */
function isoConverter(pattern: string): ((text: string) => string | undefined) | undefined {
  const tokens = pattern.match(TOKEN) ?? [];
  const sources = tokens.map((token, i) =>
    sourceOf(token, /^[yMdHhmsS]/.test(tokens[i + 1] ?? '')),
  );
  const letters = tokens.map(([letter]) => letter).filter((letter) => /[a-z]/i.test(letter));
  const has = (wanted: string): boolean => letters.some((letter) => wanted.includes(letter));
  const whole = has('y') || (has('Hh') && !has('Md'));
  const repeats = new Set(letters.join('').replace('X', 'Z')).size < letters.length;
  if (!whole || repeats || sources.includes(undefined)) return undefined;
  const expression = new RegExp(`^${sources.join('')}$`, 'i');
  return (text) => {
    const parts = expression.exec(text)?.groups;
    return parts && isoOf(parts);
  };
}

interface Attribute {
  name: string;
  type?: ColumnType;
  /** The value where a sparse row omits the attribute: 0, or its first nominal value. */
  zero: Cell;
  values?: string[];
  toIso?: ReturnType<typeof isoConverter>;
}

const ESCAPES: Record<string, string | undefined> = { n: '\n', t: '\t', r: '\r' };

/**
 * Splits at commas and spaces outside quotes, up to a comment. Braces are tokens too. Undefined if
 * a quote is unclosed.
 */
function tokensOf(line: string): { text: string; bare: boolean }[] | undefined {
  const tokens: { text: string; bare: boolean }[] = [];
  const plain = /[{}]|[^\s,{}%]+/y;
  for (let at = 0; at < line.length && line[at] !== '%';) {
    const quote = line[at];
    if (quote === '"' || quote === "'") {
      let end = at + 1;
      while (end < line.length && line[end] !== quote) end += line[end] === '\\' ? 2 : 1;
      if (end >= line.length) return undefined;
      tokens.push({
        text: line.slice(at + 1, end).replace(/\\(.)/g, (_, each: string) => ESCAPES[each] ?? each),
        bare: false,
      });
      at = end + 1;
      continue;
    }
    plain.lastIndex = at;
    const [text] = plain.exec(line) ?? [];
    if (text) tokens.push({ text, bare: true });
    at += text?.length ?? 1;
  }
  return tokens;
}

function attributeOf([name, kind, ...rest]: string[]): Attribute | undefined {
  if (kind === '{') {
    return { name, type: 'category', zero: rest[0] ?? '', values: rest.slice(0, -1) };
  }
  if (/^date$/i.test(kind)) {
    return { name, type: 'date', zero: '', toIso: isoConverter(rest.join(' ')) };
  }
  return /^(numeric|real|integer|string)$/i.test(kind ?? '')
    ? { name, zero: /^s/i.test(kind) ? '' : 0 }
    : undefined;
}

export const read: Read<OpenText> = async (text) => {
  const attributes: Attribute[] = [];
  const rows: (Cell[] | Map<number, Cell>)[] = [];
  const lines: number[] = [];
  let [inData, bytes] = [false, 0];
  await eachLine(text, (line, position) => {
    const invalid = (): Error =>
      formatError('invalidLine', { format: 'ARFF', line: position, text: line });
    bytes += line.length + 1;
    const tokens = tokensOf(line);
    if (!tokens) throw tableError('unclosedQuote', { line: position });
    if (tokens.length === 0) return;
    const cells = tokens.map(({ text, bare }) => (bare && text === '?' ? '' : text));
    if (!inData) {
      const keyword = cells[0].toLowerCase();
      const attribute = keyword === '@attribute' ? attributeOf(cells.slice(1)) : undefined;
      if (attribute) checkTableSize(0, attributes.push(attribute));
      else if (keyword === '@data') inData = true;
      else if (keyword !== '@relation') throw invalid();
      return;
    }
    const brace = (which: string): number =>
      tokens.findIndex(({ text, bare }) => bare && text === which);
    const cellOf = (cell: string, column: number): string => {
      const { toIso } = attributes[column];
      const value = toIso && cell ? toIso(cell) : cell;
      if (value === undefined) throw invalid();
      return value;
    };
    if (brace('{') === 0) {
      const end = brace('}');
      if (end % 2 !== 1) throw invalid();
      const row = new Map<number, Cell>();
      for (let i = 1; i < end; i += 2) {
        const column = Number(cells[i]);
        if (!/^\d+$/.test(cells[i]) || column >= attributes.length) throw invalid();
        row.set(column, cellOf(cells[i + 1], column));
      }
      rows.push(row);
    } else {
      // A row may end with its weight, in braces.
      const row = cells.slice(0, brace('{') < 0 ? undefined : brace('{'));
      if (row.length !== attributes.length) {
        throw tableError('wrongCellCount', {
          unit: 'Line',
          position,
          cells: row.length,
          expected: attributes.length,
          hasHeader: true,
        });
      }
      rows.push(row.map(cellOf));
    }
    checkTableSize(lines.push(position), attributes.length);
  });
  checkExpansion('sparse', { rows: rows.length, values: rows.length * attributes.length, bytes });
  const at = (index: number, column: number): Cell => {
    const row = rows[index];
    return (Array.isArray(row) ? row[column] : row.get(column)) ?? attributes[column]?.zero ?? '';
  };
  const declared = {
    types: attributes.map(({ type }) => type),
    values: attributes.map(({ values }) => values),
  };
  return namedTable(
    attributes.map(({ name }) => name),
    { cells: { count: rows.length, at }, lines, unit: 'Line', decimal: '.', declared },
  );
};
