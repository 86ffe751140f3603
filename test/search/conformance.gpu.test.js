import { conformance } from '../support/conformance.js';
import { expect } from '../support/expect.js';
import { ALL } from '../support/extent.js';
import { watchedGpu } from '../support/gpu.js';

// Firefox takes about 100 ms for each readback, so it leaves the parts that are not the shader's own to Chromium.
const THOROUGH = !navigator.userAgent.includes('Firefox');

/** For a route that shares most of its code with the first, which runs the part whole. */
const [BOUNDS, BATCHES] = ALL ? ['bounds', 'batches'] : ['some bounds', 'some batches'];

const SHADERS = {
  'on codes': {
    simd: 'relaxed',
    format: 1,
    ...(THOROUGH ? { runs: 16 } : { runs: 8, parts: ['bounds'] }),
  },
  'on codes, without the packed dot product': {
    simd: 'plain',
    format: 1,
    packedDot: false,
    runs: THOROUGH ? 8 : 4,
    parts: [BOUNDS],
    // No other norm takes a dot product.
    metrics: [{ metric: 'euclidean' }, { metric: 'cosine' }],
  },
  'on float32': { simd: 'none', format: 0, runs: THOROUGH ? 8 : 4, parts: [BOUNDS] },
};

for (const [name, { simd, format, packedDot, ...extent }] of Object.entries(SHADERS)) {
  describe(`the shader ${name}`, () => {
    const { gpu, seen } = watchedGpu({ packedDot });
    let dispatches;
    beforeEach(() => void (dispatches = seen.dispatches));
    afterEach(() => expect(seen.dispatches).to.be.above(dispatches));
    after(() => expect([...seen.formats]).to.include(format));
    conformance({ index: 'webgpu', simd, workers: 0 }, { ...extent, gpu });
  });
}

// The index itself fails unless every workgroup reports that it ran, and the route has no fallback.
describe('the shader, driven from two workers', () => {
  conformance({ index: 'webgpu', workers: 2 }, { parts: [BATCHES] });
});
