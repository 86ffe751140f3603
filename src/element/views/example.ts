/** Shows an example by its name, and with its values as the table had them. */
import { isGap } from '../../dataset/impute.js';
import type { Feature } from '../../learn/inspection.js';
import { transformRow, type Space } from '../../metrics/space.js';
import type { State } from '../../state/provenance.js';
import { cellText, nameWords } from '../../table/table.js';
import type { Strings } from '../../locales/en/element.js';
import { valueText } from './values.js';

const NAME = /(^| )(name|title|名称|姓名)$/;
const ID = /(^| )(id|sku|code|key|编号)$/;

/** The likeliest of some columns to name a row. */
function namingColumn(columns: string[]): string | undefined {
  const matching = (pattern: RegExp): string | undefined =>
    columns.find((name) => pattern.test(nameWords(name)));
  return matching(NAME) ?? matching(ID) ?? columns[0];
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
      ['identifiers', 'freeText', 'rowNumbers'].includes(details.ignored[i].code) ||
      [NAME, ID].some((pattern) => pattern.test(nameWords(column))),
  );
  const column = namingColumn(names.map((each) => each.column));
  const name = column && cellText(fitted.table.cell(row, fitted.table.indexOf(column)));
  return name === String(row + 1) ? undefined : name;
}

/** An example's name, if any, and its `place`: its row in the table, counting from 1, or else its id. */
export function identify(t: Strings, state: State, id: number): { name?: string; place: string } {
  const { examples, origins } = state.model;
  const row = origins?.[id];
  const payload = examples.payloadAt(examples.rowOf(id));
  const name = nameInPayload(payload) || (row === undefined ? undefined : nameInTable(state, row));
  return {
    name: name?.slice(0, 200) || undefined,
    place: row === undefined ? t.idName(id) : t.rowName(row + 1),
  };
}

export function featureText(t: Strings, feature: Feature, values: ArrayLike<number>): string {
  const { column } = feature;
  if (feature.kind === 'text') return feature.categories.find((_, i) => values[column + i]) ?? '–';
  const value = values[column];
  if (Number.isNaN(value)) return '–';
  return valueText(feature, value) || t.plain(value, Number.isInteger(value) ? undefined : 7);
}

export function valuesOf(
  { model: { examples } }: Pick<State, 'model'>,
  id: number,
): ArrayLike<number> {
  const { data, dimensions } = examples.corpus;
  const row = examples.rowOf(id);
  return data.slice(row * dimensions, (row + 1) * dimensions);
}

/** The values to show: NaN where a mean stands in for a missing cell. */
export function knownValuesOf({ model }: Pick<State, 'model'>, id: number): ArrayLike<number> {
  const values = valuesOf({ model }, id);
  const { gaps } = model;
  return gaps
    ? Float64Array.from(values, (value, j) => (isGap(gaps, id * values.length + j) ? NaN : value))
    : values;
}

export function pointOf(space: Space, values: ArrayLike<number>): Float64Array {
  const point = new Float64Array(space.width);
  transformRow(
    space,
    { data: Float64Array.from(values), dimensions: values.length, count: 1 },
    0,
    point,
    0,
  );
  return point;
}
