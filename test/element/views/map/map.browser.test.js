import '../../../../src/index.ts';
import { generator, times } from '../../../support/data.js';
import { mount, shown } from '../../../support/element.js';
import { expect, until } from '../../../support/expect.js';
import { flat, TEXTBOOK } from '../../../support/fixtures.js';

afterEach(() => document.body.replaceChildren());

const find = (element, selector) => element.shadowRoot.querySelector(selector);
const sharpMap = (element) =>
  until(() => find(element, 'canvas[data-cells]')?.dataset.cells >= 256 && find(element, 'canvas'));

it('shades each side of a border in the colour of the class predicted there', async () => {
  const element = mount(
    '<knn-classifier style="--knn-class-1: #f00; --knn-class-2: #00f"></knn-classifier>',
  );
  await element.fit(
    [
      [0, 0],
      [0, 4],
      [4, 0],
      [4, 4],
    ],
    ['high', 'low', 'high', 'low'].reverse(),
  );
  const canvas = await sharpMap(element);
  const colourAt = (down) => [
    ...canvas
      .getContext('2d')
      .getImageData(10, down * canvas.height, 1, 1)
      .data.slice(0, 3),
  ];
  expect([colourAt(0.48), colourAt(0.52)]).to.eql([
    [255, 0, 0],
    [0, 0, 255],
  ]);
});

// The share of its bounding square that each ball covers.
for (const [metric, share] of [
  ['euclidean', Math.PI / 4],
  ['manhattan', 0.5],
  ['chebyshev', 1],
]) {
  it(`draws the ${metric} ball`, async () => {
    const element = mount(`<knn-classifier k="3" metric="${metric}"></knn-classifier>`);
    await element.fit(...TEXTBOOK);
    const ball = await until(() => find(element, '.ball'));
    const corners = ball
      .getAttribute('d')
      .slice(1, -1)
      .split('L')
      .map((pair) => pair.split(',').map(Number));
    const area = corners.reduce(
      (sum, [x, y], i) => sum + (corners.at(i - 1)[0] * y - x * corners.at(i - 1)[1]) / 2,
      0,
    );
    const { width, height } = ball.getBBox();
    expect(width / height).to.be.closeTo(1, 0.01);
    expect(Math.abs(area) / width / height).to.be.closeTo(share, 0.01);
  });
}

it('maps a table of bits under Hamming’s distance, by the nearest 0 or 1', async () => {
  const element = mount(
    '<knn-classifier metric="hamming" style="--knn-class-1: #f00; --knn-class-2: #00f"></knn-classifier>',
  );
  await element.fit(
    [
      [0, 0],
      [0, 1],
      [1, 0],
      [1, 1],
    ],
    ['low', 'high', 'low', 'high'],
  );
  const canvas = await sharpMap(element);
  const redAt = (down) =>
    canvas.getContext('2d').getImageData(10, down * canvas.height, 1, 1).data[0];
  expect([redAt(0.48), redAt(0.52)]).to.eql([255, 0]);
});

it('says that the map is a slice when there are more features', async () => {
  const element = mount('<knn-classifier src="/data/iris.csv"></knn-classifier>');
  await until(() => shown(element, 'plot')?.includes('other 2 features held'));
  expect(element.shadowRoot.querySelectorAll('.axis-title select:not(.plane)')).to.have.length(2);
});

it('draws 100,000 points of 50 classes', async () => {
  const element = mount('<knn-classifier k="5"></knn-classifier>');
  await element.fit(
    flat(generator(1), 100_000, 2),
    times(100_000, (i) => i % 50),
  );
  await sharpMap(element);
  const points = await until(
    () => find(element, 'canvas + canvas').width > 300 && find(element, 'canvas + canvas'),
  );
  expect(
    points.getContext('2d').getImageData(points.width / 2, points.height / 2, 1, 1).data[3],
  ).to.be.above(200);
  expect(element.shadowRoot.querySelectorAll('[part=legend] li')).to.have.length(50);
});

it('folds the inputs of 784 features away', async () => {
  const element = mount('<knn-classifier></knn-classifier>');
  await element.fit(
    flat(generator(1), 300, 784),
    times(300, (i) => i % 3),
  );
  await until(() => find(element, '.neighbor'));
  expect(element.shadowRoot.querySelectorAll('[part=input]').length).to.be.below(20);
  find(element, '[part=inputs] [aria-expanded]').click();
  await until(() => element.shadowRoot.querySelectorAll('[part=input]').length === 784);
});

it('keeps its page small with 100,000 features, folded or not', async () => {
  const element = mount('<knn-classifier controls></knn-classifier>');
  await element.fit(
    flat(generator(1), 20, 100_000),
    times(20, (i) => i % 2),
  );
  await until(() => find(element, '.neighbor'));
  Object.assign(find(element, '.plane'), { selectedIndex: 1 }).dispatchEvent(new Event('change'));
  await until(() => find(element, '.ball'));
  find(element, '[part=inputs] [aria-expanded]').click();
  await until(() => element.shadowRoot.querySelectorAll('[part=input]').length === 1000);
  expect(element.shadowRoot.querySelectorAll('*').length).to.be.below(6000);
});
