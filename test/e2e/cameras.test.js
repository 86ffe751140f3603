import { it } from 'node:test';
import { NO_ADAPTER_FLAGS } from '../../scripts/browsers.js';
import { button } from '../support/controls.js';
import { expect } from '../support/expect.js';
import { SCRIPT, site } from '../support/pages.js';

const pages = site([
  ...NO_ADAPTER_FLAGS,
  '--use-fake-device-for-media-stream=device-count=3',
  '--use-fake-ui-for-media-stream',
]);

it('goes through all webcams in turn, and starts again with the last', async () => {
  const page = await pages.open(`${SCRIPT}<knn-classifier input="camera"></knn-classifier>`, {
    permissions: ['camera'],
  });
  const seen = [];
  const [start, next] = ['Start the camera', 'Switch camera'];
  for (const presses of [[start], [next], ['Stop', start], [next], [next]]) {
    for (const name of presses) await button(page, name).click();
    seen.push(
      await page
        .locator('.stage.user video')
        .evaluate((video) => video.srcObject.getTracks()[0].label),
    );
  }
  expect(seen).to.eql([0, 1, 1, 2, 0].map((i) => `fake_device_${i}`));
});
