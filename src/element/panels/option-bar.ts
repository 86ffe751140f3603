import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { OPTIONS } from '../../model/options.js';
import type { Context } from '../context.js';

function numberField({ t, host, controller }: Context, name: 'k' | 'p'): TemplateResult {
  const onInput = (event: Event): void => {
    const { value } = event.target as HTMLInputElement;
    // An input is briefly empty while it is retyped, which deserves no error message.
    if (value !== '' || event.type === 'change') controller.setOption(name, value);
  };
  return html`<label class="field"
    ><span>${t.optionNames[name]}</span>
    <input
      type="number"
      name=${name}
      min="1"
      step=${name === 'k' ? 1 : 'any'}
      .value=${String(host[name])}
      @input=${onInput}
      @change=${onInput}
    />
  </label>`;
}

function choiceField(
  { t, host, controller }: Context,
  name: 'metric' | 'weights' | 'scale' | 'backend',
): TemplateResult {
  const chosen = host.options[name];
  return html`<label class="field"
    ><span>${t.optionNames[name]}</span>
    <select
      name=${name}
      @change=${(event: Event) => controller.setOption(name, (event.target as HTMLSelectElement).value)}
    >
      ${OPTIONS[name].choices.map((choice) => html`<option value=${choice} .selected=${live(choice === chosen)}>${t.choices[choice]}</option>`)}
    </select>
  </label>`;
}

export function optionBar(context: Context): TemplateResult {
  return html`<div class="options" role="group" aria-label=${context.t.options}>
    ${numberField(context, 'k')} ${choiceField(context, 'metric')}
    ${context.host.options.metric === 'minkowski' ? numberField(context, 'p') : nothing}
    ${choiceField(context, 'weights')} ${choiceField(context, 'scale')}
    ${choiceField(context, 'backend')}
  </div>`;
}
