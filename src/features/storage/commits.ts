/**
 * This tab's changes to an editor's state. Each goes the same way: read what other tabs have stored, prepare
 * the change aside, store it, and only then swap it in and note how to undo it.
 */
import { withProgress, type CallOptions } from '../../base/call.js';
import { hasCode } from '../../base/error.js';
import { modelError } from '../../model/messages.js';
import type { EditReader } from '../../model/session.js';
import type { Editor } from './editor.js';
import type { Direction, Earlier, Step } from './history.js';
import { isPristine, withProvenance, type State } from './provenance.js';
import { earlierOf, inverseOf, prepareStateEdit, remainderOf, withEarlier } from './state-edit.js';

/**
 * `read` checks the caller's input against a model, again if another tab comes between. With
 * `epoch`, the edit is refused if ids have changed their meaning since then.
 */
export async function edit(
  editor: Editor,
  read: EditReader,
  call: CallOptions,
  epoch?: number,
): Promise<void> {
  for (let attempt = call; ; attempt = { signal: call.signal }) {
    await editor.catchUp();
    if (epoch !== undefined && epoch !== editor.epoch) throw modelError('replacedElsewhere');
    if (
      await tryEdit(editor, read, attempt, (inverse) => inverse && editor.history.record(inverse))
    ) {
      return;
    }
  }
}

/** `next` makes the new state from the present one, again if another tab comes between. */
export async function replace(
  editor: Editor,
  next: (present: State) => State | Promise<State>,
  signal?: AbortSignal,
): Promise<void> {
  for (;;) {
    const failure = await editor.catchUp().then(
      () => undefined,
      (error: unknown) => ({ error }),
    );
    const state = await next(editor.state);
    signal?.throwIfAborted();
    if (failure && (!editor.log || hasCode(failure.error, 'storageRefused'))) {
      // A page whose storage is blocked can still show its own data.
      if (!isPristine(state) || editor.state.provenance.storage!.mirrored) throw failure.error;
      return editor.show(state, true);
    }
    // Entries that cannot be opened can still be replaced.
    const present = failure ? await editor.log!.skip(editor.state) : editor.state;
    if (await tryReplace(editor, present, state, (inverse) => editor.history.record(inverse))) {
      return;
    }
  }
}

/** Whether there was a step to take. */
export async function travel(
  editor: Editor,
  direction: Direction,
  call: CallOptions,
): Promise<boolean> {
  let moved = false;
  for (let attempt = call; !moved; attempt = { signal: call.signal }) {
    await editor.catchUp();
    const step = editor.history.next(direction);
    if (!step) return withProgress(attempt, () => false);
    const note = (inverse?: Step): void => {
      editor.history.took(direction, inverse);
      moved = !!inverse;
    };
    if (step.type === 'replace') {
      await withProgress(attempt, () => {});
      await tryReplace(editor, editor.state, step.state, note);
    } else {
      await tryEdit(
        editor,
        ({ examples }, { signal }) => remainderOf(examples, step, signal),
        attempt,
        note,
        step.earlier,
      );
    }
  }
  return true;
}

/** False if another tab wrote first. An edit of no examples is not stored, and has no inverse. An undo or a redo brings back what was `restored`. */
async function tryEdit(
  editor: Editor,
  read: EditReader,
  given: CallOptions,
  note: (inverse?: Step) => void,
  restored?: Earlier,
): Promise<boolean> {
  const state = editor.state;
  const { model } = state;
  const earlier = earlierOf(model);
  const prepared = await withProgress(given, async (call) => {
    const edit = await read(model, call);
    if (!edit) return undefined;

    const commit = await prepareStateEdit(state, edit, call.signal);
    return { edit, commit, inverse: await inverseOf(model.examples, edit, call.signal) };
  });
  if (!prepared) {
    note();
    return true;
  }
  const log = editor.log;
  const storage = await log?.writeEdit(state, prepared.edit);
  if (log && !storage) return false;
  note({ ...prepared.inverse, earlier });
  editor.set(withProvenance(withEarlier(prepared.commit(), restored), { storage }));
  if (log?.needsSnapshot(editor.state)) {
    // The edit is safe already. If there is no room for a snapshot, the log simply stays longer.
    const shorter = await log.writeWhole(editor.state).catch(() => undefined);
    if (shorter) editor.annotate({ storage: shorter });
  }
  return true;
}

/** False if another tab wrote first. */
async function tryReplace(
  editor: Editor,
  present: State,
  next: State,
  note: (inverse: Step) => void,
): Promise<boolean> {
  const storage = await editor.log?.writeReplacement(present, next);
  if (editor.log && !storage) return false;
  note({ type: 'replace', state: present });
  editor.set(withProvenance(next, { storage }));
  return true;
}
