/** Cells that hold a list of numbers, as JSON, NumPy or PostgreSQL write one. */

/** Nothing for a cell that is no such list. */
export function parseVector(text: string): number[] | undefined {
  if (!/^[[{(]\s*[-+.\d]/.test(text) || !/[\]})]$/.test(text)) return undefined;
  const values = text
    .slice(1, -1)
    .trim()
    .split(/\s*[,;]\s*|\s+/)
    .map((part) => (part ? Number(part) : NaN));
  // In round brackets, one number is an accountant's negative.
  return values.every(Number.isFinite) && (text[0] === '[' || values.length > 1)
    ? values
    : undefined;
}
