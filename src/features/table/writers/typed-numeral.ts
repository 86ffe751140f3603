/** Makes an amount in a text file a spreadsheet's number, with the format that shows it as it was typed. */
import type { TypedCell } from '../cells.js';
import { COMMA_OR_GROUP, NumeralReader, POINT_OR_GROUP, WORD } from '../infer/numerals.js';
import type { DecimalMark } from '../table.js';

/** A spreadsheet keeps this many digits of a number. */
const KEPT_DIGITS = 15;

/** The General format shortens a number that is longer. */
export const GENERAL_LENGTH = 11;

const MAX_LENGTH = 60;

const AMOUNT =
  /^([-−+(]?(?:(?:\p{Sc}|[A-Z]{1,2}\$)\s?[-−+(]?)?)([.,]?\d(?:[\d.,'’\s]*\d)?)([eE][-+]?\d+)?(\s?[%\p{Sc}])?(\)?)$/u;

const reader = new NumeralReader();

interface Amount {
  /** Any sign and currency before the digits, and any unit and bracket after them. */
  before: string;
  digits: string;
  exponent: string;
  after: string;
  /** What the digits say of the decimal mark, and their value as `NumeralReader` has it. */
  form: number;
  size: number;
}

export function amountIn(text: string): Amount | undefined {
  const parts = text.length <= MAX_LENGTH && AMOUNT.exec(text);
  if (!parts) return undefined;
  const [, before, digits, exponent = '', unit = '', bracket] = parts;
  const signs = before.match(/[-−+(]/g)?.length ?? 0;
  // `12E3` is more often a part's number than twelve thousand.
  const isCode = /^\d+e\d+$/i.test(text);
  if (signs > 1 || before.includes('(') !== !!bracket || isCode) return undefined;
  const form = reader.read(digits + exponent);
  return form === WORD || !Number.isFinite(reader.value)
    ? undefined
    : { before, digits, exponent, after: unit + bracket, form, size: reader.value };
}

const literal = (text: string): string => text.replace(/[^%]+/g, '"$&"');

/** A format's own separator makes groups of three, with the mark of the reader's language. Other groups are spelt out. */
function wholeFormat(whole: string): string {
  if (/^\d*$/.test(whole)) {
    return whole === '' ? '#' : '0'.repeat(whole[0] === '0' ? whole.length : 1);
  }
  if (/^\d+([.,]\d{3})+$/.test(whole)) return '#,##0';
  return whole.replace(/^\d+/, '#').replace(/\d/g, '#').replace(/[^#]/g, '"$&"').replace(/#$/, '0');
}

/** Nothing if the text is no amount, has a mark that `decimal` does not settle, or would lose digits. */
export function typedNumeral(shown: string, decimal?: DecimalMark): TypedCell | undefined {
  const amount = amountIn(shown);
  if (!amount) return undefined;
  const { before, digits, exponent, after, form } = amount;
  const inDoubt = form === POINT_OR_GROUP || form === COMMA_OR_GROUP;
  if (inDoubt && !decimal) return undefined;
  const grouped = inDoubt && !digits.includes(decimal!);
  const [, mark, last] = /([.,])(\d+)$/.exec(digits) ?? [];
  const fraction = mark && !grouped && digits.split(mark).length === 2 ? last : '';
  const whole = fraction ? digits.slice(0, -fraction.length - 1) : digits;
  if (whole.replace(/\D/g, '').length > KEPT_DIGITS) return undefined;

  const size = grouped ? Math.round(amount.size * 1000) : amount.size;
  const negative = /[-−(]/.test(before);
  const share = after.includes('%') ? Number((size / 100).toPrecision(KEPT_DIGITS)) : size;
  const value = negative ? -share : share;
  const showsAsTyped = shown.length <= GENERAL_LENGTH && String(value) === shown.replace(',', '.');
  if (showsAsTyped) return { value, shown };

  const body =
    wholeFormat(whole) +
    (fraction && `.${'0'.repeat(Math.min(fraction.length, 30))}`) +
    (exponent &&
      `E${exponent.includes('+') ? '+' : '-'}${exponent.replace(/\D/g, '').replace(/\d/g, '0')}`);
  const asTyped = literal(before) + body + literal(after);
  const unsigned = literal(before.replace(/[-−+(]/, '')) + body + literal(after.replace(')', ''));
  // A format with one section puts a hyphen before a negative number by itself.
  const format = before.includes('+')
    ? `${asTyped};-${unsigned}`
    : negative && before[0] !== '-'
      ? `${unsigned};${asTyped}`
      : unsigned;
  return { value, format, shown };
}
