import { it } from 'node:test';
import { KnnClassifier, NearestNeighbors, readTable } from '../../../dist/lib/core.js';
import { bitRows } from '../../support/data.js';
import { expect, rejects } from '../../support/expect.js';
import * as oracle from '../../support/oracle.js';

const bits = (...texts) => texts.map((text) => [...text].map(Number));
const ROWS = bits('0000000', '1011001', '1111111', '0010010');

/** From SciPy 1.17's `cdist`, for these queries. */
const QUERIES = bits('1001011', '0000000');
const SCIPY = {
  hamming: [
    [0.5714285714285714, 0.2857142857142857, 0.42857142857142855, 0.5714285714285714],
    [0, 0.5714285714285714, 1, 0.2857142857142857],
  ],
  jaccard: [
    [1, 0.4, 0.42857142857142855, 0.8],
    [0, 1, 1, 1],
  ],
};

for (const metric of ['hamming', 'jaccard']) {
  it(`gives SciPy’s ${metric} distances, also after saving`, async () => {
    const [search, loaded] = [new NearestNeighbors({ metric, k: 4 }), new NearestNeighbors()];
    await search.fit(ROWS);
    await loaded.load(await search.save());
    for (const [q, query] of QUERIES.entries()) {
      const { ids, distances } = await loaded.neighbors(query);
      expect(ROWS.map((_, id) => distances[ids.indexOf(id)])).to.eql(SCIPY[metric][q]);
    }
  });

  it(`names a value that ${metric} cannot take, until its example is removed`, async () => {
    const search = new NearestNeighbors({ metric });
    await search.fit(ROWS);
    const error = await rejects(
      search.neighbors([0, 0, 0.5, 0, 0, 0, 1]),
      metric,
      '0.5 in column 2',
    );
    expect(error.code).to.equal('notBits');
    const ids = await search.add([0, 0, 0, 0, 7, 0, 0]);
    await rejects(search.neighbors(ROWS[1]), '7 in column 4');
    await search.remove(ids);
    expect((await search.neighbors(ROWS[1])).ids[0]).to.equal(1);
    search.configure({ scale: 'standard' });
    await rejects(search.neighbors(ROWS[1]), 'a scaling or weights');
  });
}

const fitted = async (text) => {
  const knn = new KnnClassifier({ metric: 'jaccard' });
  await knn.fitTable(await readTable(new Blob([text])));
  return knn;
};

const ANIMALS = 'fur,wings,swims,kind\n1,0,0,cat\n0,1,0,bird\n0,1,1,bird\n1,0,1,cat\n';

it('takes a table of 0 and 1, with no scaling', async () => {
  const { label, neighbors } = await (
    await fitted(ANIMALS)
  ).classify({ fur: 1, wings: 1, swims: 1 }, { k: 4 });
  expect([label, neighbors.map(({ distance }) => distance)]).to.eql([
    'bird',
    [1 / 3, 1 / 3, 2 / 3, 2 / 3],
  ]);
});

it('names a table’s column of categories, or with an empty cell', async () => {
  await rejects(
    fitted(ANIMALS.replace(/0(?=,[cb])/g, 'lake').replace(/1(?=,[cb])/g, 'sea')),
    '"lake" in column "swims"',
  );
  await rejects(fitted(ANIMALS.replace('0,cat', ',cat')), 'column "swims"', 'empty cell');
});

it('answers a query of other numbers, on the index of bits that earlier ones were given', async () => {
  const data = bitRows(1, 20_000, 200, 300);
  const search = new NearestNeighbors({ metric: 'manhattan', k: 3 });
  await search.fit(data.rows);
  await search.neighbors(data.queries);
  for (const query of [data.queries[5], data.queries[6].map((value) => 0.3 + value / 2)]) {
    const all = data.rows.map((row) => oracle.distance(query, row, { metric: 'manhattan' }));
    expect([...(await search.neighbors(query)).distances]).to.eql(
      all.sort((a, b) => a - b).slice(0, 3),
    );
  }
});
