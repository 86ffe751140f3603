/** Permutation importance, on held-out rows. */
import { subProgress } from '../../base/call.js';
import { groupBy } from '../../base/grouping.js';
import { rowAt } from '../../base/matrix.js';
import { randomSequence } from '../../base/sampling.js';
import type { FeatureRows } from '../../model/examples/encoding.js';
import type { FeatureSlot } from '../../model/examples/schema.js';
import { featureRowsAt } from '../../model/examples/training-set.js';
import { checkExamples, type Run } from '../../model/run.js';
import { correctionsOf } from '../selection/corrections.js';
import { forEachHeldOut, learnsInFolds } from '../selection/held-out.js';
import { splitOf, testedRows } from '../selection/split.js';
import { scorePart, type Listener } from './fold.js';
import { validationError } from './messages.js';
import { Scoring } from './scoring.js';

export interface Importance {
  feature: string;
  /** The accuracy, or the R², that is lost when the feature's values are shuffled. */
  importance: number;
  /** How much of that may be chance. */
  margin: number;
}

/** All features together get about this many queries, and each from `least` to `most`. */
const QUERIES = { all: 40_000, least: 60, most: 1000 };
const MAX_REPEATS = 10;
const MAX_FEATURES = 4096;

/** The rows `repeats` times over, each with one feature's values from one of the donors. */
function shuffled(
  rows: FeatureRows,
  donors: FeatureRows,
  slots: FeatureSlot[],
  repeats: number,
): FeatureRows {
  const { dimensions } = rows;
  const [count, random] = [repeats * rows.count, randomSequence()];
  const donorOf = Array.from({ length: count }, () => Math.floor(random() * donors.count));
  const data = new Float64Array(count * dimensions);
  donorOf.forEach((donor, i) => {
    data.set(rowAt(rows, i % rows.count), i * dimensions);
    for (const { column, width } of slots) {
      for (let j = column; j < column + width; j++) {
        data[i * dimensions + j] = donors.data[donor * dimensions + j];
      }
    }
  });
  const mixed = <Part>(own?: (Part[] | undefined)[], given?: typeof own): Part[][] | undefined =>
    own &&
    donorOf.map((donor, i) =>
      own[i % rows.count]!.map((part, at) => (at === slots[0]?.raw ? given![donor]![at] : part)),
    );
  return {
    data,
    dimensions,
    count,
    raw: mixed(rows.raw, donors.raw),
    vectors: mixed(rows.vectors, donors.vectors),
  };
}

/** Greatest first. A list of numbers is one feature. */
export async function importances(run: Run): Promise<Importance[]> {
  const { model, options } = run;
  const { examples } = model;
  checkExamples(model, { ...options, k: 1 }, 1);
  const features = groupBy(examples.encoding.features, (slot) => slot.source?.name ?? slot.name);
  if (features.size > MAX_FEATURES) {
    throw validationError('tooManyToShuffle', { features: features.size, limit: MAX_FEATURES });
  }
  const limit = Math.floor(
    Math.max(QUERIES.least, Math.min(QUERIES.most, QUERIES.all / features.size)),
  );
  const split = await splitOf(examples, options.task, run.call.signal);
  if (split.oneGroup) throw validationError('oneGroup');
  const corrections = await correctionsOf(run);
  const rows = testedRows(split, learnsInFolds(examples, options.scale, split) ? limit : Infinity)
    .filter((row) => !corrections.has(row))
    .subarray(0, limit);
  const repeats = Math.min(MAX_REPEATS, Math.ceil(limit / rows.length));
  const donors = await featureRowsAt(examples, rows, run.call.signal);
  // Only a threshold on chances lets the calibration change a label.
  const ks = options.calibrate && options.threshold ? undefined : [options.k];
  // The first is the rows as they are.
  const variants = [[], ...features.values()].map((slots) => ({
    slots,
    scoring: new Scoring(examples, options, split),
  }));
  await forEachHeldOut(run, rows, async (part) => {
    for (const [i, { slots, scoring }] of variants.entries()) {
      const call = subProgress(part.run.call, i / variants.length, (i + 1) / variants.length);
      const queries = shuffled(part.queries, donors, slots, repeats);
      const hear: Listener = (row, label) => scoring.add(row, { label });
      await scorePart(
        { ...part, queries, run: { ...part.run, call } },
        [{ ...run, ks, hear }],
        split,
      );
    }
  });
  const [{ scoring: whole }, ...others] = variants;
  return [...features.keys()]
    .map((feature, f) => ({
      feature,
      importance: whole.score() - others[f].scoring.score(),
      margin: others[f].scoring.margin(whole),
    }))
    .sort((a, b) => b.importance - a.importance);
}
