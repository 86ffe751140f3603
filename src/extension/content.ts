/** Runs in the page, in the extension's isolated world. The panel calls it through `page.ts`. */
import { readHtmlTable, type HtmlTable } from '../html-table.js';
import { Following } from './following.js';
import { Marks, type Annotation } from './marks.js';

export interface PageTable extends Pick<HtmlTable, 'header' | 'rows'> {
  /** It stays the same while the table's element does. */
  id: number;
  title: string;
  locale?: string;
}

const ids = new WeakMap<HTMLTableElement, number>();
let lastId = 0;
let tables: { id: number; element: HTMLTableElement; read: HtmlTable }[] = [];
const marks = new Marks();
const panels = new Set<chrome.runtime.Port>();
const following = new Following(marks, () =>
  panels.forEach((port) => port.postMessage('outdated')),
);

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
  if (!ids.has(element)) ids.set(element, ++lastId);
  try {
    return [{ id: ids.get(element)!, element, read: readHtmlTable(element) }];
  } catch {
    return [];
  }
}

const content = {
  /** The visible tables that hold data, as opposed to laying out a page. */
  list(): PageTable[] {
    following.stop();
    tables = tablesIn(document)
      .filter((table) => !table.matches('[role="presentation"], [role="none"]'))
      .flatMap(tryReading)
      .filter(({ read }) => read.rows.length >= 2 && read.rows[0].length >= 2);
    return tables.map(({ id, element, read }) => ({
      id,
      title: titleOf(element),
      locale: element.closest<HTMLElement>('[lang]')?.lang,
      header: read.header,
      rows: read.rows,
    }));
  },

  /** Any other id takes the outline away. */
  outline(id: number): void {
    marks.outline(tables.find((each) => each.id === id)?.element);
  },

  /** False if the table no longer has the rows that were listed. */
  annotate(id: number, annotations: Annotation[], estimate: string, scroll: boolean): boolean {
    const listed = tables.find((each) => each.id === id);
    const shown = !!listed && following.show({ ...listed, annotations, estimate });
    if (shown && scroll) marks.scrollToFirst();
    return shown;
  },

  removeAnnotations: (): void => following.stop(),
};

export type Content = typeof content;

declare global {
  var knnPage: Content | undefined;
}

// The script is injected for every call, and the first copy keeps the state.
if (!globalThis.knnPage) {
  globalThis.knnPage = content;
  // A panel holds a port for as long as it is open.
  chrome.runtime.onConnect.addListener((port) => {
    panels.add(port);
    port.onDisconnect.addListener(() => {
      panels.delete(port);
      marks.outline();
    });
  });
}
