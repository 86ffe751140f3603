import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { OPTIONS, type OptionName, type Settings } from '../../model/options.js';
import type { ControlStrings } from '../locales/controls-en.js';

export interface OptionsView {
  values: Settings;
  /** These show as they were written, even if that is not valid. */
  written: Record<'k' | 'p', unknown>;
  onChange(name: OptionName, text: string): void;
}

function numberField(
  t: ControlStrings,
  { written, onChange }: OptionsView,
  name: 'k' | 'p',
): TemplateResult {
  const onInput = (event: Event): void => {
    const { value } = event.target as HTMLInputElement;
    // An input is briefly empty while it is retyped, which deserves no error message.
    if (value !== '' || event.type === 'change') onChange(name, value);
  };
  return html`<label class="field"
    ><span>${t.optionNames[name]}</span>
    <input
      type="number"
      name=${name}
      min="1"
      step=${name === 'k' ? 1 : 'any'}
      .value=${String(written[name])}
      @input=${onInput}
      @change=${onInput}
    />
  </label>`;
}

function choiceField(
  t: ControlStrings,
  { values, onChange }: OptionsView,
  name: 'metric' | 'weights' | 'scale' | 'backend',
): TemplateResult {
  const chosen = values[name];
  return html`<label class="field"
    ><span>${t.optionNames[name]}</span>
    <select
      name=${name}
      @change=${(event: Event) => onChange(name, (event.target as HTMLSelectElement).value)}
    >
      ${OPTIONS[name].choices.map((choice) => html`<option value=${choice} .selected=${live(choice === chosen)}>${t.choices[choice]}</option>`)}
    </select>
  </label>`;
}

export function optionBar(t: ControlStrings, view: OptionsView): TemplateResult {
  return html`<div class="options" role="group" aria-label=${t.options}>
    ${numberField(t, view, 'k')} ${choiceField(t, view, 'metric')}
    ${view.values.metric === 'minkowski' ? numberField(t, view, 'p') : nothing}
    ${choiceField(t, view, 'weights')} ${choiceField(t, view, 'scale')}
    ${choiceField(t, view, 'backend')}
  </div>`;
}
