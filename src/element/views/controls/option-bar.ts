import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { OPTIONS, type InForce, type OptionName, type Requested } from '../../../model/options.js';
import { METRICS, type Metric } from '../../../search/metrics/metrics.js';
import type { ControlStrings } from '../../../locales/en/controls.js';
import { choiceField } from './fields.js';

export interface OptionsView {
  values: InForce;
  requested: Requested;
  /** These show as they were written, even if that is not valid. */
  written: Record<'k' | 'p', unknown>;
  /** Whether the labels are numbers, which either task can use. */
  numeric: boolean;
  /** Whether a metric can measure the examples. */
  suits(metric: Metric): boolean;
  /** Whether the metric stays at hand. */
  plain: boolean;
  advanced: boolean;
  onAdvanced(open: boolean): void;
  onChange(name: OptionName, value: unknown): void;
}

function numberInput({ values, written, onChange }: OptionsView, name: 'k' | 'p'): TemplateResult {
  const onInput = (event: Event): void => {
    const { value } = event.target as HTMLInputElement;
    // An input is briefly empty while it is retyped, which deserves no error message.
    if (value !== '' || event.type === 'change') onChange(name, value);
  };
  return html`<input
    type="number"
    id=${name}
    name=${name}
    min="1"
    step=${name === 'k' ? 1 : 'any'}
    .value=${String(/^\s*auto/i.test(String(written[name])) ? values[name] : written[name])}
    @input=${onInput}
    @change=${onInput}
  />`;
}

function kField(t: ControlStrings, view: OptionsView): TemplateResult {
  const { values, requested, onChange } = view;
  const onToggle = (event: Event): void =>
    onChange('k', (event.target as HTMLInputElement).checked ? 'auto' : values.k);
  return html`<div class="field">
    <span><label for="k">${t.optionNames.k}</label></span>
    <div class="with-auto">
      ${numberInput(view, 'k')}
      <label class="check"
        ><input
          type="checkbox"
          name="auto-k"
          aria-label="${t.auto}: ${t.autoK}"
          .checked=${live(requested.k === 'auto')}
          @change=${onToggle}
        />${t.auto}</label
      >
    </div>
  </div>`;
}

function optionField(
  t: ControlStrings,
  { values, requested, suits, onChange }: OptionsView,
  name: 'metric' | 'weights' | 'scale' | 'task' | 'backend',
): TemplateResult {
  const names = { ...t.choices, ...t.taskNames };
  const resolved = requested[name] !== values[name];
  const offered = OPTIONS[name].choices.filter(
    (choice) => name !== 'metric' || suits(choice as Metric) || choice === values.metric,
  );
  const choices = offered.map(
    (choice) =>
      [
        choice,
        choice === 'auto' && resolved ? t.autoChoice(names[values[name]]) : names[choice],
      ] as const,
  );
  return choiceField(
    t.optionNames[name],
    choices,
    requested[name],
    (choice) => onChange(name, choice),
    name,
  );
}

/** `{}` weighs all classes alike even where a loaded model has weights of its own, which `null` would bring back. */
function classWeightsField(
  t: ControlStrings,
  { values: { classWeights = {} }, onChange }: OptionsView,
): TemplateResult {
  const kind =
    classWeights === 'balanced'
      ? classWeights
      : Object.keys(classWeights).length > 0
        ? 'custom'
        : 'equal';
  const kinds = [...new Set(['equal', 'balanced', kind] as const)];
  const choose = (chosen: string): void =>
    onChange('classWeights', chosen === 'balanced' ? chosen : {});
  return choiceField(
    t.optionNames.classWeights,
    kinds.map((each) => [each, t.classWeightings[each]]),
    kind,
    choose,
    'classWeights',
  );
}

/** The usual shares, and the one in force if it is another. */
function shareField(
  t: ControlStrings,
  { values, onChange }: OptionsView,
  name: 'coverage' | 'unknown',
  usual: (number | undefined)[],
): TemplateResult {
  const choices = [...new Set([...usual, values[name]])].map(
    (share) =>
      [
        share,
        share === undefined ? t.off : t.percent(share, Number((share * 100) % 1 > 1e-6)),
      ] as const,
  );
  return choiceField(
    t.optionNames[name],
    choices,
    values[name],
    (share) => onChange(name, share ?? null),
    name,
  );
}

export function optionBar(t: ControlStrings, view: OptionsView): TemplateResult {
  const { metric, task, p, classWeights = {} } = view.values;
  // A field that does not apply is hidden, unless its value may be the cause of an error.
  const showsP = METRICS[metric].order === undefined || view.written.p !== p;
  const showsClassWeights = task !== 'regression' || Object.keys(classWeights).length > 0;
  const distance = html`${optionField(t, view, 'metric')}
  ${showsP ? html`<label class="field"><span>${t.optionNames.p}</span>${numberInput(view, 'p')}</label>` : nothing}`;
  const onToggle = (event: Event): void =>
    view.onAdvanced((event.target as HTMLDetailsElement).open);
  return html`<div class="option-bar" role="group" aria-label=${t.options}>
    <div class="options">
      ${kField(t, view)} ${view.plain ? distance : nothing}
      ${view.numeric || view.requested.task !== 'auto' ? optionField(t, view, 'task') : nothing}
    </div>
    <details part="advanced" .open=${view.advanced} @toggle=${onToggle}>
      <summary>${t.advanced}</summary>
      <div class="options">
        ${view.plain ? nothing : distance} ${optionField(t, view, 'weights')}
        ${optionField(t, view, 'scale')} ${showsClassWeights ? classWeightsField(t, view) : nothing}
        ${shareField(t, view, 'coverage', [...(task === 'regression' ? [] : [undefined]), 0.8, 0.9, 0.95, 0.99])}
        ${shareField(t, view, 'unknown', [undefined, 0.01, 0.05, 0.1])}
        ${optionField(t, view, 'backend')}
      </div>
    </details>
  </div>`;
}
