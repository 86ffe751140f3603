/** Pruning waits for the table to double, which keeps it amortised constant time. */
const FIRST_PRUNE = 16;

/** Counts rows by distance and group, so that 100,000 equal rows take one entry per group. */
export class Ties {
  readonly #counts = new Map<number, Map<number, number>>();
  readonly #capacity: number;
  #pruneAt = FIRST_PRUNE;
  /** The smallest distance whose count was dropped for lack of room. */
  #lostFrom = Infinity;

  /** `capacity` is the number of distinct distances to hold. */
  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  /** `radius` is the largest distance that may still be a tie. */
  add(distance: number, group: number, count: number, radius: number): void {
    let groups = this.#counts.get(distance);
    if (!groups) {
      if (this.#counts.size >= this.#pruneAt) this.#prune(radius);
      this.#counts.set(distance, (groups = new Map<number, number>()));
    }
    groups.set(group, (groups.get(group) ?? 0) + count);
  }

  /** Appends the triples within `radius` to `out` and starts afresh. False if some were lost. */
  drain(radius: number, out: number[]): boolean {
    if (this.#counts.size === 0) return true;
    for (const [distance, groups] of byKey(this.#counts)) {
      if (distance > radius) break;
      for (const [group, count] of byKey(groups)) out.push(distance, group, count);
    }
    const complete = this.#lostFrom > radius;
    this.#counts.clear();
    this.#pruneAt = FIRST_PRUNE;
    this.#lostFrom = Infinity;
    return complete;
  }

  #prune(radius: number): void {
    const counts = this.#counts;
    for (const distance of counts.keys()) if (distance > radius) counts.delete(distance);
    if (counts.size > this.#capacity) {
      for (const distance of counts.keys()) this.#lostFrom = Math.min(this.#lostFrom, distance);
      counts.clear();
    }
    this.#pruneAt = Math.max(FIRST_PRUNE, 2 * counts.size);
  }
}

function byKey<T>(map: Map<number, T>): [number, T][] {
  return [...map].sort((a, b) => a[0] - b[0]);
}
