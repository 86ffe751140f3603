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
    const marks = annotations.map(({ row, column, text, rowName, doubt }) => {
      let cell = cells[row][column];
      for (
        let missing = cells[row].indexOf(undefined);
        !cells[row][column] && missing <= column;
        missing++
      ) {
        this.#written.push((cell = elements[row].insertCell()));
      }
      const shared = cell!.rowSpan !== 1;
      const mark = this.#make(
        'mark',
        shared ? `${rowName}: ${text}` : text,
        doubt ? DOUBTFUL : SURE,
      );
      mark.title = doubt || estimate;
      if (shared) mark.style.display = 'block';
      return cell!.appendChild(mark);
    });
    table.before(this.#make('p', estimate, `${SURE};width:fit-content;margin:6px 0`));
    marks[0]?.scrollIntoView({ block: 'nearest' });
  }

  remove(): void {
    for (const element of this.#written.splice(0)) element.remove();
  }

  #make(tag: string, textContent: string, style: string): HTMLElement {
    const element = Object.assign(document.createElement(tag), { textContent });
    element.dataset.knnIgnore = '';
    element.style.cssText = STYLE + style;
    this.#written.push(element);
    return element;
  }
}
