import { createRequire } from 'node:module';
import { after, afterEach, before } from 'node:test';
import { fileURLToPath } from 'node:url';
import { launchChrome, NO_ADAPTER_FLAGS } from '../../scripts/browsers.js';
import { serve } from '../../scripts/static-server.js';
import { expect } from './expect.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const SCRIPT = '<script type="module" src="/dist/knn-classifier.js"></script>';

const DISABLED_FEATURES = [
  // Each context is a window, and starting the two pages of its address bar takes a second of CPU.
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  // Chrome reads only the last such list, so this one repeats Playwright's.
  'AimEnabled',
  'AvoidCorsURLLoaderRestartOnRedirect',
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'HttpsFirstBalancedModeAutoEnable',
  'HttpsUpgrades',
  'LensOverlay',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PaintHolding',
  'PreconnectToSearch',
  'SuppressFullscreenFromUnfocusedView',
  'TcpPortRandomizationWin',
  'ThirdPartyStoragePartitioning',
];

/** Serves the project to a Chromium for one test file. An uncaught error in a page fails the test. */
export function site(flags = NO_ADAPTER_FLAGS) {
  const errors = [];
  const self = {
    /** `body` is wrapped in a valid page. Other options go to the browser context. */
    async open(body, { headers, lang = 'en', init, context, ...options } = {}) {
      const page = await self.blank({ context, ...options });
      self.server.routes.set('/page.html', {
        headers,
        body: `<!doctype html><html lang="${lang}"><title>Test</title><link rel="icon" href="/data/iris.csv"><main><h1>Test</h1>${body}</main>`,
      });
      if (init) await page.addInitScript(init);
      await page.goto(`${self.server.origin}/page.html`);
      return page;
    },
    /** Gives what `work` makes of `/static` in a service worker, or the text of its error. */
    async inServiceWorker(work) {
      self.server.routes.set('/service.js', {
        body: `import * as library from '/dist/lib/static.js';
          onmessage = async ({ source }) => source.postMessage(await (${work})(library).catch(String));`,
      });
      const page = await self.open('');
      return page.evaluate(async () => {
        const { serviceWorker } = navigator;
        await serviceWorker.register('/service.js', { type: 'module' });
        (await serviceWorker.ready).active.postMessage(null);
        return new Promise((resolve) => (serviceWorker.onmessage = ({ data }) => resolve(data)));
      });
    },
    async blank({ context, ...options } = {}) {
      const page = await (context ?? (await self.browser.newContext(options))).newPage();
      page.on('pageerror', (error) => errors.push(error.message));
      return page;
    },
  };
  before(async () => {
    self.server = await serve(ROOT);
    self.browser = await launchChrome([...flags, `--disable-features=${DISABLED_FEATURES}`]);
  });
  afterEach(async () => {
    for (const context of self.browser.contexts()) await context.close();
    expect(errors.splice(0)).to.eql([]);
  });
  after(async () => {
    await self.browser.close();
    self.server.close();
  });
  return self;
}

export async function axeViolations(page) {
  await page.addScriptTag({ path: createRequire(import.meta.url).resolve('axe-core/axe.min.js') });
  // To describe the nodes that pass, and send them here, takes longer than the check.
  const violations = await page.evaluate(
    async () => (await globalThis.axe.run({ resultTypes: ['violations'] })).violations,
  );
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
  );
}
