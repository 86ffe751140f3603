/** Random edits in which outliers come and go, checked after each against the oracle. */
import { KnnClassifier } from '../../src/core.ts';
import { generator, times } from './data.js';
import { expect } from './expect.js';
import * as oracle from './oracle.js';

const SIZES = [1e9, 1e12, 1e15, 1e30, 1e100, 1e150];
const METRICS = ['euclidean', 'manhattan', 'chebyshev', 'cosine'];

/**
 * Beside an outlier, scaled values differ only in their last bits, and those depend on how the mean
 * was summed. So there the distances must agree to that noise, and elsewhere the whole vote must.
 */
function compare(actual, examples, query, options) {
  const [rows, labels] = [examples.map(({ row }) => row), examples.map(({ label }) => label)];
  const distances = oracle.distances(rows, query, options);
  const expected = oracle.vote(distances, labels, options);
  const noise = options.scale === 'none' && options.metric !== 'cosine' ? 0 : 1e-13;
  actual.neighbors.forEach(({ id, distance }, i) => {
    const tolerance = distance * 1e-12 + noise;
    expect(distance).to.be.closeTo(expected.neighbors[i].distance, tolerance);
    expect(distance).to.be.closeTo(distances[examples.findIndex((e) => e.id === id)], tolerance);
  });
  const blurred = options.metric === 'cosine' || examples.some(({ label }) => label === 'far');
  if (blurred && noise > 0) return;
  expect([actual.label, actual.tied]).to.eql([expected.label, expected.tied]);
}

async function run(base, options, seed, rounds) {
  const random = generator(seed);
  const dimensions = 1 + random.integer(3);
  let nextId = 0;
  const usual = () => ({
    id: nextId++,
    row: times(dimensions, () => random.integer(40)),
    label: 'abc'[random.integer(3)],
  });
  const outlier = () => {
    const size = SIZES[random.integer(SIZES.length)] * (random.integer(2) ? 1 : -1);
    return { id: nextId++, row: times(dimensions, () => size), label: 'far' };
  };
  const columns = (list) => [list.map(({ row }) => row), list.map(({ label }) => label)];

  // The first index is built with an outlier among the rows.
  let examples = [...times(300, usual), outlier()];
  const knn = new KnnClassifier({ ...base, ...options });
  await knn.fit(...columns(examples));
  for (let round = 0; round < rounds; round++) {
    const queries = times(12, () => times(dimensions, () => random.integer(80) / 2));
    const answers = await knn.classifyAll(queries);
    expect(knn.backendUsed).to.equal(base.backend);
    answers.forEach((answer, q) => compare(answer, examples, queries[q], options));

    // Whatever the noise, an edited model has the very bits of a fresh one.
    const fresh = new KnnClassifier({ ...options, backend: 'scan' });
    await fresh.fit(...columns(examples));
    const expected = await fresh.classifyAll(queries);
    for (const { neighbors } of expected) {
      for (const each of neighbors) each.id = examples[each.id].id;
    }
    expect(answers).to.eql(expected);

    const far = examples.filter(({ label }) => label === 'far');
    const leaving = [
      ...(round === 0 || random.integer(3) > 0 ? far : []),
      ...(random.integer(2) ? [examples[random.integer(250)]] : []),
    ];
    await knn.remove(leaving.map(({ id }) => id));
    const coming = [...times(random.integer(3), usual), ...(far.length > 0 ? [] : [outlier()])];
    await knn.add(...columns(coming));
    examples = [...examples.filter((example) => !leaving.includes(example)), ...coming];
  }
  knn.dispose();
}

/** `base` holds the options that choose the backend. */
export function outlierEdits(base, { seeds, rounds }) {
  for (const [s, scale] of ['none', 'standard', 'minmax'].entries()) {
    it(`matches the oracle as outliers come and go, with scale ${scale}`, async () => {
      for (let seed = 0; seed < seeds; seed++) {
        const options = { scale, metric: METRICS[seed % METRICS.length], k: 1 + (seed % 3) };
        await run(base, options, 100 * s + seed, rounds);
      }
    });
  }
}
