/** Words that are the steps of a scale. */
import { orderedBands } from './bands.js';
import { looseKey } from './spellings.js';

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
