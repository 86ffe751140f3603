import { html, nothing, type TemplateResult } from 'lit';
import type { ExplanationStrings } from '../../../locales/en/explanation.js';
import type { Scene } from '../../live-query.js';
import { SHADES, withSymbol } from '../symbols.js';

const SHOWN_CLASSES = 60;

export function legend(t: ExplanationStrings, scene: Scene): TemplateResult {
  const { classes, range, label = t.label } = scene;
  if (range) {
    return html`<p part="legend" class="legend shades">
      <span class="labelled hint"><span>${label}</span></span> ${t.amount(range[0], range)}
      <span class="ramp" .style=${`background:linear-gradient(90deg,${SHADES})`}></span>
      ${t.amount(range[1], range)}
    </p>`;
  }
  const hidden = classes.length - SHOWN_CLASSES;
  return html`<ul part="legend" class="legend" aria-label=${t.legend}>
    ${classes.slice(0, SHOWN_CLASSES).map((each) => html`<li>${withSymbol(each, scene)}</li>`)}
    ${hidden > 0 ? html`<li class="hint">${t.more(hidden)}</li>` : nothing}
  </ul>`;
}
