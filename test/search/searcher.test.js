/** What a searcher holds must be freed when its owner drops it without `release` or `dispose`. */
import { it } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect } from '../support/expect.js';
import { importSource } from '../support/source.js';

const { Corpus } = await importSource('search/corpus.ts');
const { Searcher } = await importSource('search/searcher.ts');

setFlagsFromString('--expose-gc');
const gc = runInNewContext('gc');

/** A finalizer runs in a task after one collection, and what it lets go of needs another. */
async function survivors(refs) {
  for (let round = 0; round < 20 && refs.some((ref) => ref.deref()); round++) {
    await setImmediate();
    gc();
    await setImmediate();
  }
  return refs.filter((ref) => ref.deref()).length;
}

const line = (count) => ({
  data: Float32Array.from({ length: count }, (_, i) => i),
  dimensions: 1,
  count,
});

const SEARCHES = {
  'a k-nearest search': async (searcher, input) => {
    let nearest;
    const receive = (_, { rows }, at) => (nearest = rows[at]);
    await searcher.search({ ...input, k: 1, receive }, {});
    expect(nearest).to.equal(2);
  },
  'a radius search': async (searcher, input) => {
    let found;
    const receive = (_, rows) => (found = [...rows]);
    await searcher.searchRadius({ ...input, radius: 1, receive }, {});
    expect(found).to.eql([2, 1, 3]);
  },
};

for (const index of ['direct', 'kdtree', 'codes']) {
  for (const [name, search] of Object.entries(SEARCHES)) {
    it(`frees a dropped searcher and its rows after ${name} by ${index}`, async () => {
      const backend = index === 'kdtree' ? index : 'scan';
      const useAndDrop = async () => {
        const searcher = new Searcher(() => ({ backend, index, simd: 'plain', workers: 0 }));
        const corpus = new Corpus(line(100), new Uint32Array(100));
        await search(searcher, { corpus, queries: line(3), space: { p: 2, width: 1 }, backend });
        return [new WeakRef(searcher), new WeakRef(corpus)];
      };
      expect(await survivors(await useAndDrop())).to.equal(0);
    });
  }
}
