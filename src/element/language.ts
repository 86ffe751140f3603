import { Task } from '@lit/task';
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
  readonly #host: ReactiveControllerHost & HTMLElement;
  readonly #task: Task<[], Strings>;
  #observer?: MutationObserver;

  constructor(host: ReactiveControllerHost & HTMLElement) {
    this.#host = host;
    this.#task = new Task(host, () => stringsFor(nearestLanguage(host)));
    host.addController(this);
  }

  get strings(): Strings {
    return this.#task.value ?? english;
  }

  hostConnected(): void {
    this.#observer = new MutationObserver(this.#choose);
    localeListeners.add(this.#choose);
    for (const root of [this.#host.ownerDocument, this.#host.getRootNode()]) {
      this.#observer.observe(root, { attributeFilter: ['lang'], subtree: true });
    }
    this.#choose();
  }

  hostDisconnected(): void {
    this.#observer?.disconnect();
    localeListeners.delete(this.#choose);
  }

  readonly #choose = (): void => void this.#task.run();
}
