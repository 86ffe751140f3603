import { momentsOf } from '../../base/moments.js';
import type { Examples } from '../../model/examples/examples.js';
import type { Label } from '../../model/label.js';
import type { InForce } from '../../model/options.js';
import { classFactors, type VoteCounter } from '../../model/vote/classification.js';
import { TASKS } from '../../model/vote/tasks.js';
import type { Voters } from '../../model/vote/voters.js';

/** How wrong each example's prediction is. The arrays are by row. In a regression, no example may have been removed. */
export interface Loss {
  /** Its class, or its standardised label. */
  targets: Float64Array;
  /** What its error counts for: the weight of its class. */
  rowWeights: Float64Array;
  /** Its error if the one best answer is always given. */
  baseline: Float64Array;
  /** 1 for a wrong class, or the squared error. */
  error(row: number, predicted: Label | null): number;
  /** What tells apart two predictions with the same error. */
  tieBreak?(row: number, voters: Voters): number;
}

/** The 0-1 loss, with half the Brier score to tell apart what so few errors cannot. */
function zeroOneLoss(examples: Examples, { classWeights }: InForce): Loss {
  const factors = classFactors(examples, classWeights);
  const totals = examples.labelCounts
    .classSizes()
    .map((size, position) => size * (factors?.[position] ?? 1));
  const commonest = totals.indexOf(totals.reduce((a, b) => Math.max(a, b)));
  const targets = Float64Array.from(
    examples.fields.label.subarray(0, examples.cells.count),
    (code) => examples.classes.positionOf[code],
  );
  const rowWeights = targets.map((position) => factors?.[position] ?? 1);
  return {
    targets,
    rowWeights,
    baseline: targets.map((position) => Number(position !== commonest)),
    error: (row, predicted) => Number(predicted !== examples.labelAt(row)),
    tieBreak(row, counter: VoteCounter) {
      let brier = 1 - 2 * counter.probability(targets[row]);
      for (const position of counter.standing.toSorted()) {
        brier += counter.probability(position) * counter.probability(position);
      }
      return brier / 2;
    },
  };
}

/** The squared error of standardised labels. A row with no voter counts as if the mean had been predicted. */
function squaredLoss(examples: Examples): Loss {
  const { size } = examples;
  const values = Float64Array.from({ length: size }, (_, row) => examples.labelAt(row) as number);
  const { mean, deviation: spread } = momentsOf(values);
  const deviation = spread || 1;
  const targets = values.map((value) => (value - mean) / deviation);
  return {
    targets,
    rowWeights: new Float64Array(size).fill(1),
    baseline: targets.map((target) => target * target),
    error(row, predicted) {
      const residual = (((predicted as number) ?? mean) - mean) / deviation - targets[row];
      return residual * residual;
    },
  };
}

export function lossOf(examples: Examples, options: InForce): Loss {
  return TASKS[options.task].numeric ? squaredLoss(examples) : zeroOneLoss(examples, options);
}
