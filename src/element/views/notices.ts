import { html, nothing, type TemplateResult } from 'lit';
import { editsOf, hasOwnExamples, type PageUpdate } from '../../features/storage/provenance.js';
import type { Strings } from '../../locales/en/element.js';
import { withNotices, type NoticeStrings } from '../../locales/en/notices.js';
import type { Consent, Question } from '../consent.js';
import { ignoreFailure } from '../host.js';
import type { ElementSession } from '../state/element-session.js';

/** The banners that say which data answers, and that ask before work is lost. */

function banner(
  text: string,
  role: 'alert' | 'status',
  ...buttons: TemplateResult[]
): TemplateResult {
  return html`<div part="notice" class="banner">
    <p role=${role}>${text}</p>
    ${buttons}
  </div>`;
}

function button(text: string, onPress: () => void, primary = false): TemplateResult {
  return html`<button class=${primary ? 'primary' : ''} @click=${onPress}>${text}</button>`;
}

function questionNotice(t: NoticeStrings, { kind, answer }: Question): TemplateResult {
  return banner(
    t.questions[kind],
    'alert',
    button(t.answers[kind], () => answer(true)),
    button(t.keep, () => answer(false), true),
  );
}

function storedNotice(t: NoticeStrings, onDiscard: () => void): TemplateResult {
  return banner(t.stored, 'status', button(t.discardStored, onDiscard));
}

function updateNotice(
  t: NoticeStrings,
  {
    stored,
    added,
    removed,
    corrected,
    fits,
    orphans,
  }: PageUpdate & ReturnType<typeof editsOf> & { stored: boolean },
  onAccept: () => void,
): TemplateResult {
  if (fits === undefined) return banner(t.dataChanged(stored), 'status');
  const sentences = [
    t.dataChanged(stored),
    added > 0 && (fits ? t.additionsKept(added) : t.additionsLost(added)),
    fits && orphans.length > 0 && t.orphans(orphans),
    corrected > 0 && (fits ? t.correctionsKept(corrected) : t.correctionsLost(corrected)),
    removed > 0 && t.removalsLost(removed),
  ];
  return banner(
    sentences.filter(Boolean).join(' '),
    'status',
    button(t.useNewData, onAccept, true),
  );
}

function undoNotice(
  t: NoticeStrings,
  orphans: string[],
  onUndo: () => void,
  onClose: () => void,
): TemplateResult {
  return banner(
    orphans.length > 0 ? `${t.nowPageData} ${t.orphans(orphans)}` : t.nowPageData,
    'status',
    button(t.undo, onUndo),
    button(t.close, onClose),
  );
}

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
  render(strings: Strings, offersUndo: boolean): TemplateResult | typeof nothing {
    const t = withNotices(strings);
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
