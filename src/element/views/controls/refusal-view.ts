/** An error as the controls show it: what is wrong, and buttons in place of advice that needs code. */
import { html, type TemplateResult } from 'lit';
import type { KnnError } from '../../../base/error.js';
import { word } from '../../../base/wording.js';
import type { FitTableOptions } from '../../../features/table/fit-table.js';
import type { Table } from '../../../features/table/table.js';
import type { ControlStrings } from '../../../locales/en/controls.js';
import { errorText } from '../status.js';
import { withMissing, withType } from './column-edits.js';

export type Mend = [text: string, onPress: () => void];

/** The options that would get a table past the cell that it was refused for. */
export function cellMends(
  t: ControlStrings,
  error: Error,
  table: Table,
  fit: FitTableOptions,
): [string, FitTableOptions][] {
  const { code, values } = error as KnnError;
  if (code === 'ambiguousDate') {
    return [
      [t.dayFirst, { ...fit, dayFirst: true }],
      [t.monthFirst, { ...fit, dayFirst: false }],
    ];
  }
  if (code !== 'wordInExamples' && code !== 'cellTooLarge') return [];
  return [
    [t.countAsMissing, withMissing(table, fit, values.column, values.text)],
    [t.makeCategory, withType(table, fit, values.column, 'category')],
    [t.leaveOut, withType(table, fit, values.column, 'ignore')],
  ];
}

function row(content: unknown): TemplateResult | undefined {
  return [content ?? []].flat().length > 0
    ? html`<div class="row mends">${content}</div>`
    : undefined;
}

export function refusalView(
  t: ControlStrings,
  error: Error,
  {
    title = t.errorTitle,
    mends = [],
    more,
  }: { title?: string; mends?: Mend[]; more?: unknown } = {},
): TemplateResult {
  return html`<div part="error" class="banner error">
    <p role="alert"><strong>${title}</strong> ${word(error, t.mendable) ?? errorText(t, error)}</p>
    ${[mends.map(([text, onPress]) => html`<button @click=${onPress}>${text}</button>`), more].map(row)}
  </div>`;
}
