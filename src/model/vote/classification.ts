import type { Examples } from '../examples/examples.js';
import type { Label } from '../label.js';
import { modelError } from '../messages.js';
import type { InForce } from '../options.js';
import { checkClassWeights, classFactors } from './class-weights.js';
import type { Loss, TaskDescriptor } from './task.js';
import { VoteCounter } from './vote-counter.js';

/** The 0-1 loss, with half the Brier score to tell apart what so few errors cannot. */
function zeroOneLoss(examples: Examples, { classWeights }: InForce): Loss {
  const factors = classFactors(examples, classWeights);
  const totals = examples.labelCounts
    .classSizes()
    .map((size, position) => size * (factors?.[position] ?? 1));
  const commonest = totals.indexOf(totals.reduce((a, b) => Math.max(a, b)));
  const targets = Float64Array.from(
    examples.fields.label.subarray(0, examples.size),
    (code) => examples.classes.positionOf[code],
  );
  const rowWeights = targets.map((position) => factors?.[position] ?? 1);
  return {
    targets,
    rowWeights,
    baseline: targets.map((position) => Number(position !== commonest)),
    measure: rowWeights.some((weight) => weight !== 1) ? 'weightedAccuracy' : 'accuracy',
    error: (row, predicted) => Number(predicted !== examples.labelAt(row)),
    tieBreak(row, counter: VoteCounter) {
      let brier = 1 - 2 * counter.probability(targets[row]);
      for (const position of counter.standing.toSorted()) {
        brier += counter.probability(position) * counter.probability(position);
      }
      return brier / 2;
    },
    score: (meanError) => 1 - meanError,
  };
}

/** A class with under half of k examples loses to any one other class that fills the remaining places. */
function outvotedClass(
  examples: Examples,
  { k, weights, classWeights }: InForce,
): { label: Label; count: number } | undefined {
  if (weights !== 'uniform' || examples.fields.weight || k < 3) return undefined;
  const factors = classFactors(examples, classWeights);
  const sizes = examples.labelCounts.classSizes();
  const lightest = factors?.reduce((a, b) => Math.min(a, b)) ?? 1;
  const position = sizes.findIndex(
    (size, c) => size * (factors?.[c] ?? 1) < (Math.min(k, examples.size) - size) * lightest,
  );
  return position < 0
    ? undefined
    : { label: examples.classes.labels[position], count: sizes[position] };
}

export const classification: TaskDescriptor = {
  numeric: false,
  classesOf: (examples) => examples.classes.labels,
  checkOptions(examples, { classWeights, threshold }) {
    checkClassWeights(examples, classWeights);
    if (!threshold) return;
    const { length } = examples.classes.labels;
    if (length > 2) throw modelError('notTwoClasses', { classes: length });
    if (length === 2) checkClassWeights(examples, threshold, 'threshold');
  },
  voters: (training, options) => new VoteCounter(training, options),
  rankings: ['accuracy', 'balancedAccuracy'],
  tuneOptions: ['classWeights', 'score'],

  loss: zeroOneLoss,
  // An even k adds nothing to a vote but ties.
  worthTrying: (k, examples) => k % 2 === 1 && examples.labelCounts.sizes.some((size) => size >= k),
  outvotedClass,
};
