/**
 * Runs the jobs of a cross-validation on every core. The calling thread starts at once, and workers join if
 * that takes a while. Results are heard in the jobs' order, so that sums have the same bits whoever did them.
 */
import { cancel, following } from '../../base/call.js';
import { abortable } from '../../base/scheduling.js';
import type { Run } from '../../model/run.js';
import { MAX_WORKERS, threadCount } from '../../search/workers/platform.js';
import { WorkerPool, type PooledWorker } from '../../search/workers/pool.js';
import type { Job } from './cross-validation.js';
import type { FoldRecords } from './fold.js';
import { replay, scoreRecordedFold, type Recording } from './recording.js';
import scriptUrl from '../../fold-worker.js?worker&url';

/** Workers start once the jobs have taken this many milliseconds. */
const HEAD_START = 30;

interface FoldApi {
  scoreFold(job: number, fold: FoldRecords): Promise<Recording[]>;
}

const pool = new WorkerPool<FoldApi>(scriptUrl);

export async function shareJobs(run: Run, jobs: Job[]): Promise<void> {
  const ended = following(run.call.signal ? [run.call.signal] : []);
  const { signal } = ended;
  const waiting = [...jobs.keys()];
  const replays: (() => Promise<void>)[] = [];
  const inWorkers = new Set<Promise<void>>();
  const workers: PooledWorker<FoldApi>[] = [];
  let finished = 0;

  async function take(score: (records: FoldRecords) => Promise<Recording[]>): Promise<void> {
    const index = waiting.shift()!;
    try {
      const { records, listeners } = await jobs[index]();
      const recordings = await score(records);
      replays[index] = () => replay(recordings, listeners, signal);
      finished++;
    } catch (error) {
      waiting.unshift(index);
      throw error;
    }
  }

  /** Whatever goes wrong in a worker, its job is left to this thread, which also words any error. */
  async function serve(slot: number): Promise<void> {
    const worker = (workers[slot] = pool.acquire(slot));
    await worker.call((api) => api.ping());
    while (waiting.length > 0 && !signal.aborted) {
      const job = take((records) => worker.run(signal, (api, id) => api.scoreFold(id, records)));
      inWorkers.add(job);
      await job.finally(() => inWorkers.delete(job));
    }
  }

  const timer = setTimeout(() => {
    const count = Math.min(waiting.length, threadCount() - 1, MAX_WORKERS);
    for (let slot = 0; slot < count; slot++) serve(slot).catch(() => {});
  }, HEAD_START);
  const onProgress = (part: number): void => run.call.onProgress?.((finished + part) / jobs.length);
  try {
    for (let heard = 0; heard < jobs.length; onProgress(0)) {
      if (replays[heard]) {
        await replays[heard]();
        delete replays[heard++];
      } else if (waiting.length > 0) {
        await take((records) =>
          scoreRecordedFold(records, { ...run, call: { signal, onProgress } }),
        );
      } else {
        await abortable(
          Promise.race(inWorkers).catch(() => {}),
          signal,
        );
      }
    }
  } finally {
    clearTimeout(timer);
    cancel(ended);
    for (const worker of workers) worker?.release();
  }
}
