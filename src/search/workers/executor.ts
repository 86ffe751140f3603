import type { Corpus } from '../corpus.js';
import { Partition } from '../index/index-delta.js';
import { Shard } from '../index/shard.js';
import { mergeNearest, mergeRadius } from '../results/merge.js';
import type { Executor, NearestRequest, NeighborBatch } from '../types.js';
import { RemoteShard } from './remote-shard.js';

export { sharingQueries } from './replicas.js';

/** Shortlists save little on narrower rows, and for a larger k they seldom settle a vote. */
const SHORTLIST_MIN_WIDTH = 32;
const SHORTLIST_MAX_K = 64;

/** This thread ranks the queries that shortlists leave undecided. Beyond this share of them, the shards do the ranking again. */
const MAX_UNDECIDED = 1 / 3;

/** The workers share out the rows, and each sees every query. With `here`, the calling thread keeps a share, which needs no copy. */
export function sharingRows(corpus: Corpus, workers: number, here: boolean): Executor {
  const parts = workers + Number(here);
  const remotes = Array.from(
    { length: workers },
    (_, slot) => new RemoteShard(slot, corpus, new Partition(slot + Number(here), parts)),
  );
  const local = here ? new Shard(corpus, undefined, new Partition(0, parts)) : undefined;
  const shards: Pick<RemoteShard, 'search' | 'close'>[] = local ? [...remotes, local] : remotes;
  let turn = 0;
  let shortlistsFail = false;

  /**
   * Much of a scan's time goes on finding a first limit. In a stream, the shards take turns to do
   * that for a batch, and the others start from the k-th distance that it found.
   */
  async function searchAll(
    request: NearestRequest,
    signal: AbortSignal,
    inStream: boolean,
  ): Promise<NeighborBatch[]> {
    if (!inStream || request.index === 'kdtree') {
      return Promise.all(shards.map((shard) => shard.search(request, signal)));
    }
    const leader = shards[turn++ % parts];
    const first = await leader.search(request, signal);
    const { k, queries } = request;
    const bounds = Float64Array.from({ length: queries.count }, (_, q) =>
      Math.min(first.distances[q * k + k - 1], first.shortlists?.radii[q] ?? Infinity),
    );
    return Promise.all(
      shards.map((shard) =>
        shard === leader ? first : shard.search({ ...request, bounds }, signal),
      ),
    );
  }

  return {
    // Enough batches that no worker waits for this thread, or for a slower worker.
    depth: 2 * parts + 1,
    async sync(signal) {
      shortlistsFail = false;
      await local?.sync();
      for (const remote of remotes) await remote.sync(signal);
    },
    async search(request, signal, inStream) {
      if (parts === 1) return shards[0].search(request, signal);
      const room = request.room / parts;
      if (request.kind === 'radius') {
        const found = shards.map((shard) => shard.search({ ...request, room }, signal));
        return mergeRadius(await Promise.all(found), request, signal);
      }

      const winners =
        request.winners &&
        !shortlistsFail &&
        request.space.width >= SHORTLIST_MIN_WIDTH &&
        request.k <= SHORTLIST_MAX_K;
      const found = await searchAll({ ...request, room, winners, partial: true }, signal, inStream);
      const batch = await mergeNearest(found, corpus, request, signal);
      const undecided = batch.winners?.filter((voteKey) => voteKey < 0).length ?? 0;
      if (inStream && undecided > MAX_UNDECIDED * request.queries.count) shortlistsFail = true;
      return batch;
    },
    close: () => shards.forEach((shard) => shard.close()),
  };
}
