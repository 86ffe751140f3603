import { it } from 'node:test';
import { KnnClassifier } from 'knn-classifier/core';
import { dataset, times } from '../support/data.js';
import { expect, rejects } from '../support/expect.js';
import { TEXTBOOK } from '../support/fixtures.js';
import * as oracle from '../support/oracle.js';

async function fitted(options, rows = TEXTBOOK[0], labels = TEXTBOOK[1]) {
  const knn = new KnnClassifier(options);
  await knn.fit(rows, labels);
  return knn;
}

it('takes rows in every form', async () => {
  const knn = await fitted();
  for (const rows of [
    [[3, 4]],
    [3, 4],
    Int8Array.of(3, 4),
    [Float32Array.of(3, 4)],
    { data: Uint16Array.of(3, 4), dimensions: 2 },
  ]) {
    expect(await knn.predict(rows)).to.eql([1]);
  }
  expect(await knn.predict([])).to.eql([]);
});

it('keeps every value exactly as its storage widens', async () => {
  const values = [
    ...times(20_000, (i) => i % 256),
    -3,
    ...times(9000, () => 1),
    0.5,
    ...times(9000, () => 1),
    0.1,
  ];
  const knn = await fitted(
    {},
    { data: values, dimensions: 1 },
    values.map(() => 0),
  );
  expect([...(await knn.examples()).data]).to.eql(values);
  const grown = await fitted({}, [[1]], [0]);
  for (const value of [-3, 0.5, 0.1]) await grown.add([value], 0);
  expect([...(await grown.examples()).data]).to.eql([1, -3, 0.5, 0.1]);
});

const BAD_FITS = [
  [
    [
      [1, 2],
      [3, Infinity],
    ],
    [0, 1],
    'Row 1, column 1 is Infinity',
  ],
  [[[1, '2']], [0], 'Row 0, column 1 is "2"'],
  [
    [
      [1, 2],
      [3, null],
    ],
    [0, 1],
    'Row 1, column 1 is null',
  ],
  [[[1, 2], [3]], [0, 1], 'Row 1 has 1 dimension; expected 2'],
  [[[1, 2], 3], [0, 1], 'Row 1 is 3'],
  [[[1e200]], [0], 'too large for float64'],
  [[[1], [2]], [0], '1 label for 2 rows'],
  [[[1], [2]], [0, undefined], 'label of row 1 is undefined'],
  [[], [], 'no examples'],
  [{ data: new Float32Array(5), dimensions: 2 }, [0, 1], 'multiple of its 2 dimensions'],
  [12, [0], 'The rows are 12'],
  [['a', 2], [0, 1], 'Row 1 is 2; expected a string'],
  [new Array(250_001).fill(new Uint8Array(1000)), [], 'the limit is 250,000,000'],
];
for (const [rows, labels, message] of BAD_FITS) {
  it(`refuses a fit with: ${message}`, async () => {
    const knn = await fitted();
    await rejects(knn.fit(rows, labels), message);
    expect([knn.size, await knn.score(...TEXTBOOK)]).to.eql([6, 1]);
  });
}

it('refuses a query that scaling makes too large', async () => {
  const knn = await fitted({ scale: 'minmax' }, [[0], [1e-100]], [0, 1]);
  await rejects(knn.predict([1e100]), 'Row 0, column 0', 'once scaled');
});

it('refuses bad options whole, by name', () => {
  const knn = new KnnClassifier({ metric: 'Chebyshev', weights: 'DISTANCE' });
  for (const [name, value] of [
    ['metric', 'canberra'],
    ['p', 0.5],
    ['p', NaN],
    ['k', '3'],
    ['maxDistance', -1],
    ['gpu', {}],
    ['neighbours', 3],
  ]) {
    expect(() => knn.configure({ scale: 'minmax', [name]: value })).to.throw(name);
  }
  expect(knn.options).to.include({ metric: 'chebyshev', weights: 'distance', scale: 'none' });
});

it('removes nothing if one id is unknown', async () => {
  const knn = await fitted();
  await rejects(knn.remove([0, 17]), 'id 17');
  await rejects(knn.removeClass('1'), 'no class "1"');
  expect(knn.size).to.equal(6);
});

it('keeps ids when many rows are removed', async () => {
  const knn = await fitted(
    {},
    times(1000, (i) => [i]),
    times(1000, (i) => i % 2),
  );
  await knn.removeClass(0);
  expect([...(await knn.neighbors([[700.2], [3]])).ids, ...(await knn.add([0], 0))]).to.eql([
    701, 3, 1000,
  ]);
});

it("neither changes nor keeps the caller's arrays", async () => {
  const data = Float64Array.of(0.1, 10);
  const labels = ['a', 'b'];
  const knn = await fitted(
    { scale: 'standard', metric: 'cosine' },
    { data, dimensions: 1 },
    labels,
  );
  await knn.predict({ data, dimensions: 1 });
  expect([...data]).to.eql([0.1, 10]);
  data.reverse();
  labels.fill('c');
  expect(await knn.predict([0])).to.eql(['a']);
});

it('applies overlapping calls in order', async () => {
  const knn = new KnnClassifier();
  const calls = [knn.fit([[0], [1], [2]], ['a', 'b', 'b']), knn.predict([0])];
  knn.configure({ k: 3 });
  calls.push(knn.predict([0]), knn.add([[0], [0]], ['c', 'c']), knn.predict([0]));
  knn.dispose();
  expect(await Promise.all([...calls, knn.predict([2])])).to.eql([
    undefined,
    ['a'],
    ['b'],
    [3, 4],
    ['c'],
    ['b'],
  ]);
});

it('sorts classes: numbers, then strings by code unit', async () => {
  const labels = ['b', 10, 'B', '10', 9, 'é'];
  expect(
    (
      await fitted(
        {},
        labels.map((_, i) => [i]),
        labels,
      )
    ).classes,
  ).to.eql([9, 10, '10', 'B', 'b', 'é']);
});

it('predicts the same whatever the order of the rows', async () => {
  const { rows, labels, queries } = dataset({
    kind: 'grid',
    seed: 1,
    rows: 200,
    dimensions: 3,
    queries: 60,
  });
  const options = { k: 4, scale: 'standard' };
  expect(
    await (await fitted(options, rows.toReversed(), labels.toReversed())).predict(queries),
  ).to.eql(await (await fitted(options, rows, labels)).predict(queries));
});

for (const scale of ['standard', 'minmax']) {
  it(`scales by ${scale} as the oracle does, with a constant column`, async () => {
    const { rows, labels, queries } = dataset({
      kind: 'mixedUnits',
      seed: 2,
      rows: 50,
      dimensions: 5,
      queries: 1,
    });
    for (const row of rows) row[4] = 7;
    queries[0][4] = 9;
    const { neighbors } = await (await fitted({ k: 5, scale }, rows, labels)).classify(queries[0]);
    oracle
      .classify(rows, labels, queries[0], { k: 5, scale })
      .neighbors.forEach(({ distance }, i) =>
        expect(neighbors[i].distance).to.be.closeTo(distance, 1e-12),
      );
  });
}

it('keeps a tree exact through a change of scaling, where rows differ only in their last bits', async () => {
  const rows = times(4000, (i) => [i % 2 ? i : 3e15 + i / 2]);
  const labels = times(4000, (i) => i % 3);
  const answers = [];
  for (const builtEarlier of [true, false]) {
    const knn = await fitted({ k: 2, scale: 'standard', backend: 'kdtree' }, rows, labels);
    if (builtEarlier) await knn.predict(rows);
    await knn.add([2 ** 50], 0);
    answers.push(await knn.classifyAll(rows.slice(0, 60)));
  }
  expect(answers[0]).to.eql(answers[1]);
});

it('reports rising progress that ends at 1', async () => {
  const { rows, labels, queries } = dataset({
    kind: 'gaussian',
    seed: 3,
    rows: 300,
    dimensions: 20,
    queries: 3000,
  });
  const fractions = [];
  await (
    await fitted({ backend: 'scan' }, rows, labels)
  ).predict(queries, { onProgress: (fraction) => fractions.push(fraction) });
  expect(fractions.length).to.be.above(2);
  expect([fractions, fractions.at(-1)]).to.eql([[...new Set(fractions)].sort((a, b) => a - b), 1]);
});

it('keeps the model when a fit is cancelled', async () => {
  const knn = await fitted();
  const controller = new AbortController();
  const fit = knn.fit({ data: new Uint8Array(2e6), dimensions: 2 }, new Uint8Array(1e6), {
    signal: controller.signal,
    onProgress: () => controller.abort(),
  });
  expect([(await rejects(fit)).name, knn.size]).to.eql(['AbortError', 6]);
});

const CHANGES = {
  fit: (knn, call) => knn.fit([[0, 0]], ['new'], call),
  fitTable: (knn, call) => knn.fitTable('x,label\n1,a', {}, call),
  add: (knn, call) => knn.add([[0.1, 0]], ['new'], call),
  remove: (knn, call) => knn.remove(0, call),
  removeClass: (knn, call) => knn.removeClass(1, call),
  clear: (knn, call) => knn.clear(call),
  load: async (knn, call) => knn.load(await new KnnClassifier({ k: 2 }).save(), call),
};
for (const [name, change] of Object.entries(CHANGES)) {
  it(`changes nothing if the last progress of ${name} throws or cancels`, async () => {
    const knn = await fitted();
    const before = await knn.save();
    const failing = (fraction) => fraction < 1 || expect.fail('the listener failed');
    await rejects(change(knn, { onProgress: failing }), 'the listener failed');
    const controller = new AbortController();
    const onProgress = (fraction) => fraction < 1 || controller.abort();
    expect((await rejects(change(knn, { signal: controller.signal, onProgress }))).name).to.equal(
      'AbortError',
    );
    expect(await knn.save()).to.eql(before);
  });
}

it('lets a signal among the options cancel, beside a last argument', async () => {
  const knn = await fitted();
  for (const method of ['evaluate', 'tune']) {
    const error = await rejects(knn[method]({ signal: AbortSignal.abort() }, { onProgress() {} }));
    expect(error.name).to.equal('AbortError');
  }
});

it('removes many ids in any order, some of them twice', async () => {
  const count = 600_000;
  const knn = await fitted(
    {},
    { data: Float32Array.from({ length: count }, (_, i) => i), dimensions: 1 },
    new Uint8Array(count),
  );
  await knn.remove(times(400_000, (i) => 399_999 - (i % 300_000)));
  expect([knn.size, ...(await knn.neighbors([[249_000], [251_000]])).ids]).to.eql([
    300_000, 99_999, 400_000,
  ]);
});

it('counts all multiples of a vector as ties under cosine', async () => {
  const knn = await fitted(
    { metric: 'cosine' },
    times(3000, (i) => [i % 3 ? i + 1 : -i - 1]),
    times(3000, (i) => (i % 3 ? 'plus' : 'minus')),
  );
  await knn.predict([1]);
  await knn.remove([1, 2]);
  expect(await knn.classify([7])).to.deep.include({
    label: 'plus',
    tied: 1997,
    neighbors: [{ id: 4, label: 'plus', distance: 0, weight: 1 }],
  });
  expect((await knn.evaluate()).accuracy).to.equal(1);
});
