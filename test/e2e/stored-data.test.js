/** What needs a real HTTP cache or a real quota. */
import { it } from 'node:test';
import { NO_ADAPTER_FLAGS } from '../../scripts/browsers.js';
import { expect } from '../support/expect.js';
import { SCRIPT, site } from '../support/pages.js';

const pages = site(NO_ADAPTER_FLAGS);
const onElement = (page, use, argument) => page.locator('knn-classifier').evaluate(use, argument);
const sizeOf = (page) => onElement(page, (element) => element.ready.then(() => element.size));

it('shows a corrected file from a server that sends only Last-Modified', async () => {
  const serve = (body, year) =>
    pages.server.routes.set('/table.csv', {
      body,
      headers: { 'last-modified': new Date(year, 0).toUTCString() },
    });
  serve('x,label\n1,a\n2,b', 2020);
  const page = await pages.open(
    `${SCRIPT}<knn-classifier hidden src="/table.csv"></knn-classifier>`,
  );
  expect(await sizeOf(page)).to.equal(2);
  serve('x,label\n1,a\n2,b\n3,c', 2021);
  await page.goto(`${page.url()}?again`);
  expect(await sizeOf(page)).to.equal(3);
});

/** Adds examples under a small quota, first large and then small ones, until none fits. */
async function filled() {
  const page = await pages.open(
    `${SCRIPT}<knn-classifier hidden k="1" scale="none" storage-key="full" src="/data/textbook.csv"></knn-classifier>`,
  );
  const session = await page.context().newCDPSession(page);
  await session.send('Storage.overrideQuotaForOrigin', {
    origin: pages.server.origin,
    quotaSize: 3e6,
  });
  const codes = await onElement(page, async (element) => {
    const refusals = [];
    globalThis.addRows = (count) =>
      element.add(
        Array.from({ length: count }, () => [Math.random(), Math.random()]),
        Array(count).fill('mine'),
      );
    for (const count of [10_000, 200, 1]) {
      try {
        for (let i = 0; i < 2e6 / count && i < 30_000; i++) await globalThis.addRows(count);
      } catch ({ code }) {
        refusals.push(code);
      }
    }
    return refusals;
  });
  expect(codes).to.eql(['storageFull', 'storageFull', 'storageFull']);
  return page;
}

for (const [name, free, left] of [
  ['clear', (element) => element.clear(), 0],
  ['reset', (element) => element.reset(), 6],
  ['remove', async (element) => element.remove((await element.examples()).ids.slice(100)), 100],
]) {
  it(`frees a full store by ${name}`, async () => {
    const page = await filled();
    await onElement(page, free);
    await page.evaluate(() => globalThis.addRows(10_000));
    await page.reload();
    expect(await sizeOf(page)).to.equal(left + 10_000);
  });
}

it('stores a removal even where there is no room to rewrite the rest', async () => {
  const page = await filled();
  const before = await sizeOf(page);
  await onElement(page, (element) => element.remove(7));
  await page.reload();
  expect(await sizeOf(page)).to.equal(before - 1);
});
