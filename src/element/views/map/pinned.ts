import { html, type TemplateResult } from 'lit';
import type { ExplanationStrings } from '../../../locales/en/explanation.js';
import type { Classification } from '../../../model/answers.js';
import { verdictTexts } from '../result/result.js';
import { withSymbol, type Palette } from '../symbols.js';

/** The prediction in a line of one height, for screens that cannot show the whole of it beside the map. */
export function pinned(
  t: ExplanationStrings,
  result: Classification | undefined,
  palette: Palette,
): TemplateResult {
  const label = result?.label ?? undefined;
  const [text, agreement] = label === undefined ? ['–'] : verdictTexts(t, result!, palette);
  return html`<p part="pinned" class="pinned" aria-hidden="true">
    <strong>${label === undefined ? text : withSymbol(label, palette, text)}</strong>
    <span class="hint">${agreement}</span>
  </p>`;
}
