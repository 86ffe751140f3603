import type { CallOptions } from '../base/call.js';
import { lazy } from '../base/lazy.js';
import { abortable } from '../base/scheduling.js';
import type { ReadTableOptions } from '../features/table/read.js';
import type { Table } from '../features/table/table.js';
import type { ReactiveController, ReactiveControllerHost } from 'lit';

const loadReader = lazy(() => import('./read-child-table.js'));

/** Reads and watches the `<table>` inside an element. */
export class ChildTable implements ReactiveController {
  readonly #host: ReactiveControllerHost & HTMLElement;
  readonly #onChange: () => void;
  #observer?: MutationObserver;

  constructor(host: ReactiveControllerHost & HTMLElement, onChange: () => void) {
    this.#host = host;
    this.#onChange = onChange;
    host.addController(this);
  }

  /** While the page is being parsed, an element's children may be yet to come. */
  get #parsing(): boolean {
    return this.#host.isConnected && document.readyState === 'loading';
  }

  get possible(): boolean {
    return this.#parsing || !!this.#host.querySelector('table');
  }

  /** It goes on watching while the element is off the page, so that it misses no change. */
  hostConnected(): void {
    if (this.#observer) return;
    this.#observer = new MutationObserver((records) => this.#hear(records));
    this.#observer.observe(this.#host, {
      childList: true,
      characterData: true,
      subtree: true,
      attributeFilter: ['hidden'],
    });
    this.#onChange();
  }

  /** An observer reports later, which is too late for a call on the line after the change. */
  flush(): void {
    this.#hear(this.#observer?.takeRecords() ?? []);
  }

  /** To hide the element, or to change the page's own input, changes no data. */
  #hear(records: MutationRecord[]): void {
    const input = this.#host.querySelector(':scope > [slot=input]');
    const matters = ({ type, target }: MutationRecord): boolean =>
      !input?.contains(target) && !(type === 'attributes' && target === this.#host);
    if (records.some(matters)) this.#onChange();
  }

  async read(options: ReadTableOptions, call: CallOptions): Promise<Table | undefined> {
    if (this.#parsing) {
      const parsed = new Promise((resolve) =>
        document.addEventListener('readystatechange', resolve, { once: true }),
      );
      await abortable(parsed, call.signal);
    }
    if (!this.#host.querySelector('table')) return undefined;
    return (await loadReader(call.signal)).readChildTable(this.#host, options, call);
  }
}
