import { html, nothing, type TemplateResult } from 'lit';
import { word } from '../../../base/wording.js';
import type { TableReport } from '../../../features/table/fit-table.js';
import type { ExplanationStrings } from '../../../locales/en/explanation.js';
import type { Plan } from '../../../search/planner/plan.js';

const SHOWN_NOTES = 100;
const SHOWN_FEATURES = 20;

function reportLines(
  t: ExplanationStrings,
  { label, features, ignored, unlabelled, notes, details }: TableReport,
): string[] {
  const names =
    features.slice(0, SHOWN_FEATURES).join(', ') +
    (features.length > SHOWN_FEATURES ? ` ${t.more(features.length - SHOWN_FEATURES)}` : '');
  const lines = [
    t.reportColumns(label, names),
    ...ignored.map(({ column, reason }, i) =>
      t.ignored(column, word(details.ignored[i], t.notes) ?? reason),
    ),
    ...(unlabelled > 0 ? [t.unlabelled(unlabelled)] : []),
    ...details.notes.map((note, i) => word(note, t.notes) ?? notes[i]),
  ];
  return lines.length > SHOWN_NOTES
    ? [...lines.slice(0, SHOWN_NOTES), t.more(lines.length - SHOWN_NOTES)]
    : lines;
}

function reasonFor({ reasons }: ExplanationStrings, { reason, clauses }: Plan): TemplateResult {
  const worded = clauses.map((clause) => word(clause, reasons));
  return worded.includes(undefined)
    ? html`<p lang="en" dir="ltr">${reason}</p>`
    : html`<p>${worded.join('')}</p>`;
}

interface FooterView {
  size: number;
  features: number;
  /** A regression has none. */
  classes?: number;
  plan?: Plan;
  report?: TableReport;
}

export function footer(
  t: ExplanationStrings,
  { size, features, classes, plan, report }: FooterView,
): TemplateResult {
  const lines = report && reportLines(t, report);
  return html`<div part="footer" class="footer">
    <span>${t.summary(size, features, classes)}</span>
    ${
      plan
        ? html`<details part="backend">
            <summary>${t.answeredBy(t.choices[plan.backend])}</summary>
            ${reasonFor(t, plan)}
          </details>`
        : nothing
    }
    ${
      lines
        ? html`<details part="report">
            <summary>${t.report} (${t.number(lines.length)})</summary>
            <ul>
              ${lines.map((line) => html`<li>${line}</li>`)}
            </ul>
          </details>`
        : nothing
    }
  </div>`;
}
