/** Cells that hold a list of numbers, as JSON, NumPy or PostgreSQL write one. */

/** `(0, 10]` is an interval, so the brackets must match. */
const LIST = /^(\[\s*[-+.\d][^]*\]|\{\s*[-+.\d][^]*\}|\(\s*[-+.\d][^]*\))$/;

/** Without what Python prints around an array, and NumPy 2 around each number. A batch of one list is that list. */
function bareList(text: string): string {
  const array = /^(?:array|tensor)\((\[[^\]]*\]+)[^\]]*\)$/.exec(text)?.[1] ?? text;
  const list = /^\[\s*(\[[^\]]*\])\s*\]$/.exec(array)?.[1] ?? array;
  return /^[[(]\s*np\./.test(list) ? list.replace(/np\.[a-z]+\d*\(([^()]*)\)/g, '$1') : list;
}

/** NumPy prints only the ends of a long array, with dots between them. */
export function isCutVector(text: string): boolean {
  const list = bareList(text);
  return LIST.test(list) && list.includes('...') && !!parseVector(list.replace(/\s\.{3},?\s/, ' '));
}

/** Undefined if the cell is not such a list. */
export function parseVector(cell: string): number[] | undefined {
  const text = bareList(cell);
  if (!LIST.test(text)) return undefined;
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
