import { inPage, peer } from '../harness.js';
import { checked, duration, megabytes, number, table, times } from '../report.js';

export function reportGpu(result, peerRows = []) {
  const {
    adapter,
    software,
    count,
    setUp,
    time,
    single,
    readBack,
    singleReads,
    bufferBytes,
    identical,
    right,
    dispatches,
  } = result;
  table(
    `WebGPU on ${adapter} (${software ? 'a software adapter: its times do not predict a GPU’s' : 'hardware'})`,
    ['Fashion-MNIST, k = 5', 'Result'],
    [
      [
        `Answers identical to the CPU’s, for ${count} queries`,
        checked('identical', identical, true),
      ],
      ...(software ? [] : [['Right', checked('the count', right, 8567)]]),
      ['GPU buffers; dispatches', `${megabytes(bufferBytes)}; ${dispatches}`],
      ['Fit, upload and nine queries', duration(setUp)],
      [`${count} queries`, `${duration(time)} (${duration(time / count)} each)`],
      ['One query alone; its read-backs', `${duration(single)}; ${singleReads}`],
      ['Read back, of the distance matrix', `${number(100 * readBack)}%`],
      ...peerRows,
    ],
  );
}

export async function gpu() {
  const source = { name: 'fashion' };
  const webgpu = { webgpu: true };
  const result = await inPage(
    'ours',
    (call) => call('hold', source).then(() => call('gpu')),
    webgpu,
  );
  const perQuery = await peer('tfjs', { ...source, backend: 'webgpu', k: 5, queries: 5 }, webgpu);
  const product = await peer('matMul', { ...source, count: result.count }, webgpu);
  reportGpu(result, [
    [
      'TensorFlow.js’s classifier, per query',
      `${duration(perQuery)}: we are ${times(perQuery / (result.time / result.count))} as fast in a batch, and ${times(perQuery / result.single)} alone`,
    ],
    [
      'TensorFlow.js’s bare matMul with readback',
      `${duration(product)}: we take ${times(result.time / product)} its time`,
    ],
  ]);
}
