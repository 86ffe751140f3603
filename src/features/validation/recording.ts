/** A fold's predictions as plain data, so that they can be made on one thread and heard on another. */
import { forEachInBlocks } from '../../base/scheduling.js';
import type { Label } from '../../model/label.js';
import { TASKS } from '../../model/vote/tasks.js';
import {
  scoreFold,
  type FoldRecords,
  type FoldRun,
  type Listener,
  type Observation,
} from './fold.js';

/** All that a listener would hear of one entry. The arrays are in the order in which it would, by row and then by k. */
export interface Recording {
  rows: number[];
  /** NaN for none. Otherwise the amount, or with `labels` a position in those. */
  predictions: number[];
  labels?: readonly Label[];
  observations: Observation[];
}

export async function scoreRecordedFold(records: FoldRecords, run: FoldRun): Promise<Recording[]> {
  const labels = TASKS[records.task].numeric ? undefined : records.training.labels;
  const positions = new Map(labels?.map((label, position) => [label, position]));
  const recordings = records.entries.map((): Recording => ({
    rows: [],
    predictions: [],
    labels,
    observations: [],
  }));
  const listeners = recordings.map(
    ({ rows, predictions, observations }): Listener =>
      (row, predicted, i, seen) => {
        if (i === 0) rows.push(row);
        predictions.push(
          predicted === null ? NaN : labels ? positions.get(predicted)! : (predicted as number),
        );
        if (seen) observations.push(seen);
      },
  );
  await scoreFold(run, records, listeners);
  return recordings;
}

export async function replay(
  recordings: Recording[],
  listeners: Listener[],
  signal?: AbortSignal,
): Promise<void> {
  for (const [entry, { rows, predictions, labels, observations }] of recordings.entries()) {
    const ks = predictions.length / rows.length;
    await forEachInBlocks(predictions.length, 16, { signal }, (at) => {
      const value = predictions[at];
      const predicted = Number.isNaN(value) ? null : (labels?.[value] ?? value);
      listeners[entry](rows[Math.floor(at / ks)], predicted, at % ks, observations[at]);
    });
  }
}
