import { inPage, native } from '../harness.js';
import { checked, duration, spread, table, times } from '../report.js';

const ROUNDS = 5;
const WEBGPU = { webgpu: true };

/** A software adapter is too slow for all 10,000 queries, so their time is scaled up from this many. */
const SHARE_QUERIES = 512;

const CASES = [
  ['20,000 × 128, 2,000 queries', { shape: [20_000, 128, 2000] }],
  ['20,000 × 128, 40,000 queries', { shape: [20_000, 128, 40_000] }],
  ['the same, read-backs 100 ms late', { shape: [20_000, 128, 40_000], delay: 100 }],
  [
    '4,000 × 256, 1,500 queries, on one thread with no WebAssembly, throttled 20×',
    { shape: [4000, 256, 1500], oneThread: true, throttle: 20 },
  ],
];

function job(backend, { throttle, ...input }) {
  const work = async (call, { page }) => {
    await call('hold', { ...input, noWasm: !!throttle });
    await call('fit', { ...input, backend });
    const session = await page.context().newCDPSession(page);
    if (throttle) await session.send('Emulation.setCPUThrottlingRate', { rate: throttle });
    return call('predict');
  };
  return inPage('sharing', work, WEBGPU);
}

/** The processor time of the one thread that drives the GPU, for the fit and all queries. */
async function ownTime(call, { page }) {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable');
  const spent = async (work) => {
    const now = async () =>
      1000 *
      (await session.send('Performance.getMetrics')).metrics.find(
        ({ name }) => name === 'ThreadTime',
      ).value;
    const before = await now();
    await work();
    return (await now()) - before;
  };
  await call('hold', { name: 'fashion', oneThread: true });
  await call('hideGpuTime');
  const setUp = await spent(async () => {
    await call('fit', { backend: 'webgpu' });
    await call('predict', { count: 64 });
  });
  return {
    setUp,
    queries:
      (await spent(() => call('predict', { count: SHARE_QUERIES }))) * (10_000 / SHARE_QUERIES),
  };
}

export async function sharing() {
  const shares = [];
  while (shares.length < ROUNDS) {
    shares.push({
      ...(await inPage('sharing', ownTime, WEBGPU)),
      faiss: native('fashion', 'faiss', { k: 5 })?.time,
    });
  }
  const over = (read, unit) => spread(shares.map(read), unit);
  table(
    'The CPU’s own time on the WebGPU path, for Fashion-MNIST',
    [
      'Fit, upload and 64 queries',
      `10,000 queries, from ${SHARE_QUERIES}`,
      'Both, of FAISS’s whole job',
    ],
    [
      [
        over(({ setUp }) => setUp, duration),
        over(({ queries }) => queries, duration),
        shares[0].faiss
          ? over(({ setUp, queries, faiss }) => (setUp + queries) / faiss, times)
          : '',
      ],
    ],
  );

  const rows = [];
  for (const [name, input] of CASES) {
    const rounds = [];
    while (rounds.length < ROUNDS) {
      rounds.push({ cpu: await job('scan', input), auto: await job('auto', input) });
    }
    rows.push([
      name,
      spread(
        rounds.map(({ cpu }) => cpu.time),
        duration,
      ),
      spread(
        rounds.map(({ cpu, auto }) => auto.time / cpu.time),
        times,
      ),
      checked(
        'the same',
        rounds.every(({ cpu, auto }) => cpu.labels === auto.labels),
        true,
      ),
      rounds[0].auto.reason,
    ]);
  }
  table(
    'auto with an adapter that poses as hardware',
    ['Job', 'The CPU alone', 'auto, of that', 'Same labels', 'Its reason'],
    rows,
  );
}
