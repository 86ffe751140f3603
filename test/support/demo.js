import { ALL } from './extent.js';

/** The demo fetches these as it opens, and takes seconds to learn each. */
const DATA_SETS = ['penguins', 'digits'];

/** Opens the built demo. A data set that is not `needed` never arrives, except under `npm run test:all`. */
export async function visitDemo(pages, page, needed) {
  for (const name of DATA_SETS) {
    if (!ALL && !needed.includes(name)) await page.route(`**/${name}-*.csv`, () => {});
  }
  await page.goto(`${pages.server.origin}/build/demo/index.html`);
  if (ALL || needed.includes('penguins')) await page.getByText('344 examples').waitFor();
}
