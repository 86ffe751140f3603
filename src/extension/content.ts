/** Runs in the page, in the extension's isolated world. The panel calls it through `page.ts`. */
import { readHtmlTable, type HtmlTable } from '../html-table.js';

export interface PageTable extends Pick<HtmlTable, 'header' | 'rows'> {
  title: string;
  locale?: string;
}

export interface Annotation {
  row: number;
  column: number;
  text: string;
}

const ANNOTATION_STYLE =
  'margin:0 2px;padding:0 4px;border:1px dashed #8a6100;border-radius:4px;background:#fff4cc;color:#3d2c00;font-style:italic';

let tables: { element: HTMLTableElement; read: HtmlTable }[] = [];
let written: Element[] = [];

function titleOf(table: HTMLTableElement): string {
  const headings = [...table.ownerDocument.querySelectorAll('h1, h2, h3, h4')];
  const heading = headings.findLast(
    (each) => each.compareDocumentPosition(table) & Node.DOCUMENT_POSITION_FOLLOWING,
  );
  return (table.caption?.textContent ?? table.ariaLabel ?? heading?.textContent ?? '').trim();
}

/** A frame from another origin has no document to give. */
function tablesIn(root: Document): HTMLTableElement[] {
  return [...root.querySelectorAll('table, iframe')]
    .filter((element) => element.checkVisibility())
    .flatMap((element) => {
      if (element.localName === 'table') return element as HTMLTableElement;
      const inner = (element as HTMLIFrameElement).contentDocument;
      return inner ? tablesIn(inner) : [];
    });
}

/** One table that is past a limit must not hide the others. */
function tryReading(element: HTMLTableElement): typeof tables {
  try {
    return [{ element, read: readHtmlTable(element) }];
  } catch {
    return [];
  }
}

const content = {
  /** The visible tables that hold data, as opposed to laying out a page. */
  list(): PageTable[] {
    tables = tablesIn(document)
      .filter((table) => !table.matches('[role="presentation"], [role="none"]'))
      .flatMap(tryReading)
      .filter(({ read }) => read.rows.length >= 2 && read.rows[0].length >= 2);
    return tables.map(({ element, read }) => ({
      title: titleOf(element),
      locale: element.closest<HTMLElement>('[lang]')?.lang,
      header: read.header,
      rows: read.rows,
    }));
  },

  /** False if the table is no longer as it was listed, when a prediction could land in the wrong row. */
  annotate(index: number, annotations: Annotation[]): boolean {
    content.removeAnnotations();
    const listed = tables[index];
    const now = listed?.element.isConnected ? readHtmlTable(listed.element) : undefined;
    if (!now || JSON.stringify(now.rows) !== JSON.stringify(listed.read.rows)) return false;
    for (const { row, column, text } of annotations) {
      let cell = now.cells[row][column];
      for (
        let missing = now.cells[row].indexOf(undefined);
        !now.cells[row][column] && missing <= column;
        missing++
      ) {
        written.push((cell = now.elements[row].insertCell()));
      }
      const mark = Object.assign(document.createElement('mark'), { textContent: text });
      mark.dataset.knnIgnore = '';
      mark.style.cssText = ANNOTATION_STYLE;
      written.push(cell!.appendChild(mark));
    }
    written[0]?.scrollIntoView({ block: 'nearest' });
    return true;
  },

  removeAnnotations(): boolean {
    for (const element of written) element.remove();
    written = [];
    return true;
  },
};

export type Content = typeof content;

declare global {
  var knnPage: Content | undefined;
}

// The script is injected for every call, and the first copy keeps the state.
globalThis.knnPage ??= content;
