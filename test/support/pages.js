import { createRequire } from 'node:module';
import { after, afterEach, before } from 'node:test';
import { fileURLToPath } from 'node:url';
import { launchChrome } from '../../scripts/browsers.js';
import { serve } from '../../scripts/static-server.js';
import { expect } from './expect.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const SCRIPT = '<script type="module" src="/dist/knn-classifier.js"></script>';

/** Serves the project to a Chromium for one test file. An uncaught error in a page fails the test. */
export function site(flags) {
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
    async blank({ context, ...options } = {}) {
      const page = await (context ?? (await self.browser.newContext(options))).newPage();
      page.on('pageerror', (error) => errors.push(error.message));
      return page;
    },
  };
  before(async () =>
    Object.assign(self, { server: await serve(ROOT), browser: await launchChrome(flags) }),
  );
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
  const { violations } = await page.evaluate(() => globalThis.axe.run());
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
  );
}
