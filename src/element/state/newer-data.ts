/** Finds whether the page's data has changed under the user's edits, and moves on to it. It loads on demand. */
import { hasCode } from '../../base/error.js';
import type { Editor } from '../../features/storage/editor.js';
import { editsOf, samePage, type State } from '../../features/storage/provenance.js';
import { pageError } from './messages.js';
import { inheriting, type PageLoader } from './page-loader.js';
import { beganAs, fits, orphanedValues, rebase } from './rebase.js';

/** Where the checksum is of an earlier format, the examples themselves are compared. */
export async function isSameData(
  state: State,
  latest: State,
  signal?: AbortSignal,
): Promise<boolean> {
  if (state.provenance.page?.ofRecords) return samePage(state, latest);
  return beganAs(state, latest.model, signal);
}

/** Notes that the page's data is still what the examples began from. A stored model thereby gets its table back. */
export function confirm(editor: Editor, latest?: State): void {
  const { model, provenance } = editor.state;
  editor.amend({ table: model.table ?? latest?.model.table });
  editor.annotate({
    update: undefined,
    page: latest?.provenance.page ?? provenance.page,
    fitted: provenance.fitted ?? latest?.provenance.fitted,
  });
}

/**
 * Fetches the page's data, to compare it with the version that the examples began from. It may run
 * outside the queue, and gives a step to take in it.
 */
export async function compare(
  editor: Editor,
  loader: PageLoader,
  signal: AbortSignal,
): Promise<() => Promise<void>> {
  const compared = editor.state;
  const { page } = compared.provenance;
  const stillWanted = (): boolean => !signal.aborted && samePage(editor.state, compared);
  let latest: State | undefined;
  try {
    latest = await loader.source.loadLatest(loader.attributes, page, { signal });
  } catch (error) {
    // To be offline says nothing about the data.
    if (hasCode(error, 'codeNotLoaded')) throw error;
    if (signal.aborted || hasCode(error, 'fetchFailed')) return async () => {};
    return async () => {
      if (!stillWanted()) return;
      editor.annotate({ update: { orphans: [] } });
      throw error;
    };
  }
  return async () => {
    if (!stillWanted()) return;
    const { state } = editor;
    if (latest && !(await isSameData(state, latest, signal))) {
      editor.annotate({
        update: {
          fits: fits(state.model, latest.model),
          orphans: orphanedValues(state, latest.model),
        },
      });
    } else confirm(editor, latest);
  };
}

/** The page's latest data, with the examples that the user added and the labels that they corrected. */
export function moveOn(present: State, latest: State, signal?: AbortSignal): Promise<State> {
  const { added, corrected } = editsOf(present);
  if (added + corrected > 0 && !fits(present.model, latest.model)) {
    throw pageError('editsDoNotFit', { edits: added + corrected });
  }
  return rebase(present, inheriting(present, latest), false, signal);
}
