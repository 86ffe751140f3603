import { html, nothing, type TemplateResult } from 'lit';
import type { TableReport } from '../../preprocess/training-set.js';
import type { Plan } from '../../search/planner/plan.js';
import type { Activity } from '../../state/activity.js';
import { wordNote } from '../../table/notes.js';
import type { Strings } from '../locales/en.js';

const SHOWN_NOTES = 100;
const SHOWN_FEATURES = 20;

export function progress(t: Strings, activity: Activity, cancellable: boolean): TemplateResult {
  return html`<div class="progress-anchor">
    <div part="progress" class="progress">
      <label>${t.tasks[activity.task]} <progress .value=${activity.fraction}></progress></label>
      ${cancellable ? html`<button @click=${activity.cancel}>${t.cancel}</button>` : nothing}
    </div>
  </div>`;
}

export function errorMessage(t: Strings, error: Error): TemplateResult {
  return html`<div part="error" class="banner error" role="alert">
    <p><strong>${t.errorTitle}</strong> <span lang="en">${error.message}</span></p>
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

function reportLines(
  t: Strings,
  { label, features, ignored, unlabelled, details }: TableReport,
): string[] {
  const names =
    features.slice(0, SHOWN_FEATURES).join(', ') +
    (features.length > SHOWN_FEATURES ? ` ${t.more(features.length - SHOWN_FEATURES)}` : '');
  const lines = [
    t.reportColumns(label, names),
    ...ignored.map(({ column }, i) => t.ignored(column, wordNote(details.ignored[i], t.notes))),
    ...(unlabelled > 0 ? [t.unlabelled(unlabelled)] : []),
    ...details.notes.map((note) => wordNote(note, t.notes)),
  ];
  return lines.length > SHOWN_NOTES
    ? [...lines.slice(0, SHOWN_NOTES), t.more(lines.length - SHOWN_NOTES)]
    : lines;
}

export interface FooterView {
  size: number;
  features: number;
  classes: number;
  plan?: Plan;
  report?: TableReport;
}

export function footer(
  t: Strings,
  { size, features, classes, plan, report }: FooterView,
): TemplateResult {
  const lines = report && reportLines(t, report);
  return html`<div part="footer" class="footer">
    <span>${t.summary(size, features, classes)}</span>
    ${
      plan
        ? html`<details part="backend">
            <summary>${t.answeredBy(t.choices[plan.backend])}</summary>
            <p lang="en">${plan.reason}</p>
          </details>`
        : nothing
    }
    ${
      lines
        ? html`<details part="report">
            <summary>${t.report} (${lines.length})</summary>
            <ul>
              ${lines.map((line) => html`<li>${line}</li>`)}
            </ul>
          </details>`
        : nothing
    }
  </div>`;
}
