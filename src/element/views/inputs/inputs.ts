import { html, noChange, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { DAY_MS } from '../../../features/table/plugin.js';
import type { Strings } from '../../../locales/en/element.js';
import type { Feature, NumberFeature, RawFeature, TextFeature } from '../../../model/inspection.js';
import type { LiveQuery } from '../../live-query.js';
import { showsDates } from '../values.js';

/** More inputs than this start folded away. */
const SHOWN_INPUTS = 14;
const FOLDED_INPUTS = 6;

/** A browser lays out about this many controls without a pause, so more are unfolded in pages. */
const PAGE = 1000;

interface InputsView {
  features: Feature[];
  query: LiveQuery;
  /** Whether all inputs start folded away. */
  opaque: boolean;
  /** How many pages are unfolded. */
  pages: number;
  onPages(pages: number): void;
}

/** Writes to an input only when it holds another number, so that typing `1.50` is not disturbed. */
function numberInput(query: LiveQuery, feature: NumberFeature): TemplateResult {
  const value = query.row[feature.column];
  return html`<input
    part="input"
    type="number"
    step="any"
    name=${feature.name}
    aria-invalid=${Number.isNaN(value)}
    .valueAsNumber=${Number.isFinite(value) ? live(value) : noChange}
    @input=${(event: Event) => query.setNumbers([feature, (event.target as HTMLInputElement).valueAsNumber])}
  />`;
}

function dateInput(query: LiveQuery, feature: NumberFeature): TemplateResult {
  const value = query.row[feature.column];
  return html`<input
    part="input"
    type="date"
    name=${feature.name}
    aria-invalid=${Number.isNaN(value)}
    .valueAsNumber=${Number.isFinite(value) ? live(Math.floor(value) * DAY_MS) : noChange}
    @input=${(event: Event) => query.setNumbers([feature, (event.target as HTMLInputElement).valueAsNumber / DAY_MS])}
  />`;
}

/** A missing step is filled in with the mean, which may lie between two. */
function levelInput(t: Strings, query: LiveQuery, feature: NumberFeature): TemplateResult {
  const value = query.row[feature.column];
  return html`<select
    part="input"
    name=${feature.name}
    @change=${(event: Event) => query.setNumbers([feature, (event.target as HTMLSelectElement).selectedIndex])}
  >
    ${feature.levels!.map((level, i) => html`<option .selected=${live(i === value)}>${level}</option>`)}
    <option hidden .selected=${live(feature.levels![value] === undefined)}>
      ${t.betweenLevels}
    </option>
  </select>`;
}

/** A composition, as in Chinese, is not disturbed: the box is written to only when it holds another text. */
function textBox(t: Strings, query: LiveQuery, feature: RawFeature): TemplateResult {
  return html`<textarea
    part="input"
    name=${feature.name}
    rows="3"
    dir="auto"
    placeholder=${t.typeHere}
    .value=${live(query.row.texts?.[0][feature.text] ?? '')}
    @input=${(event: Event) => query.setText(feature, (event.target as HTMLTextAreaElement).value)}
  ></textarea>`;
}

function inputFor(t: Strings, query: LiveQuery, feature: Feature): TemplateResult {
  if ('text' in feature) return textBox(t, query, feature);
  if (feature.kind === 'text') return categoryInput(t, query, feature);
  if (feature.levels) return levelInput(t, query, feature);
  return showsDates(feature) ? dateInput(query, feature) : numberInput(query, feature);
}

function categoryInput(t: Strings, query: LiveQuery, feature: TextFeature): TemplateResult {
  const { name, column, categories } = feature;
  const chosen = categories.findIndex((_, i) => query.row[column + i] === 1);
  const onChange = (event: Event): void =>
    query.setCategory(feature, (event.target as HTMLSelectElement).selectedIndex);
  return html`<select part="input" name=${name} @change=${onChange}>
    ${categories.map((category, i) => html`<option ?hidden=${!category} .selected=${live(i === chosen)}>${category}</option>`)}
    <option value="" .selected=${live(chosen < 0)}>${t.unknownCategory}</option>
  </select>`;
}

export function inputs(t: Strings, view: InputsView): TemplateResult {
  const { query, pages, onPages } = view;
  // A text comes first, so that it is never folded away.
  const isText = ({ kind }: Feature): number => Number(kind === 'freeText');
  const features = query.row.texts
    ? view.features.toSorted((a, b) => isText(b) - isText(a))
    : view.features;
  const folds = features.length > SHOWN_INPUTS;
  const open = folds && pages > 0;
  const shown = folds
    ? features.slice(0, open ? pages * PAGE : view.opaque ? 0 : FOLDED_INPUTS)
    : features;
  const hidden = features.length - shown.length;
  const more =
    features.length > (pages + 1) * PAGE ? t.moreFeatures(hidden) : t.allFeatures(features.length);
  return html`<fieldset part="inputs" class="inputs">
    <legend class="heading">${t.query}</legend>
    <button class="link another" @click=${() => query.pickAnother()}>${t.anotherExample}</button>
    <div class="fields ${open ? 'many' : ''}">
      ${shown.map(
        (feature) =>
          html`<label class="field ${feature.kind === 'freeText' ? 'whole' : ''}"
            ><span title=${feature.name}>${feature.name}</span>${inputFor(t, query, feature)}</label
          >`,
      )}
    </div>
    ${folds ? html`<button class="link" aria-expanded=${open} @click=${() => onPages(Number(!open))}>${open ? t.fewerFeatures : more}</button>` : nothing}
    ${open && hidden > 0 ? html`<button class="link" @click=${() => onPages(pages + 1)}>${more}</button>` : nothing}
  </fieldset>`;
}
