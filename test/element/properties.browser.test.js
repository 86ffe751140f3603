/** The element's properties and attributes as frameworks write them, and its custom CSS properties. */
import { KnnClassifierElement } from '../../src/index.ts';
import { heard, mount, urlOf } from '../support/element.js';
import { expect, rejects, until } from '../support/expect.js';

afterEach(() => document.body.replaceChildren());

/** What Vue 3 does with a binding that is `undefined` or `null`. */
function unbind(element, name) {
  const placeholder = { string: '', number: 0, boolean: false }[typeof element[name]];
  element[name] = placeholder;
  if (placeholder !== false) element.removeAttribute(name);
}

it('takes the bindings that Vue leaves out as unset', async () => {
  const src = urlOf('x,y,kind\n0,0,a\n1,0,a\n0,1,a\n9,9,b\n8,9,b\n9,8,b');
  const element = document.createElement('knn-classifier');
  const errors = heard(element, 'knn-error');
  const given = {
    k: 5,
    metric: 'cosine',
    maxDistance: 0.1,
    classWeights: 'balanced',
    keep: 'x',
    missing: '0',
    encoding: 'gbk',
    decimal: ',',
  };
  Object.assign(element, given);
  for (const name of KnnClassifierElement.elementProperties.keys()) unbind(element, name);
  element.src = src;
  document.body.append(element);
  expect(
    await element.predict([
      [2, 2],
      [7, 7],
    ]),
  ).to.eql(['a', 'b']);
  expect(element.options).to.include({
    metric: 'euclidean',
    p: 2,
    maxDistance: null,
    classWeights: undefined,
  });
  expect(JSON.stringify(element.report.details.options)).to.equal('{}');
  expect(errors).to.eql([]);
});

it('refuses a k of 0 that is meant', async () => {
  const element = mount('<knn-classifier hidden k="0" src="/data/iris.csv"></knn-classifier>');
  await rejects(element.predict([5, 3, 1, 0]), 'option k');
  element.k = 3;
  expect(() => element.configure({ k: 0 })).to.throw('option k');
  element.k = 0;
  await rejects(element.predict([5, 3, 1, 0]), 'option k');
});

it('reads "false" as false for controls and show-columns', () => {
  const element = mount('<knn-classifier controls="false" show-columns="false"></knn-classifier>');
  const both = () => [element.controls, element.showColumns];
  expect(both()).to.eql([false, false]);
  element.setAttribute('controls', '');
  element.showColumns = '';
  expect(both()).to.eql([true, true]);
  element.removeAttribute('controls');
  element.showColumns = 'false';
  expect(both()).to.eql([false, false]);
});

it("takes its colours from a page's own custom properties, whatever their names", async () => {
  const names = ['accent', 'background', 'border', 'muted', 'surface', 'text'];
  const element = mount('<knn-classifier controls src="/data/iris.csv"></knn-classifier>');
  names.forEach((name, i) => {
    element.parentElement.style.setProperty(`--${name}`, `rgb(${i}, 2, 3)`);
    element.style.setProperty(`--knn-${name}`, `var(--${name})`);
  });
  await until(() => element.shadowRoot.querySelector('[part=toolbar]'));
  const frame = getComputedStyle(element.shadowRoot.querySelector('[part=frame]'));
  expect([frame.backgroundColor, frame.borderTopColor, frame.color]).to.eql([
    'rgb(1, 2, 3)',
    'rgb(2, 2, 3)',
    'rgb(5, 2, 3)',
  ]);
  const rules = element.shadowRoot.adoptedStyleSheets.flatMap((sheet) => [...sheet.cssRules]);
  expect(
    rules
      .map(({ cssText }) => cssText)
      .join()
      .match(/--(?!_?knn-)[\w-]+/g),
  ).to.equal(null);
});

it("catches up with other tabs' edits when its page comes back from the back/forward cache", async () => {
  const markup = `<knn-classifier hidden storage-key="restored-${Math.random()}"></knn-classifier>`;
  const cached = mount(markup);
  await cached.add([0, 0], 'a');
  const other = mount(markup);
  await other.ready;
  // A cached page hears no messages.
  const { postMessage } = BroadcastChannel.prototype;
  BroadcastChannel.prototype.postMessage = () => {};
  await other
    .add([1, 1], 'b')
    .finally(() => (BroadcastChannel.prototype.postMessage = postMessage));
  expect(cached.size).to.equal(1);
  window.dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }));
  await until(() => cached.size === 2, 5000);
});
