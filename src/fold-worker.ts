/** The entry point of the worker that scores folds. It holds whole models, so it needs the features too. */
import './presets.js';
import type { FoldRecords } from './features/validation/fold.js';
import { scoreRecordedFold, type Recording } from './features/validation/recording.js';
import { Searcher } from './search/searcher.js';
import { cancellable, serve } from './search/workers/serve.js';

serve({
  scoreFold: (job: number, fold: FoldRecords): Promise<Recording[]> =>
    cancellable(job, async (signal) => {
      const searcher = Searcher.onThisThread();
      try {
        return await scoreRecordedFold(fold, { searcher, call: { signal } });
      } finally {
        searcher.release();
      }
    }),
});
