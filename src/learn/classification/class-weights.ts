import { knnError } from '../../core/error.js';
import type { Examples } from '../../dataset/examples.js';
import type { InForce } from '../options.js';

/** The option `classWeights` as a factor per class. `balanced` is scikit-learn's: n / (classes × the class's n). */
export function classFactors(
  examples: Examples,
  given: InForce['classWeights'],
): Float64Array | undefined {
  if (!given) return undefined;
  const { labels } = examples.classes;
  if (given === 'balanced') {
    return examples.classSizes().map((size) => examples.size / (labels.length * size));
  }
  const known = labels.map(String);
  const factors = new Map(Object.entries(given));
  // Once examples have been removed, a name that no class has may be that of a class that is gone.
  const names = new Set(examples.size < examples.nextId ? factors.keys() : known);
  const key = [...factors.keys()].find((name) => !names.has(name));
  if (key !== undefined) throw knnError('unknownWeight', { name: 'classWeights', key, known });
  return Float64Array.from(known, (name) => factors.get(name) ?? 1);
}
