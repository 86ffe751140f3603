/** Reads a `<table>` element as a person reads it. */

/** Footnote references and whatever else is no part of a cell's value. */
const NOISE =
  'script, style, template, table, button, [hidden], [data-knn-ignore], [aria-hidden="true"], [role="doc-noteref"], sup.reference, sup:has(a), a:has(> sup:only-child)';

/** Marks that follow a value, such as `12[3]`, `12*` or `12†`. */
const FOOTNOTE_MARKS =
  /(?<=\S)(\s*\[(\d{1,3}|[a-z]|note \d+|citation needed)\]|\s*[†‡§¶]+|(?<=\d)\*+)+$/i;

export interface HtmlTable {
  /** One name per column, or none if the table has no header row. Stacked headers are joined. */
  header?: string[];
  /** The rows of data. A merged cell's text is repeated in every place that it covers. */
  rows: string[][];
  /** The cell that covers each place in `rows`. */
  cells: (HTMLTableCellElement | undefined)[][];
  /** The element of each of `rows`. */
  elements: HTMLTableRowElement[];
}

/** A raised digit after a unit is a power, as in m². Any other short raised text is a footnote mark. */
function isFootnote(sup: Element): boolean {
  const text = sup.textContent.trim();
  const before = sup.previousSibling?.textContent ?? '';
  const power =
    /^[-−]?\d+$/.test(text) && (/(^|[\s\d(/])[kcm]?m$/.test(before) || /[×x·]\s*10$/.test(before));
  return !power && !/^(st|nd|rd|th)$/.test(text) && /^[[(]?[\w*†‡§,]{1,4}[\])]?$/.test(text);
}

function textOf(node: Node): string {
  if (!(node instanceof Element)) return node.nodeType === Node.TEXT_NODE ? node.nodeValue! : '';
  if (node.matches(NOISE) || (node instanceof HTMLElement && node.style.display === 'none')) {
    return '';
  }
  const text = Array.from(node.childNodes, textOf).join('');
  if (node.localName === 'sup') return isFootnote(node) ? '' : /\d/.test(text) ? `^${text}` : text;
  return node.matches('br, p, div, li') ? ` ${text} ` : text;
}

function cellText(cell: HTMLTableCellElement): string {
  const text = Array.from(cell.childNodes, textOf).join('').replace(/\s+/g, ' ').trim();
  const value = text
    .replace(FOOTNOTE_MARKS, '')
    .replace(/\s*[×x·]\s*10\^/, 'e')
    .replace(/e−(?=\d)/, 'e-');
  // A lone dash is how a page shows an empty cell.
  return /^[-–—]$/.test(value) ? '' : value;
}

/** For each row, the cell that covers each column. */
function coverage(rows: HTMLTableRowElement[]): (HTMLTableCellElement | undefined)[][] {
  const grid = rows.map((): (HTMLTableCellElement | undefined)[] => []);
  rows.forEach((row, r) => {
    let column = 0;
    for (const cell of row.cells) {
      while (grid[r][column]) column++;
      const end = cell.rowSpan === 0 ? rows.length : r + cell.rowSpan;
      for (let below = r; below < end && rows[below]?.parentNode === row.parentNode; below++) {
        for (let across = 0; across < cell.colSpan; across++) grid[below][column + across] = cell;
      }
      column += cell.colSpan;
    }
  });
  return grid;
}

/** Leaves out footers, captions that span the table, and header rows that recur inside the body. */
export function readHtmlTable(table: HTMLTableElement): HtmlTable {
  const all = [...table.rows];
  const grid = coverage(all);
  const width = grid.reduce((most, cells) => Math.max(most, cells.length), 0);
  const texts = new Map(
    all.flatMap((row) => Array.from(row.cells, (cell) => [cell, cellText(cell)] as const)),
  );
  const headers: (HTMLTableCellElement | undefined)[][] = [];
  const result: HtmlTable = { rows: [], cells: [], elements: [] };
  all.forEach((row, r) => {
    const cells = Array.from({ length: width }, (_, column) => grid[r][column]);
    const values = cells.map((cell) => (cell ? texts.get(cell)! : ''));
    const section = row.parentElement?.localName;
    const isBanner = width > 1 && new Set(grid[r]).size === 1 && grid[r].length > 1;
    if (section === 'tfoot' || isBanner || values.every((value) => value === '')) return;
    if (
      section === 'thead' ||
      cells.every((cell, column) => cell?.localName === 'th' || values[column] === '')
    ) {
      if (result.rows.length === 0) headers.push(cells);
    } else {
      result.rows.push(values);
      result.cells.push(cells);
      result.elements.push(row);
    }
  });
  if (headers.length === 0) return result;
  const nameOf = (column: number): string =>
    [...new Set(headers.map((cells) => cells[column]))]
      .map((cell) => cell && texts.get(cell))
      .filter(Boolean)
      .join(' ');
  return { ...result, header: Array.from({ length: width }, (_, column) => nameOf(column)) };
}
