import { detectSimd } from '../../src/search/backends/simd/detect.ts';
import { conformance } from '../support/conformance.js';
import { expect } from '../support/expect.js';

/** WebKit has no relaxed SIMD. */
const LEVELS = /Chrome|Firefox/.test(navigator.userAgent) ? ['relaxed', 'plain'] : ['plain'];

it('finds the best SIMD of this browser, so that each kernel that it can run is tested', () => {
  expect(detectSimd()).to.equal(LEVELS[0]);
});

const ROUTES = [
  { index: 'kdtree' },
  { index: 'direct' },
  ...['codes', 'sketch'].flatMap((index) => LEVELS.map((simd) => ({ index, simd }))),
];

for (const route of ROUTES) {
  for (const workers of [0, 2]) {
    describe(`${Object.values(route).join(', ')}, with ${workers} workers`, () => {
      conformance({ ...route, workers }, { runs: 16 });
    });
  }
}
