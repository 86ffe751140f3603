export const USUAL_MISSING = ['NA', 'N/A', 'NaN', 'null', '?', 'n/a', 'nan', 'NULL', '#N/A'];

/** What statistical offices, spreadsheets and people put where a number is not known. */
const PLACEHOLDER =
  /^([.…:_*?]+|[-–—]+|unknown|missing|not available|n\.[ad]\.?|n\/d|#[a-z/0]+[!?])$/i;

/** What stands for a missing value. An empty cell always does. */
export class Missing {
  /** Markers such as -999, which would otherwise pass as numbers. */
  readonly numbers: number[];
  /** Whether the markers are the usual ones, and so only a guess. */
  readonly guessed: boolean;
  readonly #texts: Set<string>;
  readonly #anyCase: Set<string>;

  constructor(markers?: readonly string[]) {
    const texts = ['', ...(markers ?? USUAL_MISSING).map((marker) => marker.trim())];
    this.guessed = !markers;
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

  /** Among numbers, a placeholder is a gap too. Among words, it is one of them. */
  fillsGap(text: string): boolean {
    return this.asNumber(text) || PLACEHOLDER.test(text);
  }
}
