/** The element inside other people's layouts, styles and forms. */
import { it } from 'node:test';
import { unfoldAdvanced } from '../support/controls.js';
import { expect, until } from '../support/expect.js';
import { further, QUICK_OPTIONS } from '../support/extent.js';
import { SCRIPT, site } from '../support/pages.js';

const pages = site();
const PENGUINS = `<knn-classifier src="/data/penguins.csv" label-column="species" controls ${QUICK_OPTIONS}></knn-classifier>`;

async function show(markup, options) {
  const page = await pages.open(SCRIPT + markup, options);
  await page.locator('.plot-area').waitFor();
  await page.locator('[part=neighbors]').waitFor();
  return page;
}

const styleOf = (page, selector, name) =>
  page
    .locator(selector)
    .first()
    .evaluate((each, key) => getComputedStyle(each)[key], name);

/** In the page: what sticks out of the window or the frame, other than inside a box that scrolls. */
function overflowing() {
  const frame = document.querySelector('knn-classifier').shadowRoot.querySelector('.frame');
  const { left, right } = frame.getBoundingClientRect();
  const out = [...frame.querySelectorAll('button, input, select, p, figure')].filter((each) => {
    const box = each.getBoundingClientRect();
    return box.width > 1 && !each.closest('.scroll') && (box.left < left || box.right > right);
  });
  return [
    ...(document.documentElement.scrollWidth > innerWidth ? ['the page'] : []),
    ...out.map((each) => each.outerHTML.slice(0, 200)),
  ];
}

const HOLDERS = [
  ['a fieldset', '<fieldset>@</fieldset>'],
  [
    'a flex column',
    '<div style="display:flex;flex-direction:column;align-items:start"><div>@</div></div>',
  ],
  ...further(
    ['a grid track', '<div style="display:grid;grid-template-columns:1fr">@</div>'],
    ['a flex row', '<div style="display:flex"><div>@</div></div>'],
    ['a table cell', '<table><tr><td>@</table>'],
    ['an inline block', '<span style="display:inline-block">@</span>'],
  ),
];

for (const [name, holder] of HOLDERS) {
  it(`fits ${name} from 280 px, and takes room where there is some`, async () => {
    const page = await show(holder.replace('@', PENGUINS));
    expect((await page.locator('.frame').boundingBox()).width).to.be.above(690);
    await page.getByRole('button', { name: /^Features/ }).click();
    for (const width of [375, 280]) {
      await page.setViewportSize({ width, height: 700 });
      await until(async () => (await page.locator('.plot-area').boundingBox()).width < width - 60);
      expect(await page.evaluate(overflowing)).to.eql([]);
    }
  });
}

it("sizes its text by its host's, never too small to read, or by a custom property", async () => {
  const sizes = [];
  for (const rule of [
    'html{font-size:62.5%}',
    'main{font-size:24px}',
    'main{--knn-font-size:18px}',
  ]) {
    const page = await show(`<style>${rule}</style>${PENGUINS}`);
    sizes.push(await styleOf(page, '[part=input]', 'fontSize'));
    expect(parseFloat(await styleOf(page, 'figcaption', 'fontSize'))).to.be.at.least(12);
    expect(await page.evaluate(overflowing)).to.eql([]);
  }
  expect(sizes).to.eql(['13px', '21px', '18px']);
});

it('looks the same under inherited text styles and right-to-left', async () => {
  const hostile =
    'white-space:nowrap;letter-spacing:3px;word-spacing:9px;text-transform:uppercase;text-indent:30px;text-align:center;line-height:0;font-style:italic;font-weight:900;text-shadow:1px 1px red;word-break:break-all;color:red;list-style:square inside';
  const boxes = async (attributes) => {
    const page = await show(`<div ${attributes}>${PENGUINS}</div>`);
    // The review adds this sentence when it ends.
    await page.locator('[part=trust]', { hasText: 'held-out' }).waitFor();
    return page.locator('.frame').evaluate((frame) =>
      [
        ...frame.querySelectorAll('.inputs *, .toolbar *, .prediction p, figcaption, .footer > *'),
      ].map((each) => {
        const { x, width, height } = each.getBoundingClientRect();
        return [x, width, height, getComputedStyle(each).textShadow].join();
      }),
    );
  };
  expect(await boxes(`dir="rtl" style="${hostile}"`)).to.eql(await boxes(''));
});

it('looks the same in a page with no doctype', async () => {
  const looks = [];
  for (const doctype of ['<!doctype html>', '']) {
    pages.server.routes.set('/bare.html', { body: doctype + SCRIPT + PENGUINS });
    const page = await pages.blank({ colorScheme: 'dark' });
    await page.goto(`${pages.server.origin}/bare.html`);
    await page.locator('[part=neighbors] td').first().waitFor();
    looks.push(
      await page.locator('.prediction *, [part=neighbors] td').evaluateAll((all) =>
        all.map((each) => {
          const { top, height } = each.getBoundingClientRect();
          const below = top - each.closest('.prediction, table').getBoundingClientRect().top;
          return [each.localName, height && Math.round(below), getComputedStyle(each).color].join();
        }),
      ),
    );
  }
  expect(looks[1]).to.eql(looks[0]);
});

it('follows color-scheme where the page pins it', async () => {
  const page = await show(`<style>knn-classifier{color-scheme:light}</style>${PENGUINS}`, {
    colorScheme: 'dark',
  });
  expect(await styleOf(page, '.frame', 'backgroundColor')).to.equal('rgb(255, 255, 255)');
});

it('keeps its styles and its map in another document, and back', async () => {
  const page = await show(`${PENGUINS}<iframe style="width:400px;height:1500px"></iframe>`);
  const element = await page.locator('knn-classifier').elementHandle();
  await element.evaluate((each) =>
    document.querySelector('iframe').contentDocument.body.append(each),
  );
  const frame = page.frameLocator('iframe');
  await until(async () => (await frame.locator('.plot-area').boundingBox()).width < 380);
  expect([
    await styleOf(frame, '.frame', 'borderTopWidth'),
    await styleOf(frame, '.toolbar', 'display'),
  ]).to.eql(['1px', 'grid']);
  await element.evaluate((each) => document.body.prepend(each));
  await until(async () => (await page.locator('.plot-area').boundingBox()).width > 600);
});

it('keeps its typing from a form around it, but not its own events', async () => {
  const page = await show(`<form>${PENGUINS}</form>`);
  await page.evaluate(() => {
    window.heard = new Set();
    for (const type of ['beforeinput', 'input', 'change', 'submit', 'knn-prediction']) {
      document.addEventListener(type, () => window.heard.add(type));
    }
    document.addEventListener('keydown', ({ key }) => window.heard.add(key));
  });
  await page.locator('[name=body_mass_g]').pressSequentially('1');
  await page.keyboard.press('Enter');
  await unfoldAdvanced(page);
  await page.locator('[name=metric]').selectOption('manhattan');
  await until(() => page.evaluate(() => window.heard.has('knn-prediction')));
  expect(await page.evaluate(() => [...window.heard].sort())).to.eql(['Enter', 'knn-prediction']);
});

it('still predicts, with its map and neighbours, where the file of its controls is missing', async () => {
  const page = await pages.open('<knn-classifier controls src="/data/iris.csv"></knn-classifier>');
  await page.route(/knn-controls/, (route) => route.fulfill({ status: 404 }));
  await page.evaluate(() => void import('/dist/knn-classifier.js'));
  await page.locator('.neighbor').first().waitFor();
  await page.locator('[part=neighbors]').waitFor();
  expect(await page.locator('[part=label]').innerText()).to.include('versicolor');
});
