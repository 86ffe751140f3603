/** The demo's race where there is a software adapter, and where asking for one fails. */
import { it } from 'node:test';
import { WEBGPU_FLAGS } from '../../scripts/browsers.js';
import { visitDemo } from '../support/demo.js';
import { expect } from '../support/expect.js';
import { site } from '../support/pages.js';

const pages = site([...WEBGPU_FLAGS, '--use-webgpu-adapter=swiftshader']);

async function race(init) {
  const page = await pages.blank();
  await page.addInitScript(init);
  await visitDemo(pages, page, []);
  await page.getByRole('button', { name: 'Start the race' }).click();
  await page.locator('#copy-race:enabled').waitFor({ timeout: 180_000 });
  return { page, text: await page.locator('#lanes').innerText() };
}

it('runs the shader, says that its adapter is software, and finds the same answers', async () => {
  const { page, text } = await race(() => {
    // A slow machine must not run into the race's limit of time.
    AbortSignal.timeout = () => new AbortController().signal;
    const { dispatchWorkgroups } = window.GPUComputePassEncoder.prototype;
    window.GPUComputePassEncoder.prototype.dispatchWorkgroups = function (...sizes) {
      window.dispatched = true;
      dispatchWorkgroups.apply(this, sizes);
    };
  });
  expect(text).to.match(/WebGPU\s+[\d,]+ ms, on a software adapter.*The 4 that finished agree/s);
  expect(await page.evaluate(() => window.dispatched)).to.equal(true);
});

it("gives the adapter's own failure, and still runs the CPU's lanes", async () => {
  const { text } = await race(
    () => (navigator.gpu.requestAdapter = () => Promise.reject(new Error('the driver crashed'))),
  );
  expect(text).to.match(/Could not run: .*the driver crashed.*The 3 that finished agree/s);
});
