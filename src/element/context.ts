import type { ReactiveControllerHost } from 'lit';
import type { ModelController } from '../state/controller.js';
import type { KnnClassifierElement } from './element.js';
import type { LiveQuery } from './live-query.js';
import type { Strings } from './locales/en.js';

/** What every view and controller of one element works with. */
export interface Context {
  readonly host: KnnClassifierElement & ReactiveControllerHost;
  readonly controller: ModelController;
  readonly query: LiveQuery;
  readonly t: Strings;
}

/** For a call that the user started: the element has already shown and announced its failure. */
export function ignoreFailure(call: Promise<unknown>): void {
  call.catch(() => {});
}
