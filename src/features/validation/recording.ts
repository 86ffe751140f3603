/** A fold's predictions as plain data, so that they can be made on one thread and heard on another. */
import { forEachInBlocks } from '../../base/scheduling.js';
import type { ModelSelection } from '../../model/in-force.js';
import type { Label } from '../../model/label.js';
import { TASKS } from '../../model/vote/tasks.js';
import type { Observation } from '../../model/vote/voters.js';
import { foldOfRecords, scoreFold, type FoldRecords, type FoldRun, type Listener } from './fold.js';

/** All that a listener would hear of one entry. The arrays are by query, and then by k. */
export interface Recording {
  selection?: ModelSelection;
  /** NaN for none. Otherwise the amount, or with `labels` a position in those. */
  predictions: Float64Array;
  labels?: readonly Label[];
  observations?: Observation[];
  kCount: number;
}

export async function scoreRecordedFold(records: FoldRecords, run: FoldRun): Promise<Recording[]> {
  const { task, entries } = records;
  const fold = await foldOfRecords(records, run.call.signal);
  const labels = TASKS[task].numeric ? undefined : fold.training.labels;
  const positions = new Map(labels?.map((label, position) => [label, position]));
  const recordings = entries.map(({ ks }): Recording => ({
    predictions: new Float64Array(fold.queries.count * (ks?.length ?? 1)),
    labels,
    observations: ks ? undefined : [],
    kCount: ks?.length ?? 1,
  }));
  await scoreFold(run, fold, task, entries, {
    selected: (entry, selection) => (recordings[entry].selection = selection),
    hear(entry, query, i, predicted, seen) {
      const { predictions, observations, kCount } = recordings[entry];
      predictions[query * kCount + i] =
        predicted === null ? NaN : labels ? positions.get(predicted)! : (predicted as number);
      if (observations) observations[query] = seen!;
    },
  });
  return recordings;
}

export async function replay(
  recordings: Recording[],
  listener: Listener,
  signal?: AbortSignal,
): Promise<void> {
  for (const [
    entry,
    { selection, predictions, labels, observations, kCount },
  ] of recordings.entries()) {
    listener.selected(entry, selection);
    await forEachInBlocks(predictions.length, 16, { signal }, (at) => {
      const value = predictions[at];
      const predicted = Number.isNaN(value) ? null : (labels?.[value] ?? value);
      listener.hear(entry, Math.floor(at / kCount), at % kCount, predicted, observations?.[at]);
    });
  }
}
