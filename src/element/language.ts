import type { ReactiveController, ReactiveControllerHost } from 'lit';
import { english, type Strings } from '../locales/en/element.js';
import { localeListeners, stringsFor } from '../locales/registry.js';

/** Looks through shadow roots, as language is inherited through them. */
export function nearestLanguage(element: Element): string {
  const { host } = element.getRootNode() as Partial<ShadowRoot>;
  return (
    element.closest('[lang]')?.getAttribute('lang') ?? (host?.nodeType ? nearestLanguage(host) : '')
  );
}

/** The strings for the nearest `lang`, which may change at any time. */
export class Language implements ReactiveController {
  strings = english;
  readonly #host: ReactiveControllerHost & HTMLElement;
  /** Only the latest choice counts, as an earlier one may load later. */
  #latest?: Promise<Strings>;
  #observer?: MutationObserver;

  constructor(host: ReactiveControllerHost & HTMLElement) {
    this.#host = host;

    host.addController(this);
  }

  hostConnected(): void {
    this.#observer = new MutationObserver(this.#choose);
    localeListeners.add(this.#choose);
    for (const root of [this.#host.ownerDocument, this.#host.getRootNode()]) {
      this.#observer.observe(root, { attributeFilter: ['lang'], subtree: true });
    }
    // The first number takes 10 ms to format, which is best spent while the data is on its way.
    void this.#choose().then(() => setTimeout(() => this.strings.number(0)));
  }

  hostDisconnected(): void {
    this.#observer?.disconnect();
    localeListeners.delete(this.#choose);
  }

  readonly #choose = async (): Promise<void> => {
    const choice = (this.#latest = stringsFor(nearestLanguage(this.#host)));
    const strings = await choice;
    if (choice !== this.#latest) return;
    this.strings = strings;
    this.#host.requestUpdate();
  };
}
