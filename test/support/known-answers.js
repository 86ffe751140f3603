/** Cases with known answers. Each backend runs all of them. */
import fc from 'fast-check';
import { KnnClassifier, readTable } from '../../src/core.ts';
import { SharedDevice } from '../../src/search/backends/webgpu/device.ts';
import { times } from './data.js';
import { expect, rejects } from './expect.js';
import { fetchText, TEXTBOOK } from './fixtures.js';
import * as oracle from './oracle.js';

/** `base` holds the options that choose the backend. */
export function knownAnswers(base) {
  const made = [];
  const create = (options) => made[made.push(new KnnClassifier({ ...base, ...options })) - 1];
  async function fitted(rows, labels, options) {
    const knn = create(options);
    await knn.fit(rows, labels);
    return knn;
  }
  const classify = async (rows, labels, query, options) =>
    (await fitted(rows, labels, options)).classify(query);
  const ids = ({ neighbors }) => neighbors.map(({ id }) => id);
  const distances = ({ neighbors }) => neighbors.map(({ distance }) => distance);

  if (base.gpu) {
    // Each test would otherwise get a new device, on which a software adapter takes seconds to compile the shader.
    let device;
    before(async () => void (device = await SharedDevice.acquire(base.gpu)));
    after(() => device.release());
  }

  afterEach(() => {
    for (const knn of made.splice(0)) {
      expect(knn.backendUsed).to.be.oneOf([base.backend, undefined]);
      knn.dispose();
    }
  });

  for (const name of ['iris.csv', 'wine.csv', 'digits.csv', 'penguins.csv']) {
    it(`gives scikit-learn's answers on ${name}`, async () => {
      const all = JSON.parse(
        await fetchText(
          `/test/fixtures/cases/${name === 'penguins.csv' ? 'penguins' : 'scikit-learn'}.json`,
        ),
      );
      const cases = all.filter(({ data }) => data === name);
      expect(cases).not.to.be.empty;
      const [header, ...lines] = (await fetchText(`/data/${name}`)).trim().split('\n');
      const part = (isQuery) =>
        readTable([header, ...lines.filter((_, i) => (i % 3 === 0) === isQuery)].join('\n'));
      const knn = create();
      await knn.fitTable(await part(false), name === 'penguins.csv' ? { label: 'species' } : {});
      const queries = await part(true);
      for (const { options, labels, kthDistances } of cases) {
        knn.configure(options);
        const results = await knn.classifyAll(queries);
        expect(
          results.map(({ label }, i) => (labels[i] === null ? null : label)),
          JSON.stringify(options),
        ).to.eql(labels);
        kthDistances.forEach((kth, i) =>
          expect(results[i].neighbors.at(-1).distance).to.be.closeTo(kth, 1e-9 * Math.max(1, kth)),
        );
      }
    });
  }

  it("gives scikit-learn's leave-one-out confusion matrix on wine", async () => {
    const knn = create({ k: 5, scale: 'standard', ties: 'first' });
    await knn.fitTable(await fetchText('/data/wine.csv'));
    const { confusion, accuracy, perClass } = await knn.evaluate();
    expect(confusion).to.eql([
      [59, 0, 0],
      [3, 66, 2],
      [0, 0, 48],
    ]);
    expect(accuracy).to.equal(173 / 178);
    expect(perClass[0]).to.include({
      label: 'class_0',
      precision: 59 / 62,
      recall: 1,
      support: 59,
    });
  });

  it('scores the textbook example', async () => {
    const score = async (options) => (await fitted(...TEXTBOOK, options)).score(...TEXTBOOK);
    expect(await score({})).to.equal(1);
    expect(await score({ k: 3, metric: 'M' })).to.equal(1);
    expect(await score({ k: 3, metric: 'M', ties: 'first' })).to.equal(5 / 6);
    expect(distances(await classify([[1, 2]], ['a'], [2, 1]))).to.eql([1.4142135623730951]);
    expect(distances(await classify([[1, 2]], ['a'], [2, 1], { metric: 'l1' }))).to.eql([2]);
  });

  const LABEL_CASES = [
    ['lets the majority win', [[0], [1], [2]], [1, 1, 0], [2], { k: 3 }, 1],
    ['breaks equal votes by the nearest voter', [[0], [1]], ['z', 'a'], [0.1], { k: 2 }, 'z'],
    ['does so whatever the names are', [[0], [1]], ['a', 'z'], [0.1], { k: 2 }, 'a'],
    [
      'breaks equal votes by class order under ties: first',
      [[0], [1]],
      ['z', 'a'],
      [0.1],
      { k: 2, ties: 'first' },
      'a',
    ],
    [
      'tells parallel rows apart by length',
      [
        [1, 1],
        [10, 10],
      ],
      ['small', 'big'],
      [10, 10],
      {},
      'big',
    ],
    [
      'returns a number as a number',
      [
        [1, 0],
        [0, 1],
      ],
      [5, 9],
      [0, 2],
      {},
      9,
    ],
    ['takes any string as a label', [[0], [1]], ['constructor', '__proto__'], [1], {}, '__proto__'],
  ];
  for (const [name, rows, labels, query, options, expected] of LABEL_CASES) {
    it(name, async () =>
      expect((await classify(rows, labels, query, options)).label).to.equal(expected),
    );
  }

  it('counts the rows tied with the k-th', async () => {
    const result = await classify(
      times(100, () => [1, 1]),
      times(100, () => 'a'),
      [1, 1],
      { k: 5 },
    );
    expect([ids(result), result.tied]).to.eql([[0, 1, 2, 3, 4], 95]);
  });

  it('is exact at a large offset', async () => {
    const result = await classify([[1e9 + 3], [1e9 + 1], [1e9]], ['a', 'b', 'c'], [1e9], { k: 3 });
    expect([ids(result), distances(result)]).to.eql([
      [2, 1, 0],
      [0, 1, 3],
    ]);
  });

  it('is exact at extreme magnitudes', async () => {
    for (const unit of [1e30, 1e-30, 1e149, 1e-200]) {
      const result = await classify([[3 * unit], [unit]], ['a', 'b'], [0]);
      expect([ids(result), distances(result)]).to.eql([[1], [unit]]);
    }
  });

  it('gives all the weight to voters at distance 0', async () => {
    const knn = await fitted([[0], [0], [0], [0.001]], ['a', 'b', 'b', 'c'], {
      k: 4,
      weights: 'distance',
    });
    expect(await knn.predictProba([0])).to.eql([[1 / 3, 2 / 3, 0]]);
  });

  it('puts a zero vector at cosine distance 1', async () => {
    const knn = await fitted(
      [
        [0, 0],
        [0, 1],
      ],
      ['a', 'b'],
      { metric: 'cosine', k: 2 },
    );
    const result = await knn.classify([0, 2]);
    expect([result.label, distances(result)]).to.eql(['b', [0, 1]]);
    expect(distances(await knn.classify([0, 0]))).to.eql([1, 1]);
  });

  it('names a bad cell, and both dimensions', async () => {
    const knn = await fitted(
      [
        [0, 0],
        [3, 4],
      ],
      ['a', 'b'],
    );
    await rejects(knn.predict([[NaN, 3]]), 'Row 0, column 0 is NaN');
    await rejects(knn.predict([[1, 2, 3]]), '3 dimensions', 'expected 2');
  });

  it('names a bad k', async () => {
    for (const k of [0, 1.5]) expect(() => create({ k })).to.throw(`k is ${k}`);
    await rejects(classify([[0], [1], [2]], [0, 1, 2], [0], { k: 10 }), 'k is 10', '3 examples');
  });

  it('gives one error for no examples, whatever the batch size', async () => {
    const [one, many] = await Promise.all(
      [1, 20].map((count) => rejects(create().predict(times(count, () => [0])), 'no examples')),
    );
    expect(one.message).to.equal(many.message);
  });

  it('gives no label when no row is within maxDistance', async () => {
    const result = await classify(
      [
        [1, 0],
        [1, 0.1],
        [1, 0.2],
      ],
      ['a', 'a', 'a'],
      [-1, 0],
      { k: 3, maxDistance: 0.5 },
    );
    expect([result.label, result.confidence, ids(result)]).to.eql([null, 0, [0, 1, 2]]);
  });

  it('keeps labels through save, load and add', async () => {
    const knn = create();
    await knn.load(
      await (
        await fitted(
          [
            [1, 0],
            [0, 1],
            [-1, 0],
          ],
          ['cat', 'dog', 'fox'],
        )
      ).save(),
    );
    expect(await knn.add([-1, 0.1], 'fox')).to.eql([3]);
    expect(
      await knn.predict([
        [0, 1],
        [-1, 0],
      ]),
    ).to.eql(['dog', 'fox']);
  });

  it('takes another dimension after clear', async () => {
    const knn = await fitted(
      [
        [0, 0, 0],
        [1, 1, 1],
      ],
      ['a', 'b'],
    );
    await knn.predict([0, 0, 0]);
    await knn.clear();
    expect(await knn.add([[1, 2, 3, 4, 5]], ['c'])).to.eql([0]);
    expect(await knn.predict([0, 0, 0, 0, 0])).to.eql(['c']);
  });

  it('forgets an outlier that was there for an earlier search', async () => {
    const knn = await fitted([[1], [2], [2], [3], [-999999999]], [...'abbcs'], { scale: 'minmax' });
    await knn.predict([1.5]);
    await knn.removeClass('s');
    expect(await knn.classify([1.5])).to.include({ label: 'b', tied: 2 });
  });

  it('counts every tie after an outlier has shrunk the other rows to a point', async () => {
    const knn = await fitted(
      times(400, (i) => [i * 1e-12]),
      times(400, () => 'a'),
      { scale: 'minmax', k: 2 },
    );
    await knn.predict([0]);
    await knn.add([1e150], 'far');
    const result = await knn.classify([1e149]);
    expect([ids(result), result.tied]).to.eql([[0, 1], 398]);
  });

  for (const scale of ['standard', 'minmax']) {
    it(`takes a spread that is only rounding for none, under ${scale}`, async () => {
      const knn = create({ scale });
      await knn.fitTable(await fetchText('/test/fixtures/inputs/near-constant-column.csv'));
      expect(await knn.predict([1, 13].map((x) => ({ dose: 0.31, x })))).to.eql(['a', 'b']);

      // At this size one step of float64 is 64, which must not outweigh the other column.
      await knn.fit(
        [
          [3e17, 0],
          [3e17 + 64, 1],
        ],
        ['a', 'b'],
      );
      expect(await knn.predict([3e17, 0.9])).to.eql(['b']);
    });
  }

  it('answers as a fresh fit does after any edits, saves and loads', async () => {
    const row = fc.array(
      fc.oneof(fc.integer({ min: -2, max: 2 }), fc.constantFrom(0.1, 300, 7e4)),
      { minLength: 3, maxLength: 3 },
    );
    const label = fc.constantFrom('a', 'b', '1', 1);
    const step = fc.oneof(
      {
        weight: 3,
        arbitrary: fc.record({
          add: fc.array(fc.tuple(row, label), { minLength: 1, maxLength: 6 }),
        }),
      },
      fc.record({ remove: fc.nat() }),
      fc.record({ removeClass: fc.nat() }),
      fc.record({
        configure: fc.record({
          k: fc.constantFrom(1, 3),
          metric: fc.constantFrom('l1', 'l2', 'cosine'),
          scale: fc.constantFrom('none', 'standard', 'minmax'),
        }),
      }),
      fc.constant({ reload: true }),
    );
    const property = fc.asyncProperty(
      fc.array(step, { minLength: 8, maxLength: 14 }),
      row,
      async (steps, query) => {
        let knn = create();
        let kept = [];
        let nextId = 0;
        for (const { add, remove, removeClass, configure, reload } of steps) {
          const target = kept[(remove ?? removeClass) % kept.length];
          if (add) {
            const added = add.map(([values, name]) => ({ id: nextId++, values, name }));
            expect(
              await knn.add(
                added.map(({ values }) => values),
                added.map(({ name }) => name),
              ),
            ).to.eql(added.map(({ id }) => id));
            kept.push(...added);
          } else if (target) {
            await (remove === undefined ? knn.removeClass(target.name) : knn.remove([target.id]));
            kept = kept.filter((example) =>
              remove === undefined ? example.name !== target.name : example !== target,
            );
          } else if (configure) knn.configure(configure);
          else if (reload) {
            const bytes = await knn.save();
            await (knn = create()).load(bytes);
          }
          expect(knn.classes).to.eql(oracle.sortedClasses(kept.map(({ name }) => name)));
          if (kept.length < knn.options.k) continue;
          const fresh = new KnnClassifier({ ...knn.options, backend: 'scan' });
          await fresh.fit(
            kept.map(({ values }) => values),
            kept.map(({ name }) => name),
          );
          const expected = await fresh.classify(query);
          for (const neighbor of expected.neighbors) neighbor.id = kept[neighbor.id].id;
          expect(await knn.classify(query)).to.eql(expected);
        }
      },
    );
    await fc.assert(property, {
      seed: 4,
      numRuns: 20,
      endOnFailure: true,
      includeErrorInReport: true,
    });
  });
}
