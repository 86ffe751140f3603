import type { CallOptions } from '../../base/call.js';
import { hasCode } from '../../base/error.js';
import type { Editor } from '../../features/storage/editor.js';
import {
  blankState,
  hasOwnExamples,
  isBlank,
  isPristine,
  samePage,
  type State,
} from '../../features/storage/provenance.js';
import type { DataAttributes, DataSource } from './data-source.js';

/** Why a load was asked for: an attribute has changed, or only the element's children have. */
export type Reason = 'attributes' | 'children';

/** Decides between the page's data and what the user has made of it. It runs in its owner's queue. */
export class PageLoader {
  /** As of the present place in the queue. */
  attributes: DataAttributes = { read: {}, fit: {} };
  readonly source: DataSource;
  readonly #editor: Editor;

  constructor(editor: Editor, source: DataSource) {
    this.#editor = editor;
    this.source = source;
  }

  /**
   * Brings in what the attributes call for: stored examples if there are any, or else the page's
   * data. Gives whether there was anything to load. `warn` hears of a failure that did not stop it.
   */
  async open(
    attributes: DataAttributes,
    reason: Reason,
    call: CallOptions,
    warn: (error: Error) => void,
  ): Promise<boolean> {
    const editor = this.#editor;
    if (attributes.storageKey !== this.attributes.storageKey) this.source.forget();
    this.attributes = attributes;
    try {
      await editor.useKey(attributes.storageKey);
      await editor.catchUp();
    } catch (error) {
      // The page's data must not answer for stored examples that the next call may reach.
      if (hasCode(error, 'codeNotLoaded')) throw error;
      // With no store, only teaching is impossible.
      if (!this.source.exists(attributes) && isBlank(editor.state)) throw error;
      warn(error as Error);
    }
    const { state } = editor;
    const { storage } = state.provenance;
    if (reason === 'children' && !isPristine(state) && !state.provenance.restored) return false;
    if (storage && hasOwnExamples(state)) return true;
    return (
      (await this.show(call, {
        undoable: reason === 'attributes' && !state.provenance.restored,
      })) || !!storage
    );
  }

  /** Shows the page's data. If that fails or is gone, so are the examples that it was to replace. */
  async show(call: CallOptions, { undoable = false, fresh = false }): Promise<boolean> {
    const editor = this.#editor;
    let next: State | undefined;
    try {
      next = await this.source.load(this.attributes, { fresh }, call);
      call.signal?.throwIfAborted();
    } catch (error) {
      if (!call.signal?.aborted && !isBlank(editor.state)) editor.show(blankState(), undoable);
      throw error;
    }
    const { state } = editor;
    if (next && isPristine(state) && samePage(state, next)) {
      const { page, fitted } = next.provenance;
      editor.amend({ table: next.model.table });
      editor.annotate({ page, fitted, restored: false, update: undefined });
    } else if (next) editor.show(inheriting(state, next), undoable);
    else if (state.provenance.origin === 'page' && isPristine(state)) {
      editor.show(blankState(), undoable);
    }
    return !!next;
  }
}

/**
 * New examples leave the options as they are, unless those came from the page's data or the store,
 * which the new data takes the place of.
 */
export function inheriting({ model }: State, next: State): State {
  if (next.model.options || model.loadedAt === undefined) return next;
  return { ...next, model: { ...next.model, options: model.options, loadedAt: model.loadedAt } };
}
