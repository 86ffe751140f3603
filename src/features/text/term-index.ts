/** Numbers terms in the order in which they are added: a hash table with open addressing. */
export class TermIndex {
  size = 0;
  /** Pairs of a term and its number plus 1. */
  #slots = new Int32Array(2 * 256);

  static of(terms: ArrayLike<number>): TermIndex {
    const index = new TermIndex();
    for (let i = 0; i < terms.length; i++) index.add(terms[i] | 0);
    return index;
  }

  /** -1 if it has not been added. */
  find(term: number): number {
    return this.#slots[this.#slotOf(term) + 1] - 1;
  }

  add(term: number): number {
    const at = this.#slotOf(term);
    if (this.#slots[at + 1] > 0) return this.#slots[at + 1] - 1;
    this.#slots[at] = term;
    this.#slots[at + 1] = ++this.size;
    if (4 * this.size > this.#slots.length) this.#grow();
    return this.size - 1;
  }

  /** By their numbers. */
  terms(): Int32Array {
    const terms = new Int32Array(this.size);
    for (let at = 0; at < this.#slots.length; at += 2) {
      if (this.#slots[at + 1] > 0) terms[this.#slots[at + 1] - 1] = this.#slots[at];
    }
    return terms;
  }

  #slotOf(term: number): number {
    const slots = this.#slots;
    const mask = slots.length - 2;
    let at = (term << 1) & mask;
    while (slots[at + 1] > 0 && slots[at] !== term) at = (at + 2) & mask;
    return at;
  }

  #grow(): void {
    const old = this.#slots;
    this.#slots = new Int32Array(2 * old.length);
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      const to = this.#slotOf(old[from]);
      this.#slots[to] = old[from];
      this.#slots[to + 1] = old[from + 1];
    }
  }
}
