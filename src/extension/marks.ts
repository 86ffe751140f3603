/** All that the extension shows in a page, and how it is taken out again. */
import type { HtmlTable } from '../html-table.js';

export interface Annotation {
  row: number;
  column: number;
  text: string;
  /** Says which row is meant, where several share the cell. */
  rowName: string;
  /** Why it is doubtful, if it is. */
  doubt: string;
}

const STYLE = 'margin:0 2px;padding:0 4px;border-radius:4px;font-style:italic;';
const SURE = 'border:1px dashed #8a6100;background:#fff4cc;color:#3d2c00';
const DOUBTFUL = 'border:2px dotted #b3261e;background:#ffe4e1;color:#5c120d';

/** A copy that the page makes of a mark has this attribute too. */
const OWN = 'data-knn-mark';

function copiesIn(root: Document | null): Element[] {
  if (!root) return [];
  const frames = [...root.querySelectorAll('iframe')];
  return [
    ...root.querySelectorAll(`[${OWN}]`),
    ...frames.flatMap(({ contentDocument }) => copiesIn(contentDocument)),
  ];
}

export class Marks {
  #written: Element[] = [];
  #outline?: Animation;

  /** An animation changes neither the table's attributes nor its layout. */
  outline(table?: HTMLTableElement): void {
    this.#outline?.cancel();
    this.#outline = table?.animate(
      { outline: '3px solid #2f86ff', outlineOffset: '2px' },
      { fill: 'forwards' },
    );
    table?.rows[0].scrollIntoView({ block: 'nearest' });
  }

  write(
    table: HTMLTableElement,
    { cells, elements }: HtmlTable,
    annotations: Annotation[],
    estimate: string,
  ): void {
    for (const { row, column, text, rowName, doubt } of annotations) {
      let cell = cells[row][column];
      // A short row gets the cells that it lacks.
      for (const place of cell ? [] : cells[row].slice(0, column + 1)) {
        if (!place) cell = this.#own(elements[row].insertCell());
      }
      const shared = cell!.rowSpan !== 1;
      const mark = this.#make(
        'mark',
        shared ? `${rowName}: ${text}` : text,
        doubt ? DOUBTFUL : SURE,
      );
      mark.title = doubt || estimate;
      if (shared) mark.style.display = 'block';
      cell!.append(mark);
    }
    table.before(this.#make('p', estimate, `${SURE};width:fit-content;margin:6px 0`));
  }

  scrollToFirst(): void {
    this.#written
      .find(({ localName }) => localName === 'mark')
      ?.scrollIntoView({ block: 'nearest' });
  }

  /** The page may have copied marks, or have taken rows with marks out of the document for a while. */
  remove(): void {
    for (const element of [...this.#written.splice(0), ...copiesIn(document)]) element.remove();
  }

  #own<Own extends HTMLElement>(element: Own): Own {
    element.setAttribute(OWN, '');
    this.#written.push(element);
    return element;
  }

  #make(tag: string, textContent: string, style: string): HTMLElement {
    const element = Object.assign(document.createElement(tag), { textContent });
    element.dataset.knnIgnore = '';
    element.style.cssText = STYLE + style;
    return this.#own(element);
  }
}
