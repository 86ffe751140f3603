import { expect } from './expect.js';

/** Asserts that a class or an element holds what the release that wrote a fixture read from it. */
export async function expectWhole(model, expected) {
  const { ids, labels, data } = await model.examples();
  const { features } = await model.describe();
  expect({
    ids: [...ids],
    labels,
    data: [...data],
    features: features.map(({ name }) => name),
  }).to.eql({
    ids: expected.ids,
    labels: expected.labels,
    data: expected.data,
    features: expected.features,
  });
  expect(model.options).to.include({ ...expected.options, p: Number(expected.options.p) });
  if (expected.query) {
    const { label, neighbors } = await model.classify(expected.query);
    expect([label, neighbors.map(({ id, distance }) => [id, distance])]).to.eql([
      expected.label,
      expected.neighbors,
    ]);
  }
  expect(await model.add(Array(model.dimensions || 1).fill(0), 'next')).to.eql([expected.nextId]);
}
