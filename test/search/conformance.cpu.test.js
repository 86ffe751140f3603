import { detectSimd } from '../../src/search/backends/wasm/detect.ts';
import { conformance } from '../support/conformance.js';
import { expect } from '../support/expect.js';
import { ALL } from '../support/extent.js';

/** WebKit has no relaxed SIMD. */
const LEVELS = /Chrome|Firefox/.test(navigator.userAgent) ? ['relaxed', 'plain'] : ['plain'];

it('finds the best SIMD of this browser, so that each kernel that it can run is tested', () => {
  expect(detectSimd()).to.equal(LEVELS[0]);
});

const [BEST] = LEVELS;

/** Chromium runs every part on every index. Other engines run every kernel's bounds, and the rest on two. */
const THOROUGH = navigator.userAgent.includes('Chrome');
const IN_FULL = THOROUGH ? undefined : ['bounds'];

/** For a route that shares most of its code with another, which runs the part whole. */
const [BOUNDS, BATCHES] = ALL ? ['bounds', 'batches'] : ['some bounds', 'some batches'];

const ROUTES = [
  [{ index: 'kdtree', simd: BEST, workers: 0 }],
  [{ index: 'kdtree', simd: 'none', workers: 0 }, [BOUNDS]],
  [{ index: 'direct', workers: 0 }, ALL ? IN_FULL : ['bounds']],
  [{ index: 'codes', simd: BEST, workers: 0 }],
  [{ index: 'sketch', simd: BEST, workers: 0 }, ALL ? IN_FULL : ['bounds']],
  [{ index: 'bits', workers: 0 }],
  ...LEVELS.slice(1).flatMap((simd) =>
    ['kdtree', 'codes', 'sketch'].map((index) => [{ index, simd, workers: 0 }, [BOUNDS]]),
  ),
  // Workers share out the queries or the rows. Shortlists carry a kernel's bounds across.
  [{ index: 'kdtree', workers: 2, split: false }, ['batches']],
  [{ index: 'kdtree', workers: 2, split: true }, [BATCHES]],
  ...['kdtree', 'codes'].map((index) => [{ index, simd: BEST, workers: 1, here: true }, [BATCHES]]),
  [{ index: 'codes', simd: BEST, workers: 2 }, THOROUGH ? [BOUNDS, 'batches'] : ['batches']],
  ...(THOROUGH ? ['direct', 'sketch', 'bits'] : []).map((index) => [
    { index, simd: BEST, workers: 2 },
    [index === 'bits' ? 'batches' : BATCHES],
  ]),
];

for (const [route, parts] of ROUTES) {
  const { workers, here, split, ...kernel } = route;
  describe(`${Object.values(kernel).join(', ')}, with ${workers} workers${here ? ' and this thread' : ''}${split ? ' that share out the rows' : ''}`, () => {
    conformance(route, { runs: 16, parts });
  });
}
