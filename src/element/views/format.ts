export function percent(share: number, decimals = 0): string {
  const text = (100 * share).toFixed(decimals);
  // Rounding must not claim all or nothing.
  if (share < 1 && Number(text) === 100) return `>${(100 - 10 ** -decimals).toFixed(decimals)}%`;
  return share > 0 && Number(text) === 0 ? `<${(10 ** -decimals).toFixed(decimals)}%` : `${text}%`;
}

/** Four significant digits. */
export function short(value: number): string {
  const size = Math.abs(value);
  if (size === 0) return '0';
  return size >= 1e7 || size < 1e-4
    ? value.toExponential(2)
    : size >= 1000
      ? value.toFixed(0)
      : value.toPrecision(4);
}
