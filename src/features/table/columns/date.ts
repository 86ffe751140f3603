import { readDates } from '../infer/dates.js';
import { tableError } from '../messages.js';
import { note } from '../notes.js';
import { DAY_MS, type DateSpec } from '../plugin.js';
import { oneByOne, type ColumnParser } from './column-type.js';
import { reportMissing } from './missing-values.js';

export const dateParser: ColumnParser<DateSpec> = {
  async fit({ column: { table, index, name } }, { missing, dayFirst: given, findings, signal }) {
    const chosen = given ?? table.origin.options?.dayFirst;
    const { values, unread, dayFirst } = await readDates(table, index, { missing, chosen }, signal);
    if (unread.length > 0) {
      throw tableError('wordInExamples', { ...table.cite(unread[0], index), type: 'date' });
    }
    findings.notes.push(note('days', name));
    reportMissing(name, values, findings);
    return { spec: { type: 'date', dayFirst: dayFirst ?? chosen }, cells: values };
  },

  read: oneByOne(async ({ spec, index }, { table, missing, signal }) => {
    const { values, unread } = await readDates(
      table,
      index,
      { missing, chosen: table.origin.options?.dayFirst, remembered: spec.dayFirst },
      signal,
    );
    return { spec, cells: values, unread };
  }),

  refuse: (_, table, row, index) =>
    tableError('wordInQueries', { ...table.cite(row, index), type: 'date' }),

  show: (_, cells) => new Date(Math.round(cells[0] * DAY_MS)),
};
