import { knnError } from '../core/error.js';
import type { Column } from '../table/infer/columns.js';
import { readDates } from '../table/infer/dates.js';
import { note } from '../core/messages/notes.js';
import { meanOf, type FittedFeature, type Fitting } from './fit-feature.js';

export async function fitDates(
  { table, index, name }: Column,
  { missing, dayFirst: chosen, findings, signal }: Fitting,
): Promise<FittedFeature> {
  const { values, unread, dayFirst } = await readDates(table, index, { missing, chosen }, signal);
  if (unread.length > 0) {
    throw knnError('wordInExamples', { ...table.cite(unread[0], index), type: 'date' });
  }
  findings.notes.push(note('days', name));
  return {
    feature: { type: 'date', mean: meanOf(name, values, findings), dayFirst: dayFirst ?? chosen },
    cells: values,
  };
}
