/** The real MiniLM in Chromium: how long it takes, and how long the page's thread is held meanwhile. */
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { serve } from '../../scripts/static-server.js';
import { fetchMiniLm, MINILM, SAME_START, transformers } from '../../test/support/pretrained.js';
import { ROOT } from '../datasets.js';
import { inPage, ROUNDS } from '../harness.js';
import { duration, spread, table } from '../report.js';

/** A browser that has just started is busy with itself. */
const SETTLING_MS = 2000;

export async function pretrained() {
  const folder = join(ROOT, 'build/transformers');
  execFileSync('npm', ['install', '--prefix', folder, '--no-audit', ...transformers()], {
    shell: process.platform === 'win32',
  });
  await fetchMiniLm();
  const server = await serve(folder, { 'access-control-allow-origin': '*' });
  const input = { origin: server.origin, model: MINILM, sameStart: SAME_START };
  const runs = [];
  try {
    for (let round = 0; round < ROUNDS; round++) {
      runs.push(
        await inPage('pretrained', (call) => delay(SETTLING_MS).then(() => call('steps', input))),
      );
    }
  } finally {
    server.close();
  }
  table(
    `${MINILM} in the element`,
    ['Step', 'Time', 'Longest stall'],
    Object.keys(runs[0].measured).map((name) => [
      name,
      ...['time', 'stall'].map((key) =>
        spread(
          runs.map(({ measured }) => measured[name][key]),
          duration,
        ),
      ),
    ]),
  );
  console.log(
    `\nTwo texts that share their first 700 words are ${runs[0].distance.toFixed(2)} apart.`,
  );
}
