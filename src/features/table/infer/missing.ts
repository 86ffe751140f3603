export const USUAL_MISSING = ['NA', 'N/A', 'NaN', 'null', '?', 'n/a', 'nan', 'NULL', '#N/A'];

/** What statistical offices, spreadsheets and people put where a number is not known. */
const PLACEHOLDER =
  /^([.…:_*?]+|[-–—−]+|\[?(unknown|(data )?missing|not available|no data)\]?|n\.[ad]\.?|n\/d|#[a-z/0]+[!?])$/i;

/** What stands for an answer that is still to come. In a feature it is an error, as it can be corrected. */
const PENDING =
  /^(tb[acd]\.?|to be (announced|confirmed|decided|determined)|not known|未知|待定)$/i;

/** No marker or numeral is longer, and a longer text is not worth reading for each row that has it. */
export const MAX_VALUE_LENGTH = 400;

/** Whether a label's text says that there is none. */
export function saysNoValue(text: string): boolean {
  return text.length <= MAX_VALUE_LENGTH && (PLACEHOLDER.test(text) || PENDING.test(text));
}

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
    return text.length <= MAX_VALUE_LENGTH && this.#anyCase.has(text.toLowerCase());
  }

  /** Among numbers, a placeholder is a gap too. Among words, it is one of them. */
  fillsGap(text: string): boolean {
    return this.asNumber(text) || (text.length <= MAX_VALUE_LENGTH && PLACEHOLDER.test(text));
  }
}

/** For a column of amounts to predict, in which `TBD` is a gap too. */
export class MissingTarget extends Missing {
  override fillsGap(text: string): boolean {
    return super.fillsGap(text) || saysNoValue(text);
  }
}
