/** Java's date patterns, such as `dd/MM/yyyy HH:mm`, which ARFF declares. */

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');

/** A run of one letter, quoted text, or any other character. */
const TOKEN = /([a-z])\1*|'[^']*'|./gi;

/** `tight` says that another field follows at once, so that only the width tells where this one ends. */
function sourceOf(token: string, tight: boolean): string | undefined {
  const [letter] = token;
  if (!/[a-z]/i.test(letter)) {
    return (token.replaceAll("'", '') || "'").replace(/[^\w\s]/g, '\\$&');
  }
  if (letter === 'E') return '[a-z]+';
  if (letter === 'a') return '(?<a>[ap])m';
  if (letter === 'M' && token.length > 2) return `(?<month>${MONTHS.join('|')})[a-z]*`;
  if ('ZX'.includes(letter)) return '(?<zone>Z|[+-]\\d\\d(?::?\\d\\d)?)';
  return 'yMdHhmsS'.includes(letter)
    ? `(?<${letter}>\\d{${tight ? token.length : '1,9'}})`
    : undefined;
}

function isoOf(parts: Record<string, string | undefined>): string {
  const { y, M = 1, month, d = 1, H, h, a, m = 0, s = 0, S, zone = '' } = parts;
  const pad = (value: string | number, width = 2): string =>
    String(Number(value)).padStart(width, '0');
  // Two digits are a year from 1969 to 2068, as in any other table.
  const year = Number(y) + (y?.length !== 2 ? 0 : Number(y) < 69 ? 2000 : 1900);
  const date =
    y && `${pad(year, 4)}-${pad(month ? MONTHS.indexOf(month.toLowerCase()) + 1 : M)}-${pad(d)}`;
  const hour = H ?? (h && String((Number(h) % 12) + (a?.toLowerCase() === 'p' ? 12 : 0)));
  const time = hour && `${pad(hour)}:${pad(m)}:${pad(s)}${S ? `.${pad(S, 3)}` : ''}${zone}`;
  return [date, time].filter(Boolean).join('T');
}

/**
 * A function that rewrites a date of this pattern in ISO form, and gives nothing for other text.
 * There is none for a pattern that ISO cannot follow, such as one with weeks or with no year.
 */
export function isoConverter(pattern: string): ((text: string) => string | undefined) | undefined {
  const tokens = pattern.match(TOKEN) ?? [];
  const sources = tokens.map((token, i) =>
    sourceOf(token, /^[yMdHhmsS]/.test(tokens[i + 1] ?? '')),
  );
  const letters = tokens.map(([letter]) => letter).filter((letter) => /[a-z]/i.test(letter));
  const has = (wanted: string): boolean => letters.some((letter) => wanted.includes(letter));
  const whole = has('y') || (has('Hh') && !has('Md'));
  const repeats = new Set(letters.join('').replace('X', 'Z')).size < letters.length;
  if (!whole || repeats || sources.includes(undefined)) return undefined;
  const expression = new RegExp(`^${sources.join('')}$`, 'i');
  return (text) => {
    const parts = expression.exec(text)?.groups;
    return parts && isoOf(parts);
  };
}
