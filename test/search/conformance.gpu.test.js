import { conformance } from '../support/conformance.js';
import { expect } from '../support/expect.js';
import { watchedGpu } from '../support/gpu.js';

// Firefox takes about 100 ms for each readback.
const runs = navigator.userAgent.includes('Firefox') ? 8 : 16;

describe('the shader', () => {
  const { gpu, seen } = watchedGpu();
  let dispatches;
  beforeEach(() => void (dispatches = seen.dispatches));
  afterEach(() => expect(seen.dispatches).to.be.above(dispatches));
  conformance({ filter: 'webgpu', workers: 0 }, { runs, gpu });
});

// The filter itself fails unless every workgroup reports that it ran, and the route has no fallback.
describe('the shader, driven from a worker', () => {
  conformance({ filter: 'webgpu', workers: 1 }, { runs: 2 });
});
