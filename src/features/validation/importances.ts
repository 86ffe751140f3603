/** Permutation importance, on held-out rows. */
import { subProgress } from '../../base/call.js';
import { rowAt } from '../../base/matrix.js';
import type { FeatureRows } from '../../model/examples/encoding.js';
import type { FeatureSlot } from '../../model/examples/schema.js';
import { checkExamples, type Run } from '../../model/run.js';
import { tallyFor } from '../../model/vote/tallies.js';
import { TASKS } from '../../model/vote/tasks.js';
import { forEachHeldOut, searchHeldOut, type HeldOut } from '../selection/held-out.js';
import { validationError } from './messages.js';

export interface Importance {
  feature: string;
  /** The accuracy, or the R², that is lost when the feature's values are shuffled. */
  importance: number;
}

/** All features together get about this many queries, and each from `least` to `most`. */
const QUERIES = { all: 40_000, least: 60, most: 1000 };
const MAX_REPEATS = 10;
const MAX_FEATURES = 4096;

/** The rows `repeats` times over, each time with one feature's values moved on by another number of rows. They are in a random order already. */
function shuffled(
  { data: from, dimensions, count, raw, vectors }: FeatureRows,
  slots: FeatureSlot[],
  repeats: number,
): FeatureRows {
  const data = new Float64Array(repeats * count * dimensions);
  const donorOf = (i: number): number =>
    (i + 1 + (Math.floor(i / count) % Math.max(1, count - 1))) % count;
  const source = { data: from, dimensions, count };
  for (let i = 0; i < repeats * count; i++) {
    data.set(rowAt(source, i % count), i * dimensions);
    for (const { column, width } of slots) {
      for (let j = column; j < column + width; j++) {
        data[i * dimensions + j] = from[donorOf(i) * dimensions + j];
      }
    }
  }
  const mixed = <Part>(rows?: (Part[] | undefined)[]): Part[][] | undefined =>
    rows &&
    Array.from({ length: repeats * count }, (_, i) =>
      rows[i % count]!.map((part, at) => (at === slots[0]?.raw ? rows[donorOf(i)]![at] : part)),
    );
  return { data, dimensions, count: repeats * count, raw: mixed(raw), vectors: mixed(vectors) };
}

/** Greatest first. A list of numbers is one feature. */
export async function importances(run: Run): Promise<Importance[]> {
  const { model, options } = run;
  const { examples } = model;
  checkExamples(model, { ...options, k: 1 }, 1);
  const features = new Map<string, FeatureSlot[]>();
  for (const slot of examples.encoding.features) {
    const name = slot.source?.name ?? slot.name;
    (features.get(name) ?? features.set(name, []).get(name)!).push(slot);
  }
  if (features.size > MAX_FEATURES) {
    throw validationError('tooManyToShuffle', { features: features.size, limit: MAX_FEATURES });
  }
  const limit = Math.floor(
    Math.max(QUERIES.least, Math.min(QUERIES.most, QUERIES.all / features.size)),
  );
  const repeats = Math.min(MAX_REPEATS, Math.ceil(limit / examples.size));
  const task = TASKS[options.task];
  // The first is the rows as they are.
  const variants = [[], ...features.values()].map((slots) => ({
    slots,
    tally: tallyFor(options.task),
  }));
  await forEachHeldOut(run, limit, async (part: HeldOut) => {
    const voters = task.voters(part.training, part.run.options);
    const { k } = part.run.options;
    for (const [i, { slots, tally }] of variants.entries()) {
      const call = subProgress(part.run.call, i / variants.length, (i + 1) / variants.length);
      const queries = shuffled(part.queries, slots, repeats);
      await searchHeldOut(
        { ...part, run: { ...part.run, call } },
        queries,
        k,
        (query, batch, at, leftOut) =>
          tally.add(
            examples.labelAt(part.rows[query % part.rows.length]),
            voters.open(batch, at, leftOut).predict(k),
          ),
      );
    }
  });
  const [whole, ...scores] = variants.map(
    ({ tally }) => (tally.scores() as Record<string, number>)[task.rankings[0]],
  );
  return [...features.keys()]
    .map((feature, f) => ({ feature, importance: whole - scores[f] }))
    .sort((a, b) => b.importance - a.importance);
}
