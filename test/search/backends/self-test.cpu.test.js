import { NearestNeighbors } from '../../../src/core.ts';
import { bitRows, dataset } from '../../support/data.js';
import { expect } from '../../support/expect.js';
import * as oracle from '../../support/oracle.js';

// A worker would have sound WebAssembly, so there are none.
window.Worker = undefined;

/** Every module loses the last row that it finds, as one that computes wrongly might. */
const { Instance } = WebAssembly;
let instances = 0;
WebAssembly.Instance = function (...args) {
  const exports = { ...new Instance(...args).exports };
  for (const name of ['shortlist', 'sweep'].filter((each) => exports[each])) {
    const kernel = exports[name];
    exports[name] = (...values) => Math.max(0, kernel(...values) - 1);
  }
  instances++;
  return { exports };
};

const gaussian = (dimensions) =>
  dataset({ kind: 'gaussian', seed: 1, rows: 20_000, dimensions, queries: 2000 });

for (const [name, data, options] of [
  ['tree', gaussian(8), { backend: 'kdtree' }],
  ['scan', gaussian(40), { backend: 'scan' }],
  ['scan of bits', bitRows(1, 20_000, 40, 200), { backend: 'scan', metric: 'hamming' }],
]) {
  it(`passes over a ${name} that fails its known search, and says so`, async () => {
    const before = instances;
    const search = new NearestNeighbors({ k: 2, ...options });
    await search.fit(data.rows);
    const { distances } = await search.neighbors(data.queries);
    const all = data.rows.map((row) => oracle.distance(data.queries[0], row, options));
    expect([...distances.subarray(0, 2)]).to.eql(all.sort((a, b) => a - b).slice(0, 2));
    expect(search.backendReason).to.include('wrong answer to a known search');
    expect(instances).to.equal(before + 1);
  });
}
