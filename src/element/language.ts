import type { ReactiveController, ReactiveControllerHost } from 'lit';
import { english, type Strings } from './locales/en.js';

/** Looks through shadow roots, as language is inherited through them. */
export function nearestLanguage(element: Element): string {
  const { host } = element.getRootNode() as Partial<ShadowRoot>;
  return (
    element.closest('[lang]')?.getAttribute('lang') ??
    (host instanceof Element ? nearestLanguage(host) : '')
  );
}

/** The strings for the nearest `lang`, which may change at any time. */
export class Language implements ReactiveController {
  strings: Strings = english;
  readonly #host: ReactiveControllerHost & HTMLElement;
  #wanted = 'en';
  #observer?: MutationObserver;

  constructor(host: ReactiveControllerHost & HTMLElement) {
    this.#host = host;
    host.addController(this);
  }

  hostConnected(): void {
    this.#observer = new MutationObserver(() => this.#choose());
    for (const root of [this.#host.ownerDocument, this.#host.getRootNode()]) {
      this.#observer.observe(root, { attributeFilter: ['lang'], subtree: true });
    }
    this.#choose();
  }

  hostDisconnected(): void {
    this.#observer?.disconnect();
  }

  #choose(): void {
    const wanted = (this.#wanted = /^zh\b/i.test(nearestLanguage(this.#host)) ? 'zh' : 'en');
    const use = (strings: Strings): void => {
      if (wanted !== this.#wanted) return;
      this.strings = strings;
      this.#host.requestUpdate();
    };
    // If its file cannot be had, English stays.
    if (wanted === 'zh') {
      import('./locales/zh.js').then(
        ({ chinese }) => use(chinese),
        () => {},
      );
    } else use(english);
  }
}
