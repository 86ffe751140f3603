/** A sample of the examples, each predicted under the k and the scaling in force by a model that has not seen it. */
import { subProgress } from '../../base/call.js';
import { spread } from '../../base/sampling.js';
import { forEachInBlocks } from '../../base/scheduling.js';
import { contentOrder } from '../../model/examples/content-order.js';
import { encodeQueries, type FeatureRows } from '../../model/examples/encoding.js';
import { partOf, type Examples } from '../../model/examples/examples.js';
import { pick } from '../../model/examples/records.js';
import {
  featureRowsAt,
  trainingSetOf,
  type TrainingSet,
} from '../../model/examples/training-set.js';
import { isLearned } from '../../model/in-force.js';
import { compareLabels, type Label } from '../../model/label.js';
import type { InForce } from '../../model/options.js';
import { search, type Run } from '../../model/run.js';
import { leftOutOf, projectQueries, searchSpaceOf } from '../../model/scaling/search-space.js';
import { factorsOf } from '../../model/scaling/space.js';
import type { LeftOut } from '../../model/vote/voters.js';
import { Searcher } from '../../search/searcher.js';
import type { NeighborBatch } from '../../search/types.js';
import { selectModel } from './select-parameters.js';

/** What is learned is learned again without each of this many parts. */
const PARTS = 5;

export interface HeldOut {
  /** Its model has not learned from the rows. */
  run: Run;
  training: TrainingSet;
  /** Rows of the model in force, and the same as queries. */
  rows: Uint32Array;
  queries: FeatureRows;
  /** Set if they are among the training rows too, so that each must be left out of its own vote. */
  included: boolean;
  /** How many examples can be a row's neighbours. */
  available: number;
}

/** Options that choose nothing, and give the model in force. */
export function fixedOptions({
  model: { examples, selection },
  options,
}: Pick<Run, 'model' | 'options'>): InForce {
  const fixed = { ...options, coverage: undefined, unknown: undefined };
  if (!isLearned(options.scale)) return fixed;
  const weights = selection?.embedding?.factors ?? selection?.learned?.weight;
  if (!weights) return { ...fixed, scale: 'standard' };
  const { features } = examples.encoding;
  const isMuted = (f: number): boolean => features[f].raw !== undefined && weights[f] === 0;
  if (!features.some((_, f) => isMuted(f))) return fixed;
  const factors = factorsOf(examples, options.featureWeights ?? {});
  return {
    ...fixed,
    featureWeights: Array.from(factors, (factor, f) => (isMuted(f) ? 0 : factor)),
  };
}

/** Up to `limit` of a model's own examples, which it has seen if it has learned anything. `order` is theirs by content. */
export async function leftOutInTurn(
  run: Run,
  limit: number,
  order?: Uint32Array,
): Promise<HeldOut> {
  const { examples } = run.model;
  const { signal } = run.call;
  const rows = spread(
    order ?? (await contentOrder(examples, signal)).rows,
    Math.min(examples.size, limit),
  );
  const [training, queries] = [
    await trainingSetOf(examples, signal),
    await featureRowsAt(examples, rows, signal),
  ];
  return { run, training, rows, queries, included: true, available: examples.size - 1 };
}

/** Calls `use` with up to `limit` rows in all, in one part or several. A group is held out whole. With no groups, the rows do not depend on the order of the examples. */
export async function forEachHeldOut(
  run: Run,
  limit: number,
  use: (part: HeldOut) => Promise<void>,
): Promise<void> {
  const { examples } = run.model;
  const { signal } = run.call;
  const { size } = examples;
  if (size < 2 || limit === 0) return;
  const fixed = fixedOptions(run);
  const order = (await contentOrder(examples, signal)).rows;
  const searcher = new Searcher();
  const runWith = (available: number, own: Pick<Run, 'model' | 'call' | 'searcher'>): Run => {
    const options = { ...fixed, k: Math.min(fixed.k, available) };
    return { ...own, options, requested: options };
  };
  if (!isLearned(fixed.scale)) {
    return use(await leftOutInTurn(runWith(size - 1, run), limit, order));
  }
  const groups = examples.fields.group ? await rowsByGroup(examples, signal) : undefined;
  if (groups?.length === 1) return;
  const parts = Math.min(groups?.length ?? size, Math.max(PARTS, Math.floor(size / limit)));
  const partAt = new Uint32Array(examples.cells.count);
  // The groups of one class go to different parts.
  const byClass = groups?.sort(
    (a, b) => compareLabels(examples.labelAt(a[0]), examples.labelAt(b[0])) || a[0] - b[0],
  );
  if (byClass) byClass.forEach((rows, i) => rows.forEach((row) => (partAt[row] = i % parts)));
  else order.forEach((row, i) => (partAt[row] = i % parts));
  const count = Math.min(parts, Math.ceil((limit * parts) / size - 0.25));
  try {
    for (let part = 0; part < count; part++) {
      const call = subProgress(run.call, part / count, (part + 1) / count);
      const rows = order.filter((row) => partAt[row] === part);
      const others = order.filter((row) => partAt[row] !== part).sort();
      const rest = await partOf(examples, others, signal);
      const own = runWith(rest.size, {
        model: { examples: rest, task: fixed.task },
        searcher,
        call: subProgress(call, 0.8, 1),
      });
      own.model = await selectModel(own.model, own.requested, subProgress(call, 0, 0.8));
      const queries = await encodeQueries(rest, await pick(examples, rows, signal), signal);
      await use({
        run: own,
        training: await trainingSetOf(rest, signal),
        rows,
        queries,
        included: false,
        available: rest.size,
      });
    }
  } finally {
    searcher.release();
  }
}

/** Finds `width` neighbours for each of `queries`, which stand for the part's rows in turn, once or several times over. */
export async function searchHeldOut(
  { run, rows, included }: HeldOut,
  queries: FeatureRows,
  width: number,
  receive: (query: number, batch: NeighborBatch, at: number, leftOut?: LeftOut) => void,
): Promise<void> {
  const { model, options, call } = run;
  const where = await searchSpaceOf(model, options, call.signal);
  const own = Uint32Array.from({ length: queries.count }, (_, query) => rows[query % rows.length]);
  const leftOutAt =
    included && leftOutOf(where, await projectQueries(where, queries, call.signal), own);
  await search(
    { ...run, options: { ...options, k: width + Number(included) } },
    {
      queries,
      countTies: options.ties === 'include',
      receive: (query, batch, at) =>
        receive(query, batch, at, leftOutAt ? leftOutAt(query) : undefined),
      receiveCost: 32 * width,
    },
  );
}

/** The group of the i-th example, which is in `row`. */
export type GroupReader = (row: number, i: number) => Label;

/** The rows of each group, with the groups in order of their values. By default they are those that the examples were added with, and one that has none is alone. */
export async function rowsByGroup(
  { cells, fields }: Examples,
  signal?: AbortSignal,
  read: GroupReader = (row) => fields.group![row] ?? fields.id[row],
): Promise<number[][]> {
  const rows = await cells.rows(signal);
  const members = new Map<Label, number[]>();
  await forEachInBlocks(rows.length, 32, { signal }, (i) => {
    const group = read(rows[i], i);
    if (members.has(group)) members.get(group)!.push(rows[i]);
    else members.set(group, [rows[i]]);
  });
  return [...members.keys()].sort(compareLabels).map((group) => members.get(group)!);
}
