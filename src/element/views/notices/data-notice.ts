import { nothing, type TemplateResult } from 'lit';
import type { ElementSession } from '../../state/element-session.js';
import { editsOf, hasOwnExamples } from '../../../features/storage/provenance.js';
import type { Consent } from '../../consent.js';
import { ignoreFailure } from '../../ignore-failure.js';
import type { Strings } from '../../../locales/en/element.js';
import { questionNotice, storedNotice, undoNotice, updateNotice } from './notices.js';

/** Says when the examples in force are not the page's own data, and offers the way to that and back. */
export class DataNotice {
  readonly #session: ElementSession;
  readonly #consent: Consent;
  readonly #redraw: () => void;
  /** The examples' version after one of these buttons was pressed. Undo is offered until it changes. */
  #reached?: number;
  /** The values of the user's additions that the data then lacked. */
  #orphans: string[] = [];

  constructor(session: ElementSession, consent: Consent, redraw: () => void) {
    this.#session = session;
    this.#consent = consent;
    this.#redraw = redraw;
  }

  /** `offersUndo` is false where the controls have a button for that. */
  render(t: Strings, offersUndo: boolean): TemplateResult | typeof nothing {
    const session = this.#session;
    const { state } = session;
    const { update, restored, storage } = state.provenance;
    const { question } = this.#consent;
    if (question) return questionNotice(t, question);
    if (update) {
      const edits = editsOf(state);
      const lost = edits.added + edits.corrected > 0 && !update.fits;
      const accept = (): void =>
        this.#consent.ask('replace', lost, () =>
          this.#follow(lost ? session.reset({}) : session.refresh({}), update.orphans),
        );
      return updateNotice(t, { ...edits, ...update, stored: !!storage?.mirrored }, accept);
    }
    if (restored && session.hasPageData && hasOwnExamples(state)) {
      return storedNotice(t, () =>
        this.#consent.ask('discard', true, () => this.#follow(session.reset({}))),
      );
    }
    const worthSaying = offersUndo || this.#orphans.length > 0;
    if (!worthSaying || this.#reached !== session.examplesVersion || !session.can('undo')) {
      return nothing;
    }
    return undoNotice(
      t,
      this.#orphans,
      () => ignoreFailure(session.travel('undo', {})),
      () => this.#reach(undefined),
    );
  }

  #follow(change: Promise<void>, orphans: string[] = []): void {
    this.#orphans = orphans;
    ignoreFailure(change.then(() => this.#reach(this.#session.examplesVersion)));
  }

  #reach(version: number | undefined): void {
    this.#reached = version;
    this.#redraw();
  }
}
