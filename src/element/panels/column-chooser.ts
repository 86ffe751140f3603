import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { Strings } from '../locales/en.js';

/** A table with more columns lists this many, and has a search box for the others. */
const LISTED_COLUMNS = 300;

export interface ColumnsView {
  columns: readonly string[];
  label: string;
  features: readonly string[];
  search: string;
  onSearch(text: string): void;
  onLabel(name: string): void;
  onToggle(name: string): void;
}

function listed({ columns, search }: ColumnsView): readonly string[] {
  if (columns.length <= LISTED_COLUMNS) return columns;
  const text = search.trim().toLowerCase();
  return columns.filter((name) => name.toLowerCase().includes(text)).slice(0, LISTED_COLUMNS);
}

export function labelChoice(title: string, view: ColumnsView): TemplateResult {
  const names = [...new Set([...listed(view), view.label])];
  const onChange = (event: Event): void =>
    view.onLabel(names[(event.target as HTMLSelectElement).selectedIndex]);
  return html`${title}
    <select name="label" @change=${onChange}>
      ${names.map((name) => html`<option .selected=${live(name === view.label)}>${name}</option>`)}
    </select>`;
}

export function featureChoice(t: Strings, view: ColumnsView): TemplateResult {
  const { columns, label, search, onSearch, onToggle } = view;
  const used = new Set(view.features);
  const check = (name: string): TemplateResult =>
    html`<label
      ><input
        type="checkbox"
        .checked=${live(used.has(name))}
        ?disabled=${used.size === 1 && used.has(name)}
        @change=${() => onToggle(name)}
      />${name}</label
    >`;
  const onInput = (event: Event): void => onSearch((event.target as HTMLInputElement).value);
  return html`${columns.length > LISTED_COLUMNS ? html`<label class="inline">${t.findColumn}<input type="text" .value=${search} @input=${onInput} /></label>` : nothing}
    <div class="checks" role="group" aria-label=${t.features(used.size, columns.length - 1)}>
      ${listed(view)
        .filter((name) => name !== label)
        .map(check)}
    </div>`;
}
