/** The entry point of a worker. It hosts shards and scores folds, for any number of classifiers. */
import { expose } from 'comlink';
import type { FoldRecords } from '../../features/validation/fold.js';
import { scoreRecordedFold, type Recording } from '../../features/validation/recording.js';
import { Searcher } from '../searcher.js';
import { endpointOf } from './node-endpoint.js';
import { nodeModule } from './platform.js';
import { cancellable, shardHost } from './shard-host.js';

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
