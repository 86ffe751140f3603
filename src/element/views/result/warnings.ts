import { html, nothing, type TemplateResult } from 'lit';
import type { Warning } from '../../../base/error.js';
import type { Strings } from '../../../locales/en/element.js';
import { reworded } from '../../../locales/messages.js';

const SHOWN_WARNINGS = 6;

/** The list of warnings, which scrolls beyond a few. `lines` come first, already worded. `mend` may give a warning a button. */
export function warningList(
  t: Strings,
  warnings: readonly Warning[],
  lines: string[] = [],
  mend?: (warning: Warning) => unknown,
): TemplateResult | typeof nothing {
  const all: unknown[] = [
    ...lines,
    ...warnings.slice(0, 100).map((each) => [reworded(each, t.warnings), mend?.(each)]),
  ];
  if (all.length === 0) return nothing;
  if (warnings.length > 100) all.push(t.more(warnings.length - 100));
  return html`<ul
    part="warnings"
    class="warnings"
    aria-label=${t.doubts}
    tabindex=${all.length > SHOWN_WARNINGS ? 0 : nothing}
  >
    ${all.map((text) => html`<li>${text}</li>`)}
  </ul>`;
}
