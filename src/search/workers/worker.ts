/** The entry point of the search worker. It hosts shards, for any number of models. */
import { transfer } from 'comlink';
import type { Matrix } from '../../base/matrix.js';
import { defaultGpu } from '../backends/webgpu/provider.js';
import { Corpus } from '../corpus.js';
import { Shard } from '../index/shard.js';
import type { ResultBatch, SearchRequest } from '../types.js';
import { cancellable, serve } from './serve.js';

const hosted = new Map<number, { corpus: Corpus; shard: Shard }>();
const shardHost = {
  /** Opens the shard on first use. The caller waits for this before it searches. */
  async update(id: number, rows: Matrix, voteKeys: Uint32Array, removed: number[]): Promise<void> {
    let corpus = hosted.get(id)?.corpus;
    if (corpus) {
      // A cancelled search may still be winding down, and must not see the rows change.
      await hosted.get(id)!.shard.sync();
      (await corpus.prepareAppend(rows, voteKeys))();
    } else {
      corpus = new Corpus(rows, voteKeys);
      hosted.set(id, { corpus, shard: new Shard(corpus, defaultGpu()) });
    }
    corpus.remove(removed);
  },

  async search(id: number, job: number, request: SearchRequest): Promise<ResultBatch> {
    const batch = await cancellable(job, (signal) => hosted.get(id)!.shard.search(request, signal));
    const own =
      batch.kind === 'radius'
        ? [batch.ranges]
        : [batch.ties, batch.tieRanges, batch.shortlists?.entries];
    const arrays = [batch.rows, batch.distances, ...own];
    return transfer(
      batch,
      // An empty array may be one that all batches share.
      arrays.flatMap((array) => (array?.length ? array.buffer : [])),
    );
  },

  close(id: number): void {
    hosted.get(id)?.shard.close();
    hosted.delete(id);
  },
};

export type ShardApi = typeof shardHost;

serve(shardHost);
