/** Shows an example by its name, and with its values as the table had them. */

import { rowAt } from '../../base/matrix.js';
import type { State } from '../../features/storage/provenance.js';
import { DAY_MS } from '../../features/table/plugin.js';
import { cellText, nameWords } from '../../features/table/table.js';
import type { Strings } from '../../locales/en/element.js';
import type { Feature, NumberFeature } from '../../model/inspection.js';
import { placeOf, showsDates } from './values.js';

const NAME = /(^| )(name|title|名称|姓名)$/;
const ID = /(^| )(id|sku|code|key|编号)$/;

const namesRows = (column: string): boolean =>
  [NAME, ID].some((pattern) => pattern.test(nameWords(column)));

/** The likeliest of some columns to name a row. */
function namingColumn(columns: string[]): string | undefined {
  const matching = (pattern: RegExp): string | undefined =>
    columns.find((name) => pattern.test(nameWords(name)));
  return matching(NAME) ?? matching(ID) ?? columns[0];
}

/** An added record may have any other columns, so only one that is named like a name or an id is taken. */
function nameInRecord(record: object = {}): string | undefined {
  return nameInPayload(
    Object.fromEntries(Object.entries(record).filter(([column]) => namesRows(column))),
  );
}

function nameInPayload(payload: unknown): string | undefined {
  const isText = (value: unknown): boolean => ['string', 'number'].includes(typeof value);
  if (isText(payload)) return String(payload);
  const record = Object(payload) as Record<string, unknown>;
  const key = namingColumn(Object.keys(record).filter((each) => isText(record[each])));
  return key && String(record[key]);
}

/** A column that is no feature is known only while this tab has the table. */
function nameInTable({ provenance: { fitted } }: State, row: number): string | undefined {
  if (!fitted) return undefined;
  const { ignored, details } = fitted.report;
  const names = ignored.filter(
    ({ column }, i) =>
      ['identifiers', 'names', 'freeText', 'rowNumbers'].includes(details.ignored[i].code) ||
      namesRows(column),
  );
  const column = namingColumn(names.map((each) => each.column));
  const name = column && cellText(fitted.table.cell(row, fitted.table.indexOf(column)));
  return name === String(row + 1) ? undefined : name;
}

/** An example's name, if any, and its place. */
export function identify(t: Strings, state: State, id: number): { name?: string; place: string } {
  const { examples } = state.model;
  const at = examples.rowOf(id);
  const row = examples.sourceRowAt(at);

  const name =
    nameInPayload(examples.payloadAt(at)) ||
    (row === undefined ? nameInRecord(examples.fields.otherCells?.[at]) : nameInTable(state, row));
  return { name: name?.slice(0, 200) || undefined, place: placeOf(t, state, id) };
}

export type RowValues = ArrayLike<number> & { texts?: string[][] };

/** A value as the feature's own column has it, where that is no number. Empty for one between two steps. */
export function valueText(feature: NumberFeature, value: number): string | undefined {
  if (feature.levels) return feature.levels[value] ?? '';
  if (!showsDates(feature)) return undefined;
  return Number.isInteger(value) ? (new Date(value * DAY_MS).toJSON()?.slice(0, 10) ?? '') : '';
}

/** A date with its time, or the time alone in a column that has no dates. Seconds show only if there are any. */
function momentText(feature: NumberFeature, value: number): string | undefined {
  const moment = new Date(Math.round((value * DAY_MS) / 1000) * 1000).toJSON() as string | null;
  const text = moment?.replace('T', ' ').replace(/(:00)?\.000Z$/, '');
  return showsDates(feature) ? text : text?.split(' ')[1];
}

export function featureText(t: Strings, feature: Feature, values: RowValues): string {
  const { column } = feature;
  if ('text' in feature) return values.texts?.[0][feature.text] || '–';
  if (feature.kind === 'text') return feature.categories.find((_, i) => values[column + i]) ?? '–';
  const value = values[column];
  if (Number.isNaN(value)) return '–';
  const text = valueText(feature, value) || (feature.date && momentText(feature, value));
  return text || t.plain(value, Number.isInteger(value) ? undefined : 7);
}

/** An example's encoded row as it is to be shown: a missing number is NaN, and not the mean that stands in for it. */
export function knownValuesOf(
  { model: { examples } }: Pick<State, 'model'>,
  id: number,
): RowValues {
  const row = examples.rowOf(id);
  const cells = rowAt(examples.cells, row);
  if (!examples.schema) return cells.slice();
  const values = new Float64Array(examples.dimensions);
  examples.encoding.features.forEach(({ column, oneHot }, j) => {
    if (!oneHot) values[column] = cells[j];
    else if (cells[j] >= 0) values[column + cells[j]] = 1;
  });
  return Object.assign(values, { texts: examples.fields.raw?.slice(row, row + 1) });
}
