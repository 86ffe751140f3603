import { KnnClassifier } from '../../src/index.ts';
import { heard, mount, shown, urlOf } from '../support/element.js';
import { expect, rejects, until } from '../support/expect.js';
import { TEXTBOOK } from '../support/fixtures.js';

const IRIS = '<knn-classifier src="/data/iris.csv" k="5"></knn-classifier>';

afterEach(() => document.body.replaceChildren());

it('loads src, and shows a prediction with its reasons', async () => {
  const element = mount(IRIS);
  const ready = heard(document, 'knn-ready');
  const predictions = heard(document, 'knn-prediction');
  const result = await element.classify({
    sepal_length: 5,
    sepal_width: 3.4,
    petal_length: 1.5,
    petal_width: 0.2,
  });
  expect(ready[0]).to.include({ size: 150, dimensions: 4 });
  expect([result.label, predictions]).to.eql(['setosa', [result]]);
  await until(() => shown(element, 'label') === 'setosa');
  expect([...element.shadowRoot.querySelectorAll('[part=input]')].map(({ value }) => value)).to.eql(
    ['5', '3.4', '1.5', '0.2'],
  );
  await until(() => element.shadowRoot.querySelectorAll('[part=neighbors] tbody tr').length === 5);
  expect(shown(element, 'backend')).to.include(element.backendReason);
  expect(shown(element, 'report')).to.include('"species" is the label');
  expect(element.shadowRoot.querySelector('[role=status]').textContent).to.include('setosa');
});

it('classifies what is typed, without disturbing the typing', async () => {
  const element = mount(IRIS);
  const input = await until(() => element.shadowRoot.querySelector('[name=petal_length]'));
  input.value = '1.50';
  input.dispatchEvent(new Event('input'));
  await until(() => shown(element, 'label') === 'setosa');
  expect(input.value).to.equal('1.50');
});

it('uses an attribute that was set on the line before, and not one set on the line after', async () => {
  const element = mount(IRIS);
  element.setAttribute('k', '7');
  const first = element.neighbors([5, 3, 1, 0]);
  element.setAttribute('k', '2');
  element.setAttribute('metric', 'M');
  expect([
    (await first).k,
    (await element.neighbors([5, 3, 1, 0])).k,
    element.options.metric,
  ]).to.eql([7, 2, 'manhattan']);
  element.removeAttribute('k');
  const unset = mount('<knn-classifier src="/data/iris.csv" metric="manhattan"></knn-classifier>');
  const [own, fresh] = await Promise.all(
    [element, unset].map((one) => one.neighbors([5, 3, 1, 0])),
  );
  expect(own.k).to.equal(fresh.k).and.not.to.equal(2);
});

it('keeps a later attribute from a call that waits for the load', async () => {
  const element = mount('<knn-classifier k="5" src="/data/iris.csv"></knn-classifier>');
  const waiting = element.neighbors([5, 3, 1, 0]);
  element.k = 2;
  expect((await waiting).k).to.equal(5);
});

for (const [name, value, mended] of [
  ['k', 'five', '5'],
  ['k', '', '1'],
  ['metric', 'euclid', 'l2'],
  ['max-distance', '-1', '9'],
  ['label-column', 'kind', 'species'],
]) {
  it(`rejects calls while ${name} is "${value}"`, async () => {
    const element = mount(IRIS);
    await element.ready;
    element.setAttribute(name, value);
    const errors = heard(element, 'knn-error');
    const { message } = await rejects(element.predict([5, 3, 1, 0]), value);
    expect(errors.map(({ error }) => error.message)).to.eql([message]);
    await until(() => shown(element, 'error')?.includes(message));
    element.setAttribute(name, mended);
    expect(await element.predict([5, 3, 1, 0])).to.eql(['setosa']);
    await until(() => !shown(element, 'error'));
  });
}

it('uses label-column and features', async () => {
  const element = mount(
    '<knn-classifier src="/data/penguins.csv" label-column="Species" features="island, body_mass_g"></knn-classifier>',
  );
  await element.ready;
  expect([element.classes, element.report.features]).to.eql([
    ['Adelie', 'Chinstrap', 'Gentoo'],
    ['island', 'body_mass_g'],
  ]);
  const select = await until(() => element.shadowRoot.querySelector('select[name=island]'));
  expect([...select.options].map(({ text }) => text)).to.eql([
    'Biscoe',
    'Dream',
    'Torgersen',
    '(none)',
  ]);
});

it('reads a child table, and follows its changes', async () => {
  const element = mount(
    '<knn-classifier><table><tr><th>x<th>kind<tr><td>1<td>low<tr><td>9<td>high</table></knn-classifier>',
  );
  expect(await element.predict([7])).to.eql(['high']);
  element.querySelector('tbody').insertAdjacentHTML('beforeend', '<tr><td>7<td>middle');
  await until(() => element.size === 3);
  expect(await element.predict([7])).to.eql(['middle']);
});

it('takes a saved model as src, under the attributes that are set', async () => {
  const knn = new KnnClassifier({ k: 3, metric: 'manhattan' });
  await knn.fit(...TEXTBOOK);
  const bytes = await knn.save();
  const element = mount(`<knn-classifier k="1" src="${urlOf(bytes)}"></knn-classifier>`);
  await element.ready;
  expect([element.k, element.metric, element.size]).to.eql([1, 'manhattan', 6]);
  await element.load(bytes);
  expect(element.k).to.equal(3);
});

it('takes a model from ml5 as src', async () => {
  const element = mount(
    `<knn-classifier src="${urlOf(await (await fetch('/test/fixtures/inputs/ml5-saved.json')).blob())}"></knn-classifier>`,
  );
  expect(await element.predict([0, 1])).to.eql(['dog']);
});

it('reports a failed fetch with its URL and status', async () => {
  const element = mount('<knn-classifier src="/data/absent.csv"></knn-classifier>');
  const errors = heard(element, 'knn-error');
  await rejects(element.ready, '/data/absent.csv', '404');
  expect(errors[0].error).to.include({ url: '/data/absent.csv', status: 404 });
  await element.fit(...TEXTBOOK);
  expect(await element.predict([3, 4])).to.eql([1]);
});

it('lets the latest src win', async () => {
  const element = mount('<knn-classifier src="/data/digits.csv"></knn-classifier>');
  const ready = heard(element, 'knn-ready');
  const early = element.ready;
  await new Promise((resolve) => setTimeout(resolve));
  element.src = '/data/wine.csv';
  element.src = '/data/iris.csv';
  await early;
  expect(ready.map(({ size }) => size)).to.eql([150]);
});

it('draws nothing when hidden, and still answers', async () => {
  const element = mount(IRIS.replace('k=', 'hidden k='));
  expect(await element.predict([5, 3, 1, 0])).to.eql(['setosa']);
  expect(element.shadowRoot.childElementCount).to.equal(0);
  element.hidden = false;
  await until(() => shown(element, 'label'));
});

it('keeps the DOM meaning of remove() without arguments', async () => {
  const element = mount(IRIS);
  await element.remove([0, 1]);
  expect([element.size, element.isConnected]).to.eql([148, true]);
  element.remove();
  expect(element.isConnected).to.equal(false);
});

it('fires progress up to 1, and a change for examples and options', async () => {
  const element = mount('<knn-classifier></knn-classifier>');
  const [progress, changes] = [heard(element, 'knn-progress'), heard(element, 'knn-change')];
  await element.fit(...TEXTBOOK);
  element.k = 3;
  await element.add([1, 1], 1);
  expect(progress).to.deep.include({ task: 'fit', fraction: 1 });
  expect(changes.map(({ changed }) => changed)).to.eql(['examples', 'options', 'examples']);
});

it("shows users' text as typed", async () => {
  const hostile = '<img src=x onerror=alert(1)>';
  const element = mount(
    `<knn-classifier controls src="${urlOf(`${hostile},y,label\n1,1,${hostile}\n2,1,${hostile}\n9,9,b`)}"></knn-classifier>`,
  );
  await until(
    () =>
      shown(element, 'label') === hostile &&
      shown(element, 'legend')?.includes(hostile) &&
      shown(element, 'toolbar'),
  );
  expect(shown(element, 'inputs')).to.include(hostile);
  expect(element.shadowRoot.querySelector('img')).to.equal(null);
});

it('speaks the language of the nearest lang', async () => {
  const element = mount(`<div lang="zh-CN">${IRIS}</div>`);
  await until(() => shown(element, 'report') && shown(element, 'prediction').includes('预测'));
  expect(shown(element, 'report')).to.include('未指定标签列');
  element.lang = 'en';
  await until(() => shown(element, 'prediction').includes('Prediction'));
});

it('gives the same bits on a named backend as the class does', async () => {
  const backend = (await navigator.gpu?.requestAdapter()) ? 'webgpu' : 'scan';
  const element = mount(
    `<knn-classifier hidden backend="${backend}" metric="minkowski" p="2.5"></knn-classifier>`,
  );
  await element.fit([[0, 0]], ['a']);
  const [{ distance }] = (await element.classify([3, 4])).neighbors;
  expect(element.backendUsed).to.equal(backend);
  // 4.6881408423435878… by arbitrary-precision arithmetic. The last bit is pinned for every engine.
  expect(distance).to.equal(4.688140842343588);
});

describe('with a saved model whose k is 3', () => {
  let bytes;
  before(async () => {
    const knn = new KnnClassifier({ k: 3 });
    await knn.fit(...TEXTBOOK);
    bytes = await knn.save();
  });
  const kOf = async (element) => [
    (await element.neighbors(Array(element.dimensions || 2).fill(0))).k,
    element.k,
  ];

  it("goes back to the model's k when the attribute is removed", async () => {
    const element = mount(`<knn-classifier k="5" src="${urlOf(bytes)}"></knn-classifier>`);
    expect(await kOf(element)).to.eql([5, 5]);
    element.removeAttribute('k');
    expect(await kOf(element)).to.eql([3, 3]);
  });

  it('keeps a k that is set, even to the same value, while load waits', async () => {
    const element = mount('<knn-classifier k="2"></knn-classifier>');
    const loading = element.load(bytes);
    element.k = 2;
    await loading;
    expect(await kOf(element)).to.eql([2, 2]);
  });

  it('keeps the loaded k for a table, by fitTable or by src', async () => {
    const element = mount('<knn-classifier></knn-classifier>');
    await element.load(bytes);
    await element.fitTable('x,label\n1,a\n2,a\n3,b');
    expect(await kOf(element)).to.eql([3, 3]);
    element.src = '/data/iris.csv';
    await element.ready;
    expect(await kOf(element)).to.eql([3, 3]);
  });

  it('gives the earlier k back when load is undone', async () => {
    const element = mount('<knn-classifier k="2" src="/data/textbook.csv"></knn-classifier>');
    await element.load(bytes);
    expect([await element.undo(), ...(await kOf(element))]).to.eql([true, 2, 2]);
  });
});

const CHILD = '<table><tr><th>x<th>kind<tr><td>1<td>low<tr><td>9<td>high</table>';

it('is ready only once it has read a table that was put in on the line before', async () => {
  const element = mount('<knn-classifier></knn-classifier>');
  await element.ready;
  element.innerHTML = CHILD;
  await element.ready;
  expect(element.size).to.equal(2);
});

const LOSSES = {
  'its child table is emptied': (element) => element.querySelector('tbody').replaceChildren(),
  'src changes to a missing file': (element) => (element.src = '/data/absent.csv'),
};
for (const [loss, cause] of Object.entries(LOSSES)) {
  it(`drops the old examples and prediction when ${loss}`, async () => {
    const element = mount(`<knn-classifier>${CHILD}</knn-classifier>`);
    await until(() => shown(element, 'label'));
    cause(element);
    await element.ready.catch(() => {});
    await element.updateComplete;
    expect([element.size, shown(element, 'label')]).to.eql([0, undefined]);
  });
}

it('treats describe, examples and encode as it does any call', async () => {
  const element = mount(IRIS);
  const errors = heard(element, 'knn-error');
  await rejects(element.encode([1]), '1 dimension');
  expect(errors.map(({ error }) => error.code)).to.eql(['wrongDimensions']);
  element.setAttribute('k', 'five');
  for (const call of [element.describe(), element.examples(), element.encode([1, 1, 1, 1])]) {
    await rejects(call, '"five"');
  }
});

it('changes nothing when a listener to its progress throws', async () => {
  const element = mount(IRIS);
  const onProgress = (fraction) => fraction < 1 || expect.fail('the listener failed');
  await rejects(element.add([1, 1, 1, 1], 'new', { onProgress }), 'the listener failed');
  await rejects(element.fit(...TEXTBOOK, { onProgress }), 'the listener failed');
  expect([element.size, await element.undo()]).to.eql([150, false]);
});

it('undoes and redoes edits and replacements, and gives an example its id back', async () => {
  const element = mount('<knn-classifier hidden src="/data/textbook.csv"></knn-classifier>');
  const states = [await element.examples()];
  for (const change of [
    () => element.remove([4, 1]),
    () => element.add([0.5, 0], 'new'),
    () => element.removeClass(0),
    () => element.fitTable('x,label\n1,a'),
    () => element.clear(),
    () => element.reset(),
  ]) {
    await change();
    states.push(await element.examples());
  }
  expect(states.at(-1)).to.eql(states[0]);
  for (const state of states.slice(0, -1).reverse()) {
    expect([await element.undo(), await element.examples()]).to.eql([true, state]);
  }
  expect([await element.undo(), element.report.label]).to.eql([false, 'label']);
  for (const state of states.slice(1)) {
    expect([await element.redo(), await element.examples()]).to.eql([true, state]);
  }
  expect(await element.redo()).to.equal(false);
});

it("offers a child table's changes, and does not force them on edited examples", async () => {
  const element = mount(`<knn-classifier>${CHILD}</knn-classifier>`);
  await element.add([5], 'mine');
  element.querySelector('tbody').insertAdjacentHTML('beforeend', '<tr><td>20<td>top');
  await until(() => shown(element, 'notice')?.includes('data has changed'));
  expect(element.classes).to.eql(['high', 'low', 'mine']);
  element.shadowRoot.querySelector('[part=notice] button').click();
  await until(() => element.classes.join() === 'high,low,mine,top');
});

const PAGES = import.meta.glob('../fixtures/inputs/*.html', { query: '?raw', import: 'default' });

const withChild = async (name, attributes = '') =>
  mount(
    `<knn-classifier ${attributes}>${await PAGES[`../fixtures/inputs/${name}`]()}</knn-classifier>`,
  );

for (const name of ['html-hidden-rows.html', 'html-text-hidden-by-stylesheet.html']) {
  it(`reads only what shows of ${name}, also while it is hidden itself`, async () => {
    for (const attributes of ['', 'hidden']) {
      const { data, labels } = await (await withChild(name, attributes)).examples();
      expect([[...data], labels]).to.eql([
        [12, 15, 71, 75],
        ['a', 'a', 'b', 'b'],
      ]);
    }
  });
}

it("reads an encyclopedia's table, with each column in one unit, and shows its doubts unfolded", async () => {
  const element = await withChild('html-encyclopedia.html');
  const { data } = await element.examples();
  expect([element.report.features, element.classes, [...data.slice(0, 4)]]).to.eql([
    ['Mass', 'Length'],
    ['Cat', 'Rodent'],
    [190_000, 195, 220_000, 250],
  ]);
  const rows = [
    { Mass: '100 g (3.5 oz)', Length: '15 cm (5.9 in)' },
    { Mass: '70 kg (150 lb)', Length: '1.6 m (63 in)' },
  ];
  expect(await element.predict(rows)).to.eql(['Rodent', 'Cat']);
  await until(() =>
    shown(element, 'warnings')?.includes('"Unknown" is taken for a missing number'),
  );
  expect(element.shadowRoot.querySelector('[part=warnings]').closest('details')).to.equal(null);
});

it('overrules each guess by an attribute', async () => {
  const src = urlOf('1|2|3|4\nx|5|01/02/2024|Cat\n7|6|02/02/2024|cat\n9|5|03/02/2024|cat');
  const element = mount(
    `<knn-classifier src="${src}" header separator="|" missing="x, y" match-case day-first columns='{"2":"category","3":"date"}'></knn-classifier>`,
  );
  expect([...(await element.examples()).data.slice(0, 4), element.classes]).to.eql([
    8,
    1,
    0,
    19_754,
    ['Cat', 'cat'],
  ]);
  await until(() => element.shadowRoot.querySelector('[type=date]')?.value === '2024-02-02');
  element.setAttribute('columns', '{2: category}');
  await rejects(element.ready, 'option columns');
});

it('reads a sheet of a workbook, and the other formats, from src', async () => {
  const element = mount(
    '<knn-classifier hidden src="/test/fixtures/formats/sheets.xlsx" sheet="Levels"></knn-classifier>',
  );
  expect(await element.predict([8])).to.eql(['high']);
  element.sheet = null;
  for (const [name, size] of [
    ['penguins.zstd.parquet', 29],
    ['c-order.npy', 4],
  ]) {
    element.src = `/test/fixtures/formats/${name}`;
    await element.ready;
    expect(element.size).to.equal(size);
  }
  const packed = new Blob(['x,label\n1,a']).stream().pipeThrough(new CompressionStream('gzip'));
  element.src = urlOf(await new Response(packed).blob());
  expect(await element.predict([1])).to.eql(['a']);
});

it("does not train on a child table's leading total", async () => {
  const { default: table } = await import('../fixtures/inputs/world-row.html?raw');
  const element = mount(`<knn-classifier hidden>${table}</knn-classifier>`);
  expect((await element.examples()).labels).to.eql([600.5, 499.5, 400, 300, 200, 100]);
});
