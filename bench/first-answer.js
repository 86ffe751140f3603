/** The time from navigation to the element's first answer, from a server that acts as a CDN does. */
import { execFileSync } from 'node:child_process';
import { createHash, X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createSecureServer } from 'node:http2';
import { extname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { launchChrome, NO_ADAPTER_FLAGS } from '../scripts/browsers.js';
import { ROOT } from './datasets.js';
import { filesOf } from './harness.js';

const TYPES = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.wasm': 'application/wasm',
};

/** Runs in the page, and resolves when the element shows a label. */
function watchForAnswer() {
  return new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error('The element gave no answer in 30 s.')), 30_000);
    customElements.whenDefined('knn-classifier').then(() => {
      const { shadowRoot } = document.querySelector('knn-classifier');
      new MutationObserver(() => {
        const answer = shadowRoot.querySelector('[part~=label]')?.textContent.trim();
        if (answer) resolve({ time: performance.now(), answer });
      }).observe(shadowRoot, { childList: true, characterData: true, subtree: true });
    });
  });
}

const PAGE = `<!doctype html>
<link rel="icon" href="data:,">
<script type="module" src="/dist/knn-classifier.js"></script>
<script>globalThis.answered = (${watchForAnswer})();</script>
<knn-classifier src="/iris.csv"></knn-classifier>`;

/** Browsers speak HTTP/2 only over TLS. Chromium is told to trust this key, as it caches nothing from a bad certificate. */
function makeCertificate() {
  const command =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout - -subj /CN=127.0.0.1';
  const pem = execFileSync('openssl', command.split(' '), { stdio: 'pipe' });
  const key = new X509Certificate(pem).publicKey.export({ type: 'spki', format: 'der' });
  return { pem, hash: createHash('sha256').update(key).digest('base64') };
}

/**
 * Gives a function that waits as long as a response of so many bytes would take. Each pays a round trip,
 * and they share the bandwidth. It is done in the server so that it holds for workers too.
 */
function emulateLink({ roundTrip, megabits }) {
  let freeAt = 0;
  return (bytes) => {
    const now = performance.now();
    freeAt = Math.max(freeAt, now + roundTrip) + (8 * bytes) / (1000 * megabits);
    return sleep(freeAt - now);
  };
}

async function serveGzipped(bodies, pem, link) {
  const transfer = link && emulateLink(link);
  const server = createSecureServer({ key: pem, cert: pem }, async ({ url }, response) => {
    const body = bodies.get(url);
    await transfer?.(body?.length ?? 0);
    if (!body) return response.writeHead(404).end();
    response.writeHead(200, {
      'content-type': TYPES[extname(url)] ?? 'text/plain',
      'content-encoding': 'gzip',
      'cache-control': 'max-age=3600',
    });
    response.end(body);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return server;
}

/** Gives a function that opens Iris with the build at `dist` in a fresh browser, over a `link` or plain loopback. */
export function prepareFirstAnswer(dist) {
  const { pem, hash } = makeCertificate();
  const files = [...filesOf(dist), ['/iris.csv', join(ROOT, 'data/iris.csv')]];
  const bodies = new Map(files.map(([url, file]) => [url, gzipSync(readFileSync(file))]));
  bodies.set('/page.html', gzipSync(PAGE));
  return async (link) => {
    const server = await serveGzipped(bodies, pem, link);
    const browser = await launchChrome([
      ...NO_ADAPTER_FLAGS,
      `--ignore-certificate-errors-spki-list=${hash}`,
    ]);
    try {
      const page = await browser.newPage();
      // A browser that has just started is still busy for a while.
      await sleep(500);
      await page.goto(`https://127.0.0.1:${server.address().port}/page.html`);
      return await page.evaluate(() => globalThis.answered);
    } finally {
      await browser.close();
      server.close();
    }
  };
}
