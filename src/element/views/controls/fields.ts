import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';

/** A labelled list of values with their texts. */
export function choiceField<Value>(
  title: string,
  choices: readonly (readonly [Value, string])[],
  chosen: Value,
  onChoice: (value: Value) => void,
  name?: string,
): TemplateResult {
  const onChange = (event: Event): void =>
    onChoice(choices[(event.target as HTMLSelectElement).selectedIndex][0]);
  return html`<label class="field"
    ><span>${title}</span>
    <select name=${name ?? nothing} @change=${onChange}>
      ${choices.map(([value, text]) => html`<option value=${String(value ?? '')} .selected=${live(value === chosen)}>${text}</option>`)}
    </select>
  </label>`;
}
