import type { ReactiveControllerHost } from 'lit';
import type { KnnClassifierElement } from './element.js';
import type { Workspace } from './model/workspace.js';
import type { Query } from './query.js';
import type { Strings } from './strings/en.js';

/** What every view and controller of one element works with. */
export interface Context {
  readonly host: KnnClassifierElement & ReactiveControllerHost;
  readonly workspace: Workspace;
  readonly query: Query;
  readonly t: Strings;
}

/** For a call that the user started: the element has already shown and announced its failure. */
export function ignoreFailure(call: Promise<unknown>): void {
  call.catch(() => {});
}
