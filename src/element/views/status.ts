import { html, nothing, type TemplateResult } from 'lit';
import { word } from '../../base/wording.js';
import type { Strings } from '../../locales/en/element.js';

/** Without a `fraction` the bar only shows that work goes on. */
export function progress(
  t: Strings,
  text: string,
  fraction?: number,
  cancel?: () => void,
): TemplateResult {
  return html`<div class="progress-anchor">
    <div part="progress" class="progress">
      <label>${text} <progress value=${fraction ?? nothing}></progress></label>
      ${cancel && html`<button @click=${cancel}>${t.cancel}</button>`}
    </div>
  </div>`;
}

export function errorText(t: Strings, error: Error): unknown {
  return word(error, t.errors) ?? html`<span lang="en" dir="ltr">${error.message}</span>`;
}

export function errorMessage(t: Strings, error: Error): TemplateResult {
  return html`<div part="error" class="banner error" role="alert">
    <p><strong>${t.errorTitle}</strong> ${errorText(t, error)}</p>
  </div>`;
}

/** `action` is the button that opens a file, where there are controls. */
export function emptyState(
  t: Strings,
  { waiting, action }: { waiting: boolean; action?: TemplateResult },
): TemplateResult {
  if (waiting) {
    return html`<div part="empty" class="empty waiting"><p class="hint">${t.tasks.load}</p></div>`;
  }
  return html`<div part="empty" class="empty">
    <svg viewBox="0 0 72 48" aria-hidden="true">
      <circle class="ring" cx="36" cy="24" r="20"></circle>
      <circle class="c0" cx="26" cy="17" r="4"></circle>
      <circle class="c0" cx="31" cy="35" r="4"></circle>
      <circle class="c0" cx="6" cy="28" r="4"></circle>
      <path class="c1" d="M47 16l5 9H42ZM65 32l5 9H60Z"></path>
    </svg>
    <p><strong>${t.emptyTitle}</strong></p>
    <p class="hint">${action ? t.dropHint : t.emptyHint}</p>
    ${action}
  </div>`;
}
