/** Works the element's controls in a Playwright page. */
import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { SCRIPT } from './pages.js';

export const button = (page, name) => page.getByRole('button', { name });

export function file(text, name = 't.csv', encoding = 'utf8') {
  return { name, mimeType: 'application/octet-stream', buffer: Buffer.from(text, encoding) };
}

/** A page whose element has been given `source` through "Open a file". */
export async function trained(pages, source, attributes = '') {
  const page = await pages.open(
    `${SCRIPT}<knn-classifier controls show-columns ${attributes}></knn-classifier>`,
  );
  await page.setInputFiles('[name=training]', source);
  return page;
}

export async function download(page, name) {
  const [saved] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  return readFileSync(await saved.path());
}

export async function csvRows(page) {
  return Papa.parse((await download(page, 'Download CSV')).toString().trimEnd()).data;
}

export async function unfoldAdvanced(page) {
  const details = page.locator('[part=advanced]');
  if ((await details.getAttribute('open')) === null) await details.locator('summary').click();
}
