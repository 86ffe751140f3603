import { inPage, ROUNDS } from '../harness.js';
import { checked, duration, spread, table, times } from '../report.js';

const WEBGPU = { webgpu: true };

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

export async function sharing() {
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
