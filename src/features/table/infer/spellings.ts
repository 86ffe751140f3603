/** Which spellings stand for one value. */
import { orderedBands } from './bands.js';

/** Shorter words, such as `a` and `A` or the genotypes `AA` and `Aa`, are likely to differ on purpose. */
const MIN_FOLDED_LENGTH = 3;

const TRUTH = new Map([
  ...['yes', 'y', 'true', 't', '1', '1.0', '✓', '✔', 'ja', 'wahr', 'oui', 'vrai', 'sí', '是'].map(
    (word) => [word, true] as const,
  ),
  ...['no', 'n', 'false', 'f', '0', '0.0', '✗', '✘', 'nein', 'falsch', 'non', 'faux', '否'].map(
    (word) => [word, false] as const,
  ),
]);

/** Each is in ascending order. */
const SCALES = [
  'none,very low,low,med,medium,mid,moderate,normal,high,very high,vhigh',
  'tiny,very small,small,med,medium,big,large,very large,extra large,huge',
  'xxs,xs,s,m,l,xl,xxl',
  'none,minimal,mild,moderate,severe,very severe',
  'never,rarely,seldom,occasionally,sometimes,often,frequently,usually,always',
  'strongly disagree,disagree,somewhat disagree,neutral,somewhat agree,agree,strongly agree',
  'very dissatisfied,dissatisfied,neutral,satisfied,very satisfied',
  'very poor,very bad,poor,bad,below average,fair,average,above average,good,very good,excellent,outstanding',
  'cold,cool,mild,warm,hot',
  '低,中,高',
].map((scale) => scale.split(','));

/** With two values, order says nothing that two categories do not. */
const MIN_LEVELS = 3;

/** A spelling in any letter case and character width, without a final stop. */
export function looseKey(text: string): string {
  return text
    .normalize('NFKC')
    .replace(/\s+/g, ' ')
    .toLowerCase()
    .replace(/(?<=\p{L})\.$/u, '');
}

/** Spellings with the same key are one value. Only word, Word and WORD are: `mOhm` is no `MOhm`. */
export function spellingKey(text: string, matchCase: boolean): string {
  const exact = text.normalize().replace(/\s+/g, ' ');
  const ordinary = !/\p{Ll}\p{Lu}|\p{Lu}{2}\p{Ll}/u.test(exact.normalize('NFKC'));
  return matchCase || exact.length < MIN_FOLDED_LENGTH || !ordinary ? exact : looseKey(exact);
}

/** Equally common texts go by code unit, so that the order of the rows does not matter. */
export function commonestFirst(uses: Map<string, number>): string[] {
  return [...uses.keys()].sort((a, b) => uses.get(b)! - uses.get(a)! || (a < b ? -1 : 1));
}

/** What a yes-or-no word says. Nothing for any other. */
export function truthOf(text: string): boolean | undefined {
  return TRUTH.get(looseKey(text));
}

/** Whether spellings are all of yes and no. Digits alone are numbers, and `T` beside `t` may be alleles. */
export function areBooleans(texts: readonly string[]): boolean {
  if (!texts.every((text) => truthOf(text) !== undefined)) return false;
  const letters = texts.every((text) => text.length === 1);
  return (
    texts.some((text) => !/^\d/.test(text)) && (!letters || new Set(texts.map(truthOf)).size === 2)
  );
}

/** The values in order, if they are steps of one scale such as low, medium and high, or are bands. */
export function orderedLevels(names: readonly string[]): string[] | undefined {
  if (names.length < MIN_LEVELS) return undefined;
  const bands = orderedBands(names);
  if (bands || names.length > SCALES[0].length) return bands;
  const keyOf = (name: string): string => looseKey(name).replace(/[_-]/g, ' ');
  const scale = SCALES.find((steps) => names.every((name) => steps.includes(keyOf(name))));
  if (!scale || new Set(names.map(keyOf)).size < names.length) return undefined;
  return [...names].sort((a, b) => scale.indexOf(keyOf(a)) - scale.indexOf(keyOf(b)));
}
