import { it } from 'node:test';
import { expect } from '../support/expect.js';
import { SCRIPT, site } from '../support/pages.js';

const pages = site();

it('says all in Chinese, errors and the reason for the backend included', async () => {
  pages.server.routes.set('/t.csv', { body: '宽,高,类\n1,1,甲\n2,1,甲\n8,9,乙\n9,9,乙' });
  pages.server.routes.set('/bad.csv', { body: '宽,类\n1,甲\n2,3,4,甲\n8,乙\n9,乙' });
  const tags = [
    'src="/t.csv" controls show-columns',
    'src="/bad.csv"',
    'src="/404" controls',
    'k="0"',
  ];
  const page = await pages.open(
    SCRIPT + tags.map((each) => `<knn-classifier ${each}></knn-classifier>`).join(''),
    { lang: 'zh-CN' },
  );
  await page.getByText('由 KD 树回答').waitFor({ state: 'attached' });
  await page.getByRole('button', { name: '评估' }).click();
  await page.locator('.confusion').waitFor();
  await page.getByRole('alert').nth(2).waitFor();
  const text = (await page.locator('.frame').allTextContents()).join();
  expect(text).to.include('第 3 行有 4 个单元格').and.to.include('服务器返回了 404');
  expect(text.match(/[a-z]{2,} [a-z]{2,}/gi)).to.equal(null);
});

it('takes a third language as one file, on demand, with its numbers, plurals and direction', async () => {
  pages.server.routes.set('/pl.js', {
    body: `export default ({ plural }) => ({
      direction: 'rtl',
      prediction: 'Przewidywanie',
      tools: { add: 'Dodaje' },
      summary: (size) => plural(size, { one: '# przykład', few: '# przykłady', other: '# przykładów' }),
      errors: { unknownId: ({ id }) => 'Nie ma przykładu ' + id },
    });`,
  });
  const page = await pages.open(
    `${SCRIPT}<knn-classifier src="/data/penguins.csv" label-column="species" controls></knn-classifier>`,
  );
  const fetched = () =>
    page.evaluate(
      () =>
        performance.getEntriesByType('resource').filter(({ name }) => /pl\.js|knn-zh/.test(name))
          .length,
    );
  await page.evaluate(async () =>
    (await import('/dist/knn-classifier.js')).registerLocale('pl', () => import('/pl.js')),
  );
  await page.getByText('344 examples').waitFor();
  expect(await fetched()).to.equal(0);
  await page.evaluate(() => (document.documentElement.lang = 'pl-PL'));
  await page.getByText('344 przykłady').waitFor();
  await page.locator('knn-classifier').evaluate((element) => element.remove(999).catch(() => {}));
  const text = await page.locator('.frame').innerText();
  expect(text).to.match(/Nie ma przykładu 999.*Przewidywanie.*Moves\s+Dodaje.*42,4.*0,\d{3}/s);
  expect([await page.locator('.frame').getAttribute('dir'), await fetched()]).to.eql(['rtl', 1]);
});

it('stays English where a language cannot be had', async () => {
  const page = await pages.open('<knn-classifier src="/data/iris.csv"></knn-classifier>', {
    lang: 'zh',
  });
  await page.route(/knn-zh/, (route) => route.fulfill({ status: 404 }));
  await page.evaluate(() => void import('/dist/knn-classifier.js'));
  expect(await page.locator('[part=footer]').innerText()).to.include('150 examples');
});
