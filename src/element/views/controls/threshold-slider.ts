/** For two classes: how a threshold trades the cases caught against the false alarms. */
import { html, type TemplateResult } from 'lit';
import type { Evaluation } from '../../../features/validation/class-details.js';
import type { Factors } from '../../../model/options.js';
import type { ControlStrings } from '../../../locales/en/controls.js';
import { labelText, type Palette } from '../symbols.js';

export interface ThresholdView {
  palette: Palette;
  /** The option in force, and the slider's place once the user has moved it. */
  threshold?: Factors;
  tried?: number;
  onTry(threshold: number): void;
  /** Nothing gives the plain majority back. */
  onUse(threshold?: Factors): void;
}

export function thresholdSlider(
  t: ControlStrings,
  roc: NonNullable<Evaluation['roc']>,
  view: ThresholdView,
): TemplateResult {
  const { label, positives, negatives, points } = roc;
  const inForce = view.threshold?.[label];
  const value = view.tried ?? inForce ?? 0.5;
  const { caught = 0, falseAlarms = 0 } =
    points.findLast(({ threshold }) => threshold * (1 + 1e-9) >= value) ?? {};
  const bar = (colour: string, part: number, whole: number, text: string): TemplateResult =>
    html`<li>
      <span>${text}</span>
      <svg class="bar ${colour}" aria-hidden="true">
        <rect width="${(100 * part) / whole || 0}%" height="100%" rx="4"></rect>
      </svg>
      <span class="number">${t.partOf(part, whole)}</span>
    </li>`;
  return html`<div part="threshold" class="threshold">
    <label>
      <span>${t.callFrom(labelText(label, view.palette), t.percent(value))}</span>
      <input
        type="range"
        name="threshold"
        min="0"
        max="1"
        step="0.01"
        .value=${String(value)}
        @input=${(event: Event) => view.onTry((event.target as HTMLInputElement).valueAsNumber)}
      />
    </label>
    <ul class="probabilities">
      ${bar('c2', caught, positives, t.caught)}${bar('c4', falseAlarms, negatives, t.falseAlarms)}
    </ul>
    <div class="row">
      <button ?disabled=${value === inForce} @click=${() => view.onUse({ [label]: value })}>
        ${t.useThreshold}
      </button>
      <button ?hidden=${!view.threshold} @click=${() => view.onUse()}>${t.dropThreshold}</button>
    </div>
  </div>`;
}
