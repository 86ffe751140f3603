/** The entry point of a worker. It hosts shards and scores folds, for any number of classifiers. */
import { expose } from 'comlink';
import type { FoldRecords } from './learn/validation/fold.js';
import { scoreRecordedFold, type Recording } from './learn/validation/recording.js';
import { Searcher } from './search/searcher.js';
import { endpointOf } from './search/workers/node-endpoint.js';
import { nodeModule } from './search/workers/platform.js';
import { cancellable, shardHost } from './search/workers/shard-host.js';

const api = {
  ...shardHost,

  scoreFold: (job: number, fold: FoldRecords): Promise<Recording[]> =>
    cancellable(job, async (signal) => {
      const searcher = Searcher.onThisThread();
      try {
        return await scoreRecordedFold(fold, { searcher, call: { signal } });
      } finally {
        searcher.release();
      }
    }),
};

const port = typeof self === 'undefined' && nodeModule('worker_threads')?.parentPort;
expose(api, port ? endpointOf(port) : undefined);
