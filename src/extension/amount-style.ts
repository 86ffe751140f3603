/** Writes an amount as its column does: with the same unit, precision, grouping and decimal mark. */

/** A cell of the column, and the amount that the model took it for. */
export interface Sample {
  text: string;
  value: number;
}

/** `significant` digits are shown even where the column has too few decimals for them. */
export type AmountWriter = (value: number, significant?: number) => string;

interface Written extends Sample {
  prefix: string;
  suffix: string;
  /** One numeral, or the two ends of a range. */
  numerals: string[];
}

interface Unit {
  prefix: string;
  suffix: string;
  /** What one of it is to the model. */
  size: number;
  decimals: number;
  /** Whether all its cells have that many decimals. */
  fixed: boolean;
  scientific: boolean;
  values: Set<number>;
}

const NUMERAL = String.raw`[.,]?\d+(?:[.,'’]\d+|\s\d{3}(?!\d))*(?:e[-+]?\d+)?`;
const CURRENCY = String.raw`(?:\p{Lu}{0,3}\p{Sc}|\p{Lu}{3})\s?`;
const AMOUNT = new RegExp(
  String.raw`^\D*?(${CURRENCY})?[-−+]?(${NUMERAL})(?:\D{0,6}?(?:[-–—]|to)\D{0,4}?(${NUMERAL}))?(\D*)$`,
  'u',
);

/** The same amount in another unit, a margin of error, or what makes it a bound. */
const ASIDE = /(?<=[^\s(-])\s?\([^()]*\d[^()]*\)|\s?±\s?[\d.,]+|(?<=\d)\s?\+|\sor\s\p{L}+$/gu;

const TWO_READINGS = /^[1-9]\d{0,2}[.,]\d{3}$/;

/** Where a column has several units, an amount keeps this many digits in the one that it gets. */
const MIXED_DIGITS = 3;

/** For a column whose cells show no style that can be followed. */
const PLAIN_DIGITS = 6;

function split(sample: Sample): Written[] {
  const [, prefix = '', first, second, suffix] = AMOUNT.exec(sample.text.replace(ASIDE, '')) ?? [];
  if (!first) return [];
  const numerals = second ? [first, second] : [first];
  return [{ ...sample, prefix, suffix: suffix.replace(/[-)]$/, ''), numerals }];
}

/** The decimal mark that a numeral shows beyond doubt. */
function markOf(numeral: string): string | undefined {
  const marks = numeral.match(/[.,]/g);
  if (!marks || TWO_READINGS.test(numeral)) return undefined;
  const last = marks.at(-1)!;
  return marks.length > 1 && marks[0] === last ? (last === '.' ? ',' : '.') : last;
}

function unitsOf(cells: Written[], mark: string): Unit[] {
  const plain = (numeral: string): string =>
    [...numeral].map((each) => (each === mark ? '.' : each.replace(/[.,'’\s]/, ''))).join('');
  const byUnit = new Map<string, Written[]>();
  // Among cells with a unit, a bare number is an omission.
  const withUnit = cells.filter(({ prefix, suffix }) => prefix || suffix);
  for (const cell of 2 * withUnit.length >= cells.length ? withUnit : cells) {
    const key = (cell.prefix + cell.suffix).replace(/\s/g, '');
    (byUnit.get(key) ?? byUnit.set(key, []).get(key)!).push(cell);
  }
  return Array.from(byUnit.values(), (own): Unit => {
    const numerals = own.flatMap((cell) => cell.numerals.map(plain));
    const decimals = new Set(numerals.map((each) => /\.(\d+)/.exec(each)?.[1].length ?? 0));
    const sizeIn = ({ value, numerals: ends }: Written): number =>
      (Math.abs(value) * ends.length) / ends.reduce((sum, end) => sum + Number(plain(end)), 0);
    const sizes = own.map(sizeIn).filter((size) => size > 0 && size < Infinity);
    return {
      prefix: own[0].prefix,
      suffix: own[0].suffix,
      size: Number((sizes.sort((a, b) => a - b)[sizes.length >> 1] ?? 1).toPrecision(12)),
      decimals: Math.max(...decimals),
      fixed: decimals.size === 1,
      scientific: numerals.every((each) => each.includes('e')),
      values: new Set(own.map(({ value }) => value)),
    };
  }).sort((a, b) => b.size - a.size);
}

/** Groups a whole number's digits, if the column does so for one of that length. */
function grouper(numerals: string[], mark: string): (digits: string) => string {
  const wholes = numerals.map((numeral) => numeral.split(mark)[0].split('e')[0]);
  const grouped = wholes.filter((whole) => /\D/.test(whole));
  const separator = grouped[0]?.match(/\D/)![0];
  const indian = grouped.some((whole) => /\D\d\d\D/.test(whole));
  // Several languages leave four digits together.
  const together =
    wholes.some((whole) => /^\d{4}$/.test(whole)) && !grouped.some(({ length }) => length === 5);
  return (digits) =>
    !separator || (together && digits.length === 4)
      ? digits
      : digits.replace(indian ? /\B(?=(\d\d)*\d{3}$)/g : /\B(?=(\d{3})+$)/g, separator);
}

/** Writes an amount below zero as `example` does, if the column has one. */
function negative(prefix: string, rest: string, example = ''): string {
  if (/^\(.*\)$/.test(example)) return `(${prefix}${rest})`;
  const minus = example.includes('−') ? '−' : '-';
  return /^[^-−]+[-−]\d/.test(example) ? prefix + minus + rest : minus + prefix + rest;
}

/** The decimals that show so many significant digits of an amount. */
const decimalsFor = (amount: number, digits: number): number =>
  amount && digits ? digits - 1 - Math.floor(Math.log10(amount)) : 0;

/** `usualMark` is the decimal mark to take where the cells leave it in doubt. */
export function amountWriter(samples: Sample[], usualMark: string): AmountWriter {
  const cells = samples.flatMap(split);
  if (cells.length === 0) {
    return (value) => String(Number(value.toPrecision(PLAIN_DIGITS))).replace('.', usualMark);
  }
  const numerals = cells.flatMap((cell) => cell.numerals);
  const mark = numerals.map(markOf).find(Boolean) ?? usualMark;
  const units = unitsOf(cells, mark);
  const group = grouper(numerals, mark);
  const belowZero = samples.find(({ value }) => value < 0)?.text;
  const finestStep = Math.min(...units.map(({ size, decimals }) => size / 10 ** decimals));

  return (value, significant = 0) => {
    const unit =
      units.find(({ values }) => values.has(value)) ??
      units.find(({ size }) => Math.abs(value) >= size) ??
      units.at(-1)!;
    const amount = Math.abs(value) / unit.size;
    const finest = Math.ceil(Math.log10(unit.size / finestStep) - 1e-9);
    const decimals = Math.max(
      unit.decimals,
      Math.min(finest, decimalsFor(amount, MIXED_DIGITS)),
      decimalsFor(amount, significant),
    );
    const digits = unit.scientific
      ? amount.toExponential(Math.min(unit.decimals, 100))
      : amount.toFixed(Math.min(decimals, 100));
    const [, whole, fraction, exponent] = /^(\d+)\.?(\d*)(.*)$/.exec(digits)!;
    const kept = fraction.replace(/0+$/, '').padEnd(unit.fixed ? unit.decimals : 0, '0');
    const rest = group(whole) + (kept && mark + kept) + exponent.replace('+', '') + unit.suffix;
    return value < 0 && Number(digits) > 0
      ? negative(unit.prefix, rest, belowZero)
      : unit.prefix + rest;
  };
}
