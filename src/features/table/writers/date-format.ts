/** The spreadsheet's format that shows a date or a time as it was typed. */

const TIME = /(^|[T ]|, )([01]?\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d{1,3})?)?( ?[AP]M)?(Z?)$/i;

/** With dots or hyphens, a short year needs a padded day and month, as 1.2.10 is a version. */
const YEAR_LAST = /^\d\d?([-/.])\d\d?\1\d{4}$|^\d\d?\/\d\d?\/\d\d$|^\d\d([-.])\d\d\2\d\d$/;
const YEAR_FIRST = /^\d{4}([-/.])\d\d?\1\d\d?$|^\d{4}年\d\d?月\d\d?日$/;
const DAY_MONTH = /^\d\d?[- ][a-z]{3,9}[- ](\d\d){1,2}$/i;
const MONTH_DAY = /^[a-z]{3,9} \d\d?,? \d{4}$/i;

const MAX_LENGTH = 40;

/** The letters of a date's three fields, in their order. */
function fieldsOf(date: string, dayFirst: boolean): string | undefined {
  if (YEAR_FIRST.test(date)) return 'ymd';
  if (YEAR_LAST.test(date)) return dayFirst ? 'dmy' : 'mdy';
  if (/sept\b/i.test(date)) return undefined;
  return DAY_MONTH.test(date) ? 'dmy' : MONTH_DAY.test(date) ? 'mdy' : undefined;
}

function timeFormat([, gap, hour, seconds, fraction = '', half, zone]: RegExpExecArray): string {
  return [
    gap.replace(/\S/, '"$&"'),
    `${'h'.repeat(hour.length)}:mm`,
    seconds && `:ss${fraction.replace(/\d/g, '0')}`,
    half?.replace(/\S+/, 'AM/PM'),
    zone && '"Z"',
  ].join('');
}

/** Nothing for other text, and for what no format can show, such as a zone's offset. */
export function dateFormat(text: string, dayFirst: boolean): string | undefined {
  if (text.length > MAX_LENGTH) return undefined;
  const time = TIME.exec(text);
  const date = text.slice(0, time?.index);
  const fields = fieldsOf(date, dayFirst);
  if (!fields) return time && !date ? timeFormat(time) : undefined;
  let field = 0;
  // A bare slash would show as the separator of the reader's language.
  const day = date.replace(/(\d+|[a-z]+)|[^- ]/gi, (part, isField) =>
    isField ? fields[field++].repeat(Math.min(part.length, 4)) : `\\${part}`,
  );
  return day + (time ? timeFormat(time) : '');
}
