import { html, noChange, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { Feature, NumberFeature, TextFeature } from '../../core.js';
import type { Context } from '../context.js';

/** More inputs than this start folded away. */
const SHOWN_INPUTS = 14;
const FOLDED_INPUTS = 6;

/** Writes to an input only when it holds another number, so that typing `1.50` is not disturbed. */
function numberInput({ query }: Context, feature: NumberFeature): TemplateResult {
  const value = query.row[feature.column];
  const onInput = (event: Event): void =>
    query.setNumbers([feature, (event.target as HTMLInputElement).valueAsNumber]);
  return html`<input
    part="input"
    type="number"
    step="any"
    name=${feature.name}
    aria-invalid=${Number.isNaN(value)}
    .valueAsNumber=${Number.isFinite(value) ? live(value) : noChange}
    @input=${onInput}
  />`;
}

function textInput({ query, t }: Context, feature: TextFeature): TemplateResult {
  const { name, column, categories } = feature;
  const chosen = categories.findIndex((_, i) => query.row[column + i] === 1);
  const onChange = (event: Event): void =>
    query.setCategory(feature, (event.target as HTMLSelectElement).selectedIndex);
  return html`<select part="input" name=${name} @change=${onChange}>
    ${categories.map((category, i) => html`<option .selected=${live(i === chosen)}>${category}</option>`)}
    <option value="" .selected=${live(chosen < 0)}>${t.unknownCategory}</option>
  </select>`;
}

export function inputs(
  context: Context,
  features: Feature[],
  expanded: boolean,
  toggle: () => void,
): TemplateResult {
  const { t } = context;
  const folds = features.length > SHOWN_INPUTS;
  const shown = folds && !expanded ? features.slice(0, FOLDED_INPUTS) : features;
  return html`<fieldset part="inputs" class="inputs">
    <legend class="heading">${t.query}</legend>
    <div class="fields ${folds && expanded ? 'many' : ''}">
      ${shown.map(
        (feature) =>
          html`<label class="field"
            ><span title=${feature.name}>${feature.name}</span
            >${feature.kind === 'number' ? numberInput(context, feature) : textInput(context, feature)}</label
          >`,
      )}
    </div>
    ${folds ? html`<button class="link" aria-expanded=${expanded} @click=${toggle}>${expanded ? t.fewerFeatures : t.allFeatures(features.length)}</button>` : nothing}
  </fieldset>`;
}
