/** Offers to measure in kilometres, where the model's table has a latitude and a longitude. */
import { html, nothing, type TemplateResult } from 'lit';
import type { ControlStrings } from '../../../locales/en/controls.js';
import type { ElementSession } from '../../state/element-session.js';
import { placeColumns } from '../../../features/table/infer/places.js';
import type { OptionOwners } from '../../option-owners.js';
import { withOnly } from './column-edits.js';
import type { TableChooser } from './table-chooser.js';

export function placeOffer(
  t: ControlStrings,
  session: ElementSession,
  chooser: TableChooser,
  owners: OptionOwners,
): TemplateResult | typeof nothing {
  const draft = chooser.current;
  const table = draft?.table;
  if (!table || session.options.metric === 'haversine') return nothing;
  const names = table.columns.filter((name) => name !== draft.fit.label);
  const place = placeColumns(names)?.map((column) => names[column]);
  if (!place) return nothing;
  const measure = (): void => {
    // Kilometres need the degrees as they are.
    if (!['auto', 'none'].includes(session.requested.scale)) owners.setByUser('scale', 'auto');
    // The metric comes last, as it would refuse the present features.
    chooser.change({ ...draft, fit: withOnly(table, draft.fit, place) }, () => {
      if (session.options.metric !== 'haversine') owners.setByUser('metric', 'haversine');
    });
  };
  return html`<div class="row">
    <button @click=${measure}>${t.byPlace}</button>
    <span class="hint">${t.byPlaceHint(place[0], place[1])}</span>
  </div>`;
}
