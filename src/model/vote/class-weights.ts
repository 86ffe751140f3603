import type { Examples } from '../examples/examples.js';
import { modelError } from '../messages.js';
import type { InForce } from '../options.js';

/** Throws if the option names a class that there never was. After a removal or a relabelling, it may be one that is gone. */
export function checkClassWeights(
  examples: Examples,
  given: InForce['classWeights'],
  name = 'classWeights',
): void {
  if (typeof given !== 'object' || examples.size < examples.nextId || examples.lineage.relabelled) {
    return;
  }
  const known = examples.classes.labels.map(String);
  const names = new Set(known);
  const key = Object.keys(given).find((each) => !names.has(each));
  if (key !== undefined) throw modelError('unknownWeight', { name, key, known });
}

/** The option `classWeights` as a factor per class. `balanced` is scikit-learn's: n / (classes × the class's n). */
export function classFactors(
  examples: Examples,
  given: InForce['classWeights'],
): Float64Array | undefined {
  if (!given) return undefined;
  const { labels } = examples.classes;
  if (given === 'balanced') {
    return examples.labelCounts.classSizes().map((size) => examples.size / (labels.length * size));
  }
  const factors = new Map(Object.entries(given));
  return Float64Array.from(labels, (label) => factors.get(String(label)) ?? 1);
}
