import { inPage } from '../harness.js';
import { median } from '../page/measure.js';
import { checked, duration, megabytes, spread, table, times } from '../report.js';

const REPEATS = 3;
const BASE = { rows: 1000, columns: 500 };

async function runs(input) {
  const outcomes = [];
  for (let i = 0; i < REPEATS; i++) {
    await inPage('tables', async (call, { memory }) => {
      await call('hold', input);
      memory.resetPeak();
      const before = memory.now();
      outcomes.push({ ...(await call('measure')), memory: memory.peak() - before });
    });
  }
  return (key) => outcomes.map((outcome) => outcome[key]);
}

export async function tables() {
  const { formats, refusals } = await inPage('tables', (call) => call('list'));
  const growth = [];
  for (const format of formats) {
    const sizes = [];
    for (const size of [
      BASE,
      { ...BASE, rows: 10 * BASE.rows },
      { ...BASE, columns: 10 * BASE.columns },
    ]) {
      sizes.push(await runs({ format, ...size }));
    }
    const refusal = sizes.flatMap((size) => size('refusal')).find(Boolean);
    const [base, ...larger] = sizes;
    const ratios = (key) =>
      larger.map((size) => times(median(size(key)) / median(base(key)))).join('; ');
    growth.push([
      refusal ? checked(format, refusal, 'read') : format,
      spread(base('time'), duration),
      ratios('time'),
      megabytes(median(base('memory'))),
      ratios('memory'),
    ]);
  }
  table(
    'Reading and fitting 1,000 × 500',
    [
      'Format',
      'Time',
      'At 10× the rows; the columns',
      'Peak extra memory',
      'At 10× the rows; the columns',
    ],
    growth,
  );

  const refused = [];
  for (const format of refusals) {
    const outcome = await runs({ format });
    refused.push([
      format,
      outcome('refusal')[0] ?? checked(format, 'read', 'refused'),
      spread(outcome('time'), duration),
    ]);
  }
  table('Refusals', ['Input', 'Code', 'Time'], refused);
}
