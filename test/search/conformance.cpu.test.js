import { detectSimd } from '../../src/search/backends/simd/detect.ts';
import { conformance } from '../support/conformance.js';
import { expect } from '../support/expect.js';

it('finds relaxed SIMD in this browser, so that every kernel is tested', () => {
  expect(detectSimd()).to.equal('relaxed');
});

const ROUTES = [
  { filter: 'kdtree' },
  { filter: 'direct' },
  ...['codes', 'sketch'].flatMap((filter) =>
    ['relaxed', 'plain'].map((simd) => ({ filter, simd })),
  ),
];

for (const route of ROUTES) {
  for (const workers of [0, 2]) {
    describe(`${Object.values(route).join(', ')}, with ${workers} workers`, () => {
      conformance({ ...route, workers }, { runs: 16 });
    });
  }
}
