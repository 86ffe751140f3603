/** What a date looks like. Reading one is in `dates.ts`, which loads only if a feature is a date. */

export const MONTH =
  '(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\\.?';

export const WEEKDAY = '(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\\.?,? )?';

const DATE = new RegExp(
  `^${WEEKDAY}(\\d{4}[-/.年]\\d{1,2}[-/.月]\\d{1,2}|\\d{4}[-/年]\\d{1,2}月?$|\\d{1,2}[-/.] ?\\d{1,2}[-/.] ?\\d{2,4}|\\d{1,2}:\\d{2}|\\d{1,2}[a-z]{0,2}[-. ]+${MONTH}([-, ]+\\d{2,4}|$)|${MONTH}[- ]\\d{1,4})`,
  'i',
);

export function looksLikeDate(text: string): boolean {
  return DATE.test(text);
}
