/** What dates and times look like. */
import type { Cell } from '../cells.js';
import { cellText } from '../table.js';
import { numeralOf } from './numerals.js';

/** The day of 1970-01-01 in a spreadsheet's count. */
export const SPREADSHEET_EPOCH = 25_569;

export const MONTH =
  '(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\\.?';

export const WEEKDAY = '(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\\.?,? )?';

const DATE = new RegExp(
  `^${WEEKDAY}(\\d{4}[-/.年]\\d{1,2}[-/.月]\\d{1,2}|\\d{4}[-/年]\\d{1,2}月?$|\\d{1,2}[-/.] ?\\d{1,2}[-/.] ?\\d{2,4}|\\d{1,2}:\\d{2}|\\d{1,2}[a-z]{0,2}[-. ]+${MONTH}([-, ]+\\d{2,4}|$)|${MONTH}[- ]\\d{1,4})`,
  'i',
);

/** A time and a zone may follow a date. With more letters than they have, it is the start of a text. */
const WORDS_AFTER = /^(?:\P{L}*\p{L}){9}/u;

export function looksLikeDate(text: string): boolean {
  const rest = text.slice(0, 100).replace(DATE, '\0');
  return rest[0] === '\0' && !WORDS_AFTER.test(rest.replace(/[([].*/, ''));
}

/** A time with no date, such as `2:54:00`, as a number of hours. Any other cell stays as it is. */
export function inHours(cell: Cell): Cell {
  const [, hours, minutes, seconds = 0] =
    /^(\d+):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?$/.exec(cellText(cell)) ?? [];
  return hours ? hoursText(3600 * Number(hours) + 60 * Number(minutes) + Number(seconds)) : cell;
}

export function hoursText(seconds: number): string {
  return `${numeralOf(seconds / 3600)} h`;
}
