import type { Examples } from '../../model/examples/examples.js';
import type { InForce } from '../../model/options.js';

/** As many as `tune` usually goes back and forth between. */
const KEPT = 4;

/** Gives the same value for as long as the examples, and the options that learning goes by, stay the same. */
export function keptByLearningOptions<Value>(
  make: (examples: Examples, options: InForce) => Value,
): (examples: Examples, options: InForce) => Value {
  const kept = new WeakMap<Examples, [key: string, value: Value][]>();
  return (examples, options) => {
    const key = JSON.stringify([
      examples.lineage.edits,
      options.task,
      options.classWeights,
      options.featureWeights,
    ]);
    const entries = kept.get(examples) ?? [];
    const known = entries.find(([each]) => each === key);
    if (known) return known[1];
    const value = make(examples, options);
    kept.set(examples, [[key, value], ...entries.slice(0, KEPT - 1)]);
    return value;
  };
}
