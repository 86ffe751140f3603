/** Draws the extension's icons again from `icon.svg`. The store wants 16 px of room around the largest. */
import { readFileSync } from 'node:fs';
import { launchChrome } from './browsers.js';

const browser = await launchChrome();
for (const size of [16, 32, 48, 128]) {
  const page = await browser.newPage({ viewport: { width: size, height: size } });
  await page.setContent(
    `<body style="margin:${size === 128 ? 16 : 0}px">${readFileSync('src/extension/icon.svg')}`,
  );
  await page.screenshot({ path: `src/extension/public/icons/${size}.png`, omitBackground: true });
}
await browser.close();
