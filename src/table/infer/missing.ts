const USUAL = ['NA', 'N/A', 'NaN', 'null', '?', 'n/a', 'nan', 'NULL', '#N/A'];

/** What stands for a missing value. An empty cell always does. */
export class Missing {
  /** Markers such as -999, which would otherwise pass as numbers. */
  readonly numbers: number[];
  readonly #texts: Set<string>;
  readonly #anyCase: Set<string>;

  constructor(markers: readonly string[] = USUAL) {
    const texts = ['', ...markers.map((marker) => marker.trim())];
    this.#texts = new Set(texts);
    this.#anyCase = new Set(texts.map((text) => text.toLowerCase()));
    this.numbers = texts.filter(Boolean).map(Number).filter(Number.isFinite);
  }

  /** Letter case matters here, as `Na` may well be a class. */
  asText(text: string): boolean {
    return this.#texts.has(text);
  }

  asNumber(text: string): boolean {
    return this.#anyCase.has(text.toLowerCase());
  }
}
