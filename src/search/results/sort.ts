/** Orders neighbours by distance and then by row, with a bucket sort that takes linear time on usual distances. */

/** Up to this many are sorted by insertion alone. */
const FEW = 24;

let ends = new Uint32Array(0);

export function precedes(
  distance: number,
  row: number,
  otherDistance: number,
  otherRow: number,
): boolean {
  return distance < otherDistance || (distance === otherDistance && row < otherRow);
}

/** Writes the first `count` pairs in order, from `start` on. */
export function sortByDistance(
  fromRows: ArrayLike<number>,
  fromDistances: ArrayLike<number>,
  count: number,
  rows: Uint32Array,
  distances: Float64Array,
  start: number,
): void {
  if (count > FEW) distribute(fromRows, fromDistances, count, rows, distances, start);
  for (let i = 0; i < count; i++) {
    const row = count > FEW ? rows[start + i] : fromRows[i];
    const distance = count > FEW ? distances[start + i] : fromDistances[i];
    let at = start + i;
    for (; at > start && precedes(distance, row, distances[at - 1], rows[at - 1]); at--) {
      rows[at] = rows[at - 1];
      distances[at] = distances[at - 1];
    }
    rows[at] = row;
    distances[at] = distance;
  }
}

/** As `sortByDistance`, but each pair may still be `FEW` places from its own. */
function distribute(
  fromRows: ArrayLike<number>,
  fromDistances: ArrayLike<number>,
  count: number,
  rows: Uint32Array,
  distances: Float64Array,
  start: number,
): void {
  let low = Infinity;
  let high = 0;
  for (let i = 0; i < count; i++) {
    if (fromDistances[i] < low) low = fromDistances[i];
    if (fromDistances[i] > high) high = fromDistances[i];
  }
  // Equal distances are spread by their rows.
  if (low === high) {
    for (let i = 0; i < count; i++) rows[start + i] = fromRows[i];
    rows.subarray(start, start + count).sort();
    distances.fill(low, start, start + count);
    return;
  }
  if (ends.length <= count) ends = new Uint32Array(2 * count);
  const next = ends.fill(0, 0, count + 1);
  const range = high - low;
  let fullest = 0;
  for (let i = 0; i < count; i++) {
    const size = ++next[1 + ((((fromDistances[i] - low) / range) * (count - 1)) | 0)];
    if (size > fullest) fullest = size;
  }
  for (let bucket = 1; bucket < count; bucket++) next[bucket] += next[bucket - 1];
  for (let i = 0; i < count; i++) {
    const at = start + next[(((fromDistances[i] - low) / range) * (count - 1)) | 0]++;
    rows[at] = fromRows[i];
    distances[at] = fromDistances[i];
  }
  if (fullest <= FEW) return;
  let from = start;
  for (const end of next.slice(0, count)) {
    const to = start + end;
    if (to - from > FEW) {
      distribute(rows.slice(from, to), distances.slice(from, to), to - from, rows, distances, from);
    }
    from = to;
  }
}
