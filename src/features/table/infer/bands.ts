/** The bands of a survey or of binned numbers: `<15 min`, `30 min. to 1 hour`, `65+`, `(0, 10]`. */
import { measureOf } from './quantities.js';

/** Its bounds are in the base unit of what it measures. A single amount has both the same. */
export interface Band {
  low: number;
  high: number;
  measure: string;
}

/** More different ranges than this are measurements or codes. */
const MAX_BANDS = 40;
const MAX_LENGTH = 60;

const AMOUNT = /^(\p{Sc}?) ?(-?(?:\d[\d.,]*|inf\b)) ?([\p{L}\p{Sc}%°][\p{L} /.²³]*)?$/u;
const BELOW =
  /^(?:[<≤]=?|under|below|up to|at most|(?:less|fewer|younger) than) ?(.+)$|^(.+?) ?(?:(?:or|and|&) (?:less|fewer|under|below|younger)|以下)$/i;
const ABOVE =
  /^(?:[>≥]=?|over|above|at least|(?:more|greater|older) than) ?(.+)$|^(.+?) ?(?:(?:or|and|&) (?:more|over|above|older|up)|plus|以上)$/i;
const BETWEEN = /^(?:from |between )?(.+?) ?(?:[-–—~]| to | and ) ?(?:under |less than |<)?(.+)$/i;
const INTERVAL = /^[[(](.+?)(?:, ?|(?<=\d)-)(.+)[\])]$/;

const DAY = 86_400;
const DURATIONS: [RegExp, seconds: number][] = [
  [/^sec(ond)?$/, 1],
  [/^min(ute)?$/, 60],
  [/^(hr|hour)$/, 3600],
  [/^day$/, DAY],
  [/^(wk|week)$/, 7 * DAY],
  [/^(mo|month)$/, 30.4375 * DAY],
  [/^(y|yr|year)$/, 365.25 * DAY],
];

/** Words that are no known unit measure only themselves, in the singular or the plural. */
function unitOf(text: string, money: boolean): readonly [measure: string, size: number] {
  const words = text
    .toLowerCase()
    .replace(/\.|\p{Sc}| old$/gu, '')
    .replace(/(?<=\p{L}{2})s\b/gu, '')
    .trim();
  if (words === 'k') return ['', 1e3];
  if (words === 'million' || (money && words === 'm')) return ['', 1e6];
  const seconds = DURATIONS.find(([pattern]) => pattern.test(words))?.[1];
  return seconds ? ['s', seconds] : ((words ? measureOf(text) : undefined) ?? [words, 1]);
}

function numberOf(numeral: string): number {
  return Number(
    numeral
      .replace('inf', 'Infinity')
      .replace(/(?<!^-?0),(?=\d{3}(?!\d))/g, '')
      .replace(',', '.'),
  );
}

/** An end that is left out is open. The lower may leave its unit to the upper, as in `15 to 30 min`. */
function bandOf(lower?: string, upper?: string): Band | undefined {
  const [from, to] = [AMOUNT.exec(lower ?? '-inf'), AMOUNT.exec(upper ?? 'inf')];
  if (!from || !to) return undefined;
  const money = !!(from[1] || to[1]);
  const [measure, highSize] = unitOf(to[3] ?? from[3] ?? '', money);
  const [lowMeasure, lowSize] = unitOf(from[3] ?? to[3] ?? '', money);
  const [low, high] = [numberOf(from[2]) * lowSize, numberOf(to[2]) * highSize];
  return measure === lowMeasure && low <= high ? { low, high, measure } : undefined;
}

export function parseBand(cell: string): Band | undefined {
  if (cell.length > MAX_LENGTH) return undefined;
  const text = cell.replace(/\s+/g, ' ').replace(/^(none|never)$/i, '0');
  let parts: RegExpExecArray | null;
  if ((parts = BELOW.exec(text))) return bandOf(undefined, parts[1] ?? parts[2]);
  if ((parts = ABOVE.exec(text))) return bandOf(parts[1] ?? parts[2]);
  if (/\w(?<![.,]\d\d) ?\+/.test(text)) return bandOf(text.replace(/ ?\+/, ''));
  if ((parts = INTERVAL.exec(text) ?? BETWEEN.exec(text))) return bandOf(parts[1], parts[2]);
  return bandOf(text, text);
}

/** Spellings of one band have the same key, and other text has none. */
export function bandKey(text: string): string | undefined {
  const band = parseBand(text);
  return band && `${band.low} ${band.high} ${band.measure}`;
}

export const byBounds = (a: Band, b: Band): number => a.low - b.low || a.high - b.high || 0;

/** `0`, `1-2` and `3+` are bands, but `0`, `1`, `2` and `3+` are counts. */
function mostlyRanges(bands: Band[]): boolean {
  const ranges = bands.filter(({ low, high }) => low < high).length;
  return ranges >= 2 && ranges >= bands.length / 2;
}

/** Ranges that were measured overlap, and bands at most share an end. Open ones, as `5+` and `10+`, may. */
function overlap(bands: Band[]): boolean {
  const closed = bands.filter(({ low, high }) => Number.isFinite(high - low));
  return closed.some((a) =>
    closed.some((b) => a.measure === b.measure && byBounds(a, b) < 0 && a.high > b.low),
  );
}

/** Whether these different texts are bands, but for a few such as "Prefer not to say". */
export function bandsAmong(texts: readonly string[]): 'apart' | 'overlapping' | undefined {
  if (texts.length > MAX_BANDS) return undefined;
  const bands = texts.flatMap((text) => parseBand(text) ?? []);
  if (bands.length < texts.length / 2 || !mostlyRanges(bands)) return undefined;
  return overlap(bands) ? 'overlapping' : 'apart';
}

/** From lowest to highest, if all are bands of one measure. */
export function orderedBands(texts: readonly string[]): string[] | undefined {
  if (bandsAmong(texts) !== 'apart') return undefined;
  const bands = texts.map(parseBand);
  if (!bands.every((band) => !!band)) return undefined;
  // Zero is the same in any unit.
  const measures = new Set(bands.flatMap(({ high, measure }) => (high === 0 ? [] : measure)));
  if (measures.size > 1) return undefined;
  return [...texts.keys()].sort((a, b) => byBounds(bands[a], bands[b])).map((i) => texts[i]);
}
