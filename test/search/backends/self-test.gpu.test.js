import { NearestNeighbors } from '../../../src/core.ts';
import { benchmarkGpu } from '../../../src/search/backends/webgpu/benchmark.ts';
import { dataset } from '../../support/data.js';
import { expect, rejects } from '../../support/expect.js';
import { watchedGpu } from '../../support/gpu.js';

const data = dataset({ kind: 'gaussian', seed: 1, rows: 300, dimensions: 12, queries: 9 });

/** A GPU that compiles what `change` makes of each shader. */
const compiling = (change) =>
  watchedGpu({
    onDevice(device) {
      const create = device.createShaderModule.bind(device);
      device.createShaderModule = ({ code }) => create({ code: change(code) });
    },
  });

async function neighborsOn(options) {
  const search = new NearestNeighbors({ k: 3, ...options });
  await search.fit(data.rows);
  return search.neighbors(data.queries).finally(() => search.dispose());
}

it('passes over a shader whose products of codes are wrong', async () => {
  const { gpu, seen } = compiling((code) => code.replace('2.0 * scales', '1.0 * scales'));
  expect(await neighborsOn({ backend: 'webgpu', gpu })).to.eql(await neighborsOn({}));
  expect([...seen.formats]).to.eql([1, 0]);
});

it('refuses a GPU on which every shader is wrong', async () => {
  const { gpu } = compiling((code) => code.replace('least * (1.0 - MARGIN)', 'least * 1.5'));
  await rejects(neighborsOn({ backend: 'webgpu', gpu }), 'wrong answer to a known search');
});

if (navigator.gpu.wgslLanguageFeatures.has('packed_4x8_integer_dot_product')) {
  for (const slowed of ['packed', 'float']) {
    it(`times both ways to multiply, and takes the other where the ${slowed} one is slow`, async () => {
      const slow = (code) => code.includes('PACKED = true') === (slowed === 'packed');
      let msPerWorkgroup;
      const { gpu, seen } = watchedGpu({
        delay: () => seen.latest * msPerWorkgroup,
        onDevice(device) {
          const create = device.createShaderModule.bind(device);
          device.createShaderModule = ({ code }) => {
            msPerWorkgroup = slow(code) ? 40 : 0;
            return create({ code });
          };
        },
      });
      expect(!!(await benchmarkGpu(gpu, 2)).floatProducts).to.equal(slowed === 'packed');
    });
  }
}
