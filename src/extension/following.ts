/** Keeps predictions in their rows while the page sorts or redraws a table, and drops them when its data changes. */
import { readHtmlTable, type HtmlTable } from '../html-table.js';
import type { Annotation, Marks } from './marks.js';

/** A page often changes a table in several steps. */
const SETTLING_MS = 100;

/** Where each of the `earlier` rows is now. Nothing if they are no longer the same rows. */
function placesOf(earlier: string[][], now: string[][]): number[] | undefined {
  if (earlier.length !== now.length) return undefined;
  const rowsWith = new Map<string, number[]>();
  for (let row = now.length - 1; row >= 0; row--) {
    const key = JSON.stringify(now[row]);
    (rowsWith.get(key) ?? rowsWith.set(key, []).get(key)!).push(row);
  }
  const places = earlier.map((cells) => rowsWith.get(JSON.stringify(cells))?.pop() ?? -1);
  return places.includes(-1) ? undefined : places;
}

interface Shown {
  element: HTMLTableElement;
  /** The table as the model saw it. */
  read: HtmlTable;
  annotations: Annotation[];
  estimate: string;
}

export class Following {
  readonly #marks: Marks;
  readonly #onOutdated: () => void;
  #observer?: MutationObserver;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(marks: Marks, onOutdated: () => void) {
    this.#marks = marks;
    this.#onOutdated = onOutdated;
  }

  /** False, with nothing shown, if the table no longer has the rows that the model saw. */
  show(shown: Shown): boolean {
    this.stop();
    const { element, read, annotations, estimate } = shown;
    if (!element.isConnected) return false;
    const now = readHtmlTable(element);
    const places = placesOf(read.rows, now.rows);
    if (!places) return false;
    const inPresentRows = annotations.map((each) => ({ ...each, row: places[each.row] }));
    this.#marks.write(element, now, inPresentRows, estimate);
    this.#observer = new MutationObserver(() => {
      this.#timer ??= setTimeout(() => this.show(shown) || this.#onOutdated(), SETTLING_MS);
    });
    this.#observer.observe(element, { childList: true, characterData: true, subtree: true });
    return true;
  }

  stop(): void {
    this.#observer?.disconnect();
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#marks.remove();
  }
}
