/** What the CPU spends on the WebGPU path, which no GPU can save. */
import { inPage, ROUNDS } from '../harness.js';
import { native } from '../python.js';
import { duration, spread, table, times } from '../report.js';

/** The processor time of the one thread that drives the GPU. */
async function ownTime(call, { page }) {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable');
  const threadTime = async () => {
    const { metrics } = await session.send('Performance.getMetrics');
    return 1000 * metrics.find(({ name }) => name === 'ThreadTime').value;
  };
  await call('hold', { name: 'fashion', oneThread: true });
  await call('hideGpuTime');
  const before = await threadTime();
  await call('fit', { backend: 'webgpu' });
  await call('predict');
  return (await threadTime()) - before;
}

export async function overhead() {
  const rounds = [];
  while (rounds.length < ROUNDS) {
    rounds.push({
      own: await inPage('sharing', ownTime, { webgpu: true }),
      faiss: native('fashion', 'faiss', { k: 5 })?.time,
    });
  }
  const over = (read, unit) => spread(rounds.map(read), unit);
  const beside = rounds[0].faiss
    ? [over(({ faiss }) => faiss, duration), over(({ own, faiss }) => own / faiss, times)]
    : ['', ''];
  table(
    'The CPU’s own time on the WebGPU path, for Fashion-MNIST',
    ['Fit, upload and 10,000 queries', 'FAISS’s whole job', 'Of that'],
    [[over(({ own }) => own, duration), ...beside]],
  );
}
