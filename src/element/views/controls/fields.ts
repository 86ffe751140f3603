import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { numberIn } from '../../../features/table/infer/quantities.js';
import type { Label } from '../../../model/label.js';
import { labelText, type Palette } from '../symbols.js';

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

/** A checkbox with its text. `description` is read out in place of that. */
export function checkField(
  text: string,
  checked: boolean,
  onChange: (checked: boolean) => void,
  { name, description, disabled }: { name?: string; description?: string; disabled?: boolean } = {},
): TemplateResult {
  return html`<label class="check"
    ><input
      type="checkbox"
      name=${name ?? nothing}
      aria-label=${description ?? nothing}
      .checked=${live(checked)}
      ?disabled=${disabled}
      @change=${(event: Event) => onChange((event.target as HTMLInputElement).checked)}
    />${text}</label
  >`;
}

// A box in which the user types a class or an amount.

const SUGGESTED_CLASSES = 200;

/** Thousands as the element writes them. */
const GROUPED = /^\D*[1-9]\d{0,2}(,\d{3})+(?![\d,])/;

/** An existing class keeps its type, and a new one is a number if all the others are. */
export function typedLabel(text: string, palette: Palette): Label {
  const { classes, range } = palette;
  // Text that is no number is passed on, so that the refusal quotes it.
  if (range) {
    const amount = numberIn(GROUPED.test(text) ? text.replaceAll(',', '') : text);
    return Number.isFinite(amount) ? amount : text;
  }
  const numeric =
    classes.every((label) => typeof label === 'number') &&
    String(Number(text)) === text &&
    Number.isFinite(Number(text));
  return (
    classes.find((label) => [String(label), labelText(label, palette)].includes(text)) ??
    (numeric ? Number(text) : text)
  );
}

/** The suggestions of every such box, which names them by `list="classes"`. */
export function classList({ classes }: Palette): TemplateResult {
  return html`<datalist id="classes">
    ${classes.slice(0, SUGGESTED_CLASSES).map((label) => html`<option value=${label}></option>`)}
  </datalist>`;
}

/** With the box left empty, the button gives `usual`, if there is one. */
export function correctionForm(
  { name, action, usual }: { name: string; action: string; usual?: [Label, text: string] },
  palette: Palette,
  onLabel: (label: Label) => void,
): TemplateResult {
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    const text = form.querySelector('input')!.value.trim();
    const label = text ? typedLabel(text, palette) : usual?.[0];
    form.reset();
    if (label !== undefined) onLabel(label);
  };
  return html`<form class="correction" @submit=${onSubmit}>
    <input
      type="text"
      list="classes"
      aria-label=${name}
      placeholder=${usual?.[1] ?? name}
    /><button>${action}</button>
  </form>`;
}
