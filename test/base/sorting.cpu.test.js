import { randomSequence } from '../../src/base/sampling.ts';
import { positions, sortedByBin } from '../../src/base/sorting.ts';
import { expect } from '../support/expect.js';

it('sorts by bin as a stable sort does, across blocks and with bins that are not whole', async () => {
  const random = randomSequence();
  for (const length of [0, 1, 40_000]) {
    const bins = Array.from({ length }, () => 50 * random());
    const items = positions(length).reverse();
    const expected = [...items].sort((a, b) => Math.floor(bins[a]) - Math.floor(bins[b]));
    expect([...(await sortedByBin(items, (item) => bins[item], 50))]).to.eql(expected);
  }
});
