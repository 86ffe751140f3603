import { conformance } from '../support/conformance.js';
import { expect } from '../support/expect.js';
import { watchedGpu } from '../support/gpu.js';

// Firefox takes about 100 ms for each readback.
const runs = navigator.userAgent.includes('Firefox') ? 8 : 16;

const SHADERS = {
  'on codes': { simd: 'relaxed', format: 1, runs },
  'on codes, without the packed dot product': {
    simd: 'plain',
    format: 1,
    runs: 8,
    packedDot: false,
  },
  'on float32': { simd: 'none', format: 0, runs: 8 },
};

for (const [name, { simd, format, runs, packedDot }] of Object.entries(SHADERS)) {
  describe(`the shader ${name}`, () => {
    const { gpu, seen } = watchedGpu({ packedDot });
    let dispatches;
    beforeEach(() => void (dispatches = seen.dispatches));
    afterEach(() => expect(seen.dispatches).to.be.above(dispatches));
    after(() => expect([...seen.formats]).to.include(format));
    conformance({ index: 'webgpu', simd, workers: 0 }, { runs, gpu });
  });
}

// The index itself fails unless every workgroup reports that it ran, and the route has no fallback.
describe('the shader, driven from two workers', () => {
  conformance({ index: 'webgpu', workers: 2 }, { runs: 2 });
});
