import { expect } from '../support/expect.js';
import { watchedGpu } from '../support/gpu.js';
import { knownAnswers } from '../support/known-answers.js';
import { outlierEdits } from '../support/outliers.js';

describe('webgpu', () => {
  const { gpu, seen } = watchedGpu();
  knownAnswers({ backend: 'webgpu', gpu });
  outlierEdits({ backend: 'webgpu', gpu }, { seeds: 4, rounds: 4 });

  it('ran both shapes of the shader for these cases', () => {
    expect([...seen.kernels]).to.have.members(['manyQueries', 'oneQuery']);
    expect(seen.dispatches).to.be.above(100);
  });
});
