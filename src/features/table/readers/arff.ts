/** Weka's ARFF, dense or sparse. */
import { checkTableSize } from '../../../base/limits.js';
import type { Cell, Cells } from '../cells.js';
import { tableError } from '../messages.js';
import { namedTable, type ColumnType } from '../table.js';
import { isoConverter } from './date-pattern.js';
import { checkExpansion } from './expansion.js';
import { formatError } from './messages.js';
import type { OpenText, Read } from './reader.js';
import { eachLine } from './text.js';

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
  const cells: Cells = {
    count: rows.length,
    width: () => attributes.length,
    at(index, column) {
      const row = rows[index];
      return (Array.isArray(row) ? row[column] : row.get(column)) ?? attributes[column]?.zero ?? '';
    },
  };
  const declared = {
    types: attributes.map(({ type }) => type),
    values: attributes.map(({ values }) => values),
  };
  return namedTable(
    attributes.map(({ name }) => name),
    { cells, lines, unit: 'Line', decimal: '.', declared },
  );
};
