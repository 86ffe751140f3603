const MAX_LENGTH = 60;

/** Shows a value that was found, for an error message. */
export function quote(value: unknown): string {
  if (typeof value === 'string') {
    return `"${value.length > MAX_LENGTH ? `${value.slice(0, MAX_LENGTH)}…` : value}"`;
  }
  if (typeof value === 'bigint') return `the BigInt ${value}`;
  if (typeof value === 'function') return 'a function';
  if (Array.isArray(value)) return value.length === 0 ? 'an empty array' : 'an array';
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

export const number = (value: number): string => value.toLocaleString('en');

let plurals: Intl.PluralRules | undefined;

export function counted(count: number, one: string, other = `${one}s`): string {
  plurals ??= new Intl.PluralRules('en');
  return `${number(count)} ${plurals.select(count) === 'one' ? one : other}`;
}
