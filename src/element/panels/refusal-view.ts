/** An error as the controls show it: what is wrong, and buttons in place of advice that needs code. */
import { html, type TemplateResult } from 'lit';
import type { KnnError } from '../../errors/error.js';
import type { FitTableOptions } from '../../preprocess/training-set.js';
import type { Table } from '../../table/table.js';
import type { ControlStrings } from '../locales/controls-en.js';
import { withMissing, withType } from './column-edits.js';

export interface Mend {
  text: string;
  onPress(): void;
}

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
    [t.countAsMissing, withMissing(fit, values.text)],
    [t.makeCategory, withType(table, fit, values.column, 'category')],
    [t.leaveOut, withType(table, fit, values.column, 'ignore')],
  ];
}

function wording(t: ControlStrings, error: Error): TemplateResult {
  const { code, values } = error as KnnError;
  const word = (t.errors as Partial<Record<string, (given: unknown) => string | undefined>>)[code];
  const text = word?.(values);
  return text ? html`${text}` : html`<span lang="en">${error.message}</span>`;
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
    <p role="alert"><strong>${title}</strong> ${wording(t, error)}</p>
    <div class="row mends">
      ${mends.map(({ text, onPress }) => html`<button @click=${onPress}>${text}</button>`)}
    </div>
    <div class="row mends">${more}</div>
  </div>`;
}
