/** The buttons beside the warnings that a change to the columns mends. */
import { html, nothing, type TemplateResult } from 'lit';
import type { Warning } from '../../../base/error.js';
import type { FitTableOptions } from '../../../features/table/fit-table.js';
import type { ColumnType, Table } from '../../../features/table/table.js';
import type { ControlStrings } from '../../../locales/en/controls.js';
import { withMissing, withType } from './column-edits.js';
import type { TableChooser } from './table-chooser.js';

type Mend = [text: string, change: (table: Table, fit: FitTableOptions) => FitTableOptions];

function mendOf(t: ControlStrings, { code, values }: Warning): Mend | undefined {
  switch (code) {
    case 'columnWouldHelp':
      return [
        t.useColumn,
        (table, fit) => withType(table, fit, values.column, values.type as ColumnType),
      ];
    case 'likelyLeak':
      return [t.leaveOut, (table, fit) => withType(table, fit, values.column, 'ignore')];
    case 'outlier':
      return [
        t.countAsMissing,
        (table, fit) => withMissing(table, fit, values.column, values.text),
      ];
    default:
      return undefined;
  }
}

export function mendButton(
  t: ControlStrings,
  warning: Warning,
  chooser: TableChooser,
): TemplateResult | typeof nothing {
  const [mend, draft] = [mendOf(t, warning), chooser.current];
  if (!mend || !draft?.table) return nothing;
  const press = (): void => chooser.change({ ...draft, fit: mend[1](draft.table!, draft.fit) });
  return html`<button @click=${press}>${mend[0]}</button>`;
}
