import { html, nothing, type TemplateResult } from 'lit';
import { hasCode } from '../../../base/error.js';
import type { FittedTable } from '../../../features/table/fit.js';
import { defaultLabel } from '../../../features/table/infer/default-label.js';
import type { ColumnType, Table } from '../../../features/table/table.js';
import type { ControlStrings } from '../../../locales/en/controls.js';
import { View } from '../view.js';
import { columnView, featuresOf, labelChoice, type ColumnsView } from './column-view.js';
import { readingView } from './reading-view.js';
import { cellMends, refusalView, type Mend } from './refusal-view.js';
import { TableChooser, type Draft } from './table-chooser.js';

/** Shows the columns of the model in force and, apart from them, those of a table that was refused. */
export class DataBar extends View {
  readonly chooser = new TableChooser(this);
  /** The types of the columns that were left out by default. The report no longer lists one once it is ticked. */
  readonly #omittedTypes = new WeakMap<readonly string[], Map<string, ColumnType>>();
  #open = !!this.host.showColumns;
  #search = '';

  columns(t: ControlStrings, fitted?: FittedTable): TemplateResult | typeof nothing {
    const { chooser } = this;
    const draft = chooser.current;
    if (!draft?.table || !fitted) return nothing;
    const { columns } = fitted.table;
    const omittedTypes = new Map([
      ...(this.#omittedTypes.get(columns) ?? []),
      ...fitted.omittedTypes,
    ]);
    this.#omittedTypes.set(columns, omittedTypes);
    const change = (next: Draft): void => chooser.change(next);
    const view = {
      ...this.#view(draft.table, () => chooser.current!, change),
      report: fitted.report,
      omittedTypes,
    };
    const toggle = (): void => {
      this.#open = !this.#open;
      this.redraw();
    };
    return html`<label part="label-column" class="inline"
        >${labelChoice(t.labelColumn, view)}</label
      >
      <button class="disclosure" aria-expanded=${this.#open} @click=${toggle}>
        ${t.features(featuresOf(view).size, draft.table.columns.length - 1)}
      </button>
      ${this.#open ? columnView(t, view, this.#reading(t, draft, change)) : nothing}`;
  }

  refusal(t: ControlStrings): TemplateResult | typeof nothing {
    const { chooser } = this;
    if (!chooser.refusal) return nothing;
    const { draft, error } = chooser.refusal;
    const { source, table, fit } = draft;
    const mend = (next: Draft): void => chooser.mend(next);
    const mends = (table ? cellMends(t, error, table, fit) : []).map(([text, next]): Mend => [
      text,
      () => mend({ ...draft, fit: next }),
    ]);
    if (chooser.dismissible) mends.push([t.close, () => chooser.dismiss()]);
    const reading = this.#reading(t, draft, mend, error);
    const view =
      table &&
      !hasCode(error, 'onlyHeader', 'oneColumn', 'codeNotLoaded') &&
      this.#view(table, () => chooser.refusal!.draft, mend);
    return refusalView(t, error, {
      title: source instanceof File ? t.notOpened(source.name) : undefined,
      mends,
      more: view
        ? html`<label class="inline">${labelChoice(t.label, view)}</label
            >${columnView(t, view, reading)}`
        : reading,
    });
  }

  #reading(
    t: ControlStrings,
    draft: Draft,
    use: (next: Draft) => void,
    error?: Error,
  ): TemplateResult[] {
    return draft.source
      ? readingView(t, { ...draft, error, onRead: (read) => use({ ...draft, read }) })
      : [];
  }

  #view(table: Table, latest: () => Draft, use: (next: Draft) => void): ColumnsView {
    const { fit } = latest();
    const { task } = this.session.requested;
    const label =
      table.columns[
        fit.label === undefined ? defaultLabel(table, task).column : table.indexOf(fit.label)
      ];
    return {
      table,
      fit,
      label,
      search: this.#search,
      onSearch: (text) => {
        this.#search = text;
        this.redraw();
      },
      onFit: (change) =>
        use({ ...latest(), fit: change({ ...latest().fit, label: latest().fit.label ?? label }) }),
    };
  }
}
