import { it } from 'node:test';
import { generator, times } from '../../support/data.js';
import { expect } from '../../support/expect.js';
import { importSource } from '../../support/source.js';

const { sortByDistance } = await importSource('search/results/sort.ts');

const { uniform, integer } = generator(1);

const DISTANCES = {
  even: () => uniform(),
  'mostly tied': () => integer(3),
  'all equal': () => 7,
  'crowded but for one': (i) => (i === 3 ? 0 : 1e9 + uniform()),
  'of every size': () => 2 ** (integer(1500) - 1074),
};

for (const [kind, draw] of Object.entries(DISTANCES)) {
  it(`orders distances that are ${kind}, and equal ones by row`, () => {
    for (const count of [0, 1, 24, 25, 700]) {
      const pairs = times(count, (i) => [(i * 7919) % 10_007, draw(i)]);
      const [rows, distances] = [new Uint32Array(count + 2), new Float64Array(count + 2)];
      sortByDistance(
        pairs.map(([row]) => row),
        pairs.map(([, distance]) => distance),
        count,
        rows,
        distances,
        1,
      );
      const sorted = pairs.toSorted((a, b) => a[1] - b[1] || a[0] - b[0]);
      expect(times(count + 2, (i) => [rows[i], distances[i]])).to.eql([[0, 0], ...sorted, [0, 0]]);
    }
  });
}
