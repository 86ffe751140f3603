/** Each column of a table with a few of its values, its type and its role. */
import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { FitTableOptions, TableReport } from '../../../features/table/fit-table.js';
import { USUAL_MISSING } from '../../../features/table/infer/missing.js';
import { noteText } from '../../../features/table/notes.js';
import {
  cellText,
  COLUMN_TYPES,
  type ColumnType,
  type Table,
} from '../../../features/table/table.js';
import type { ControlStrings } from '../../../locales/en/controls.js';
import { missingWordsOf, withMissing, withType } from './column-edits.js';
import { checkField, choiceField } from './fields.js';

/** A table with more columns lists this many, and has a search box for the others. */
const LISTED_COLUMNS = 300;

const SHOWN_VALUES = 4;
const SEARCHED_ROWS = 200;

export interface ColumnsView {
  table: Table;
  label: string;
  fit: FitTableOptions;
  /** What the latest fit of this table decided, if there was one. */
  report?: TableReport;
  /** What a column that is left out by default is read as, once it is ticked. */
  omittedTypes?: ReadonlyMap<string, ColumnType>;
  search: string;
  onSearch(text: string): void;
  /** Presses may come faster than the view is drawn, so a change is a function of the latest options. */
  onFit(change: (fit: FitTableOptions) => FitTableOptions): void;
}

function listed({ table: { columns }, search }: ColumnsView): readonly string[] {
  if (columns.length <= LISTED_COLUMNS) return columns;
  const text = search.trim().toLowerCase();
  return columns.filter((name) => name.toLowerCase().includes(text)).slice(0, LISTED_COLUMNS);
}

function chosenTypes({ table, fit }: ColumnsView): Map<string, ColumnType> {
  return new Map(
    Object.entries(fit.columns ?? {}).map(([name, type]) => [
      table.columns[table.indexOf(name)],
      type,
    ]),
  );
}

/** The columns that are features, or will be once a fit in progress has ended. */
export function featuresOf(view: ColumnsView): Set<string> {
  const { table, label, fit, report, omittedTypes } = view;
  const chosen = chosenTypes(view);
  const listedNames =
    fit.features && new Set(fit.features.map((name) => table.columns[table.indexOf(name)]));
  const omitted = new Set(
    report?.ignored
      .filter((_, i) => report.details.ignored[i].code !== 'unlisted')
      .map(({ column }) => column),
  );
  const isUsed = (name: string): boolean =>
    chosen.get(name) !== 'ignore' &&
    (listedNames?.has(name) ??
      (chosen.has(name) || !(omitted.has(name) || omittedTypes?.has(name))));
  return new Set(table.columns.filter((name) => name !== label && isUsed(name)));
}

function someValues(table: Table, column: number): string {
  const values = new Set<string>();
  for (
    let row = 0;
    row < Math.min(table.size, SEARCHED_ROWS) && values.size < SHOWN_VALUES;
    row++
  ) {
    const text = cellText(table.typed(row, column)?.shown ?? table.cell(row, column)).slice(0, 40);
    if (text) values.add(text);
  }
  return [...values].join(' · ');
}

export function labelChoice(title: string, view: ColumnsView): TemplateResult {
  const names = [...new Set([...listed(view), view.label])];
  const onChange = (event: Event): void => {
    const label = names[(event.target as HTMLSelectElement).selectedIndex];
    view.onFit((fit) => ({ ...fit, label }));
  };
  return html`${title}
    <select name="label" @change=${onChange}>
      ${names.map((name) => html`<option .selected=${live(name === view.label)}>${name}</option>`)}
    </select>`;
}

/** How cells are understood, whatever their column. */
function cellRules(t: ControlStrings, { fit, report, onFit }: ColumnsView): TemplateResult {
  const onMissing = (event: Event): void => {
    const missing = (event.target as HTMLInputElement).value
      .split(',')
      .map((word) => word.trim())
      .filter(Boolean);
    onFit((now) => ({ ...now, missing }));
  };
  const hasDates = fit.dayFirst !== undefined || report?.details.types.includes('date');
  const orders = [
    [undefined, t.choices.auto],
    [true, t.dayFirst],
    [false, t.monthFirst],
  ] as const;
  return html`<label class="field words"
      ><span>${t.missingWords}</span
      ><input type="text" .value=${(fit.missing ?? USUAL_MISSING).join(', ')} @change=${onMissing}
    /></label>
    ${hasDates ? choiceField(t.dateOrder, orders, fit.dayFirst, (dayFirst) => onFit((now) => ({ ...now, dayFirst }))) : nothing}
    ${checkField(t.matchCase, !!fit.matchCase, () => onFit((now) => ({ ...now, matchCase: !now.matchCase })))}`;
}

/** `reading` has the controls for how the file was read. */
export function columnView(t: ControlStrings, view: ColumnsView, reading: unknown): TemplateResult {
  const { table, label, report, omittedTypes, search, onSearch, onFit } = view;
  const used = featuresOf(view);
  const chosen = chosenTypes(view);
  const types = new Map(report?.features.map((name, i) => [name, report.details.types[i]]));
  const reasons = new Map(
    report?.ignored.map(({ column }, i) => [column, report.details.ignored[i]]),
  );
  const setType = (name: string, type?: ColumnType): void =>
    onFit((fit) => withType(table, fit, name, type));

  const typeChoice = (name: string): TemplateResult => {
    const guess = chosen.has(name) ? undefined : (types.get(name) ?? omittedTypes?.get(name));
    const onChange = (event: Event): void =>
      setType(name, ((event.target as HTMLSelectElement).value || undefined) as ColumnType);
    const own = chosen.get(name) === 'ignore' ? undefined : chosen.get(name);
    return html`<select aria-label=${t.typeOf(name)} @change=${onChange}>
      <option value="" .selected=${live(!own)}>
        ${guess && guess !== 'ignore' ? t.guessed(t.types[guess]) : t.choices.auto}
      </option>
      ${COLUMN_TYPES.flatMap((type) => (type === 'ignore' ? [] : html`<option value=${type} .selected=${live(type === own)}>${t.types[type]}</option>`))}
    </select>`;
  };
  const missingWords = (name: string): TemplateResult | typeof nothing => {
    const words = missingWordsOf(table, view.fit, name);
    const takeBack = (text: string): void =>
      onFit((fit) => withMissing(table, fit, name, text, false));
    return words.length === 0
      ? nothing
      : html`<span class="row missing-words"
          ><span class="hint">${t.missingHere}</span
          >${words.map((text) => html`<button aria-label=${t.notMissing(text, name)} title=${t.notMissing(text, name)} @click=${() => takeBack(text)}>${text} ×</button>`)}</span
        >`;
  };
  const row = (name: string): TemplateResult => {
    const reason = used.has(name) ? undefined : reasons.get(name);
    const typeIfTicked =
      omittedTypes?.get(name) ?? (reason?.code === 'declared' ? 'category' : undefined);
    const toggle = (checked: boolean): void => setType(name, checked ? typeIfTicked : 'ignore');
    const included = used.has(name) || name === label;
    const disabled = name === label || (used.size === 1 && used.has(name));
    // A table that was refused has had no guess made, so a column may yet be left out.
    const inUse = report || chosen.has(name) ? t.roles.feature : nothing;
    const role = name === label ? t.roles.label : used.has(name) ? inUse : t.roles.none;
    return html`<li class=${included ? '' : 'unused'}>
      ${checkField(name, included, toggle, { disabled })}
      ${name === label ? html`<span></span>` : typeChoice(name)}
      <span class="values">${someValues(table, table.indexOf(name))}</span>
      <span class="hint"
        ><strong>${role}</strong>
        ${reason && reason.code !== 'unlisted' ? noteText(reason, t.notes) : nothing}</span
      >
      ${missingWords(name)}
    </li>`;
  };
  const onInput = (event: Event): void => onSearch((event.target as HTMLInputElement).value);
  return html`<div part="columns" class="columns">
    <div class="reading">
      ${reading} ${cellRules(t, view)}
      ${table.columns.length > LISTED_COLUMNS ? html`<label class="field"><span>${t.findColumn}</span><input type="text" .value=${search} @input=${onInput} /></label>` : nothing}
    </div>
    <ul class="checks" aria-label=${t.columns}>
      ${listed(view).map(row)}
    </ul>
  </div>`;
}
