import { DAY_MS, readDates } from '../infer/dates.js';
import { tableError } from '../messages.js';
import { note } from '../notes.js';
import { oneByOne, type ColumnTypeDescriptor } from './column-type.js';
import { reportMissing } from './missing-values.js';

/** A cell is days since 1970. */
export interface DateSpec {
  type: 'date';
  dayFirst?: boolean;
}

export const date: ColumnTypeDescriptor<DateSpec> = {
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

  isValid: ({ dayFirst = false }) => typeof dayFirst === 'boolean',

  describe: () => ({ date: true }),
};
