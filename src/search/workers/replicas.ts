/**
 * Shares out batches among threads that each hold all rows, by self-scheduling. The calling thread
 * starts at once, and a worker takes batches only when its index is built, so no job waits for one to start.
 */
import { sliceRows } from '../../base/matrix.js';
import { nextTask } from '../../base/scheduling.js';
import type { Corpus } from '../corpus.js';
import type { Executor, ResultBatch, SearchRequest } from '../types.js';
import { RemoteShard } from './remote-shard.js';

/** A worker has this many batches in hand, as the thread that feeds it is busy too. */
const WORKER_DEPTH = 2;

/** With this many workers ready, the calling thread has enough to do in taking their answers. */
const ENOUGH_WORKERS = 3;

interface Job {
  request: SearchRequest;
  signal: AbortSignal;
  resolve(batch: ResultBatch): void;
  reject(error: unknown): void;
}

/** The workers share the queries with `local`, if that is given. It does not own `local`. */
export function sharingQueries(corpus: Corpus, workers: number, local?: Executor): Executor {
  const remotes = Array.from({ length: workers }, (_, slot) => new RemoteShard(slot, corpus));
  let waiting: Job[] = [];
  let ready: RemoteShard[] = [];
  let localIsBusy = false;
  /** Aborted when the present call ends. The workers catch up with a call only once it proves to be a long one. */
  let call: AbortSignal;
  let preparing = false;

  async function run(
    shard: Pick<Executor, 'search'>,
    { request, signal, resolve, reject }: Job,
  ): Promise<void> {
    await shard.search(request, signal, false).then(resolve, reject);
    if (shard === local) {
      // The workers' answers come in first, so that none of them idles.
      await nextTask();
      localIsBusy = false;
    }
    assign();
  }

  function assign(): void {
    waiting = waiting.filter(({ signal }) => !signal.aborted);
    if (local && !localIsBusy && ready.length < ENOUGH_WORKERS && waiting.length > 0) {
      localIsBusy = true;
      void run(local, waiting.shift()!);
    }
    for (let load = 0; load < WORKER_DEPTH; load++) {
      // The last batch is left to whoever is free first.
      for (const remote of ready) {
        if (remote.load === load && waiting.length > load) void run(remote, waiting.shift()!);
      }
    }
  }

  /** An index is built by its first search, so this asks one query. */
  async function prepare(remote: RemoteShard, request: SearchRequest): Promise<void> {
    const signal = call;
    try {
      await remote.sync(signal);
      await remote.search(
        { ...request, queries: sliceRows(request.queries, 0, 1), room: Infinity },
        signal,
      );
      if (!signal.aborted) ready.push(remote);
      assign();
    } catch (error) {
      if (!signal.aborted) for (const { reject } of waiting.splice(0)) reject(error);
    }
  }

  return {
    depth: (WORKER_DEPTH + 2) * (remotes.length + 1),
    async sync(signal) {
      [call, ready, preparing] = [signal, [], false];
      await local?.sync(signal);
    },
    search(request, signal, inStream) {
      if (local && !inStream) return local.search(request, signal, false);
      return new Promise((resolve, reject) => {
        const room = request.room / (remotes.length + 1);
        waiting.push({ request: { ...request, room }, signal, resolve, reject });
        if (!preparing) for (const remote of remotes) void prepare(remote, request);
        preparing = true;
        assign();
      });
    },
    close: () => remotes.forEach((remote) => remote.close()),
  };
}
