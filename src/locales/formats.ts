/** Numbers and plurals as a language writes them. */
export interface Formats {
  /** With grouped digits, and at most `digits` significant ones. */
  number(value: number, digits?: number): string;
  /** With no grouping, as it may be a year or a code. */
  plain(value: number, digits?: number): string;
  fixed(value: number, decimals: number, notation?: 'standard' | 'scientific'): string;
  percent(share: number, decimals?: number): string;
  /** Four significant digits. */
  short(value: number): string;
  /** A predicted value, with the digits that matter beside others in `range`. */
  amount(value: number, range: [number, number]): string;
  /** The form for `count`, with the number in place of `#`. */
  plural(
    count: number,
    forms: Partial<Record<Intl.LDMLPluralRule, string>> & { other: string },
  ): string;
}

/** How many digits of `value` matter beside others in a range: at least three. */
export function digitsAmong(value: number, [low, high]: [number, number]): number {
  const size = (of: number): number => Math.floor(Math.log10(Math.abs(of)));
  return Math.min(15, Math.max(3, size(value) - size(high - low || value) + 4 || 0));
}

export function formatsFor(language: string): Formats {
  const made: Record<string, Intl.NumberFormat> = {};
  const format = (value: number, options: Intl.NumberFormatOptions): string =>
    (made[JSON.stringify(options)] ??= new Intl.NumberFormat(language, options)).format(
      value || Math.abs(value),
    );
  const significant = (value: number, digits: number, useGrouping: boolean): string => {
    const extreme = value && Math.abs(Math.log10(Math.abs(value)) - 5) > 11;
    return format(value, {
      maximumSignificantDigits: digits,
      useGrouping,
      notation: extreme ? 'scientific' : 'standard',
    });
  };
  const exactly = (decimals: number): Intl.NumberFormatOptions => ({
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
  });
  const number: Formats['number'] = (value, digits = 17) => significant(value, digits, true);
  const fixed: Formats['fixed'] = (value, decimals, notation) =>
    format(value, { ...exactly(decimals), notation, useGrouping: false });
  return {
    number,
    fixed,
    plain: (value, digits = 17) => significant(value, digits, false),
    percent(share, decimals = 0) {
      // Rounding must not claim all or nothing.
      const step = 10 ** -(decimals + 2);
      const [sign, shown] =
        share < 1 && share >= 1 - step / 2
          ? ['>', 1 - step]
          : share > 0 && share < step / 2
            ? ['<', step]
            : ['', share];
      return sign + format(shown, { style: 'percent', ...exactly(decimals) });
    },
    short(value) {
      const size = Math.abs(value);
      if (size && (size >= 1e7 || size < 1e-4)) return fixed(value, 2, 'scientific');
      return format(
        value,
        size && size < 1000
          ? { minimumSignificantDigits: 4, maximumSignificantDigits: 4 }
          : exactly(0),
      );
    },
    amount: (value, range) => number(value, digitsAmong(value, range)),
    plural: (count, forms) =>
      (forms[new Intl.PluralRules(language).select(count)] ?? forms.other).replace(
        '#',
        number(count),
      ),
  };
}
