/** The banners that say which data answers, and that ask before work is lost. */
import { html, type TemplateResult } from 'lit';
import type { editsOf, PageUpdate } from '../../../features/storage/provenance.js';
import type { Question } from '../../consent.js';
import type { Strings } from '../../../locales/en/element.js';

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

export function questionNotice(t: Strings, { kind, answer }: Question): TemplateResult {
  return banner(
    t.questions[kind],
    'alert',
    button(t.answers[kind], () => answer(true)),
    button(t.keep, () => answer(false), true),
  );
}

export function storedNotice(t: Strings, onDiscard: () => void): TemplateResult {
  return banner(t.stored, 'status', button(t.discardStored, onDiscard));
}

export function updateNotice(
  t: Strings,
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

export function undoNotice(
  t: Strings,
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
