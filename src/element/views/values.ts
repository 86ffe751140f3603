import type { State } from '../../features/storage/provenance.js';
import type { Strings } from '../../locales/en/element.js';
import type { NumberFeature } from '../../model/inspection.js';

/** A column of times with no dates lies within day 0, so it shows as fractions of a day. */
export function showsDates({ date, min, max }: NumberFeature): boolean {
  return !!date && (min < 0 || max >= 1);
}

/** The number that a spreadsheet or an editor shows beside a row. Other tables show none, so their rows count from 1. */
function rowNumber({ provenance: { fitted } }: State, row: number): number {
  const origin = fitted?.table.origin;
  const isNumbered = origin?.unit === 'Line' || origin?.sheet !== undefined;
  return isNumbered ? fitted!.table.position(row) : row + 1;
}

/** An example's row in the table, its turn among those added to that, or else its id. */
export function placeOf(t: Strings, state: State, id: number): string {
  const { examples } = state.model;
  const row = examples.sourceRowAt(examples.rowOf(id));
  const added = id + 1 - state.provenance.base.nextId;
  if (row !== undefined) return t.rowName(rowNumber(state, row));
  return state.provenance.fitted && added > 0 ? t.addedName(added) : t.idName(id);
}
