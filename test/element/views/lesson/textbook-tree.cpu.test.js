import { KnnClassifier } from '../../../../src/core.ts';
import {
  buildTextbookTree,
  searchSteps,
} from '../../../../src/element/views/lesson/textbook-tree.ts';
import { distanceIn } from '../../../../src/search/metrics/distance.ts';
import { spaceFor } from '../../../../src/search/metrics/space.ts';
import { dataset } from '../../../support/data.js';
import { expect } from '../../../support/expect.js';
import { TEXTBOOK } from '../../../support/fixtures.js';

function search(rows, query, { k, metric = 'euclidean', p }) {
  const points = rows.map((row) => Float64Array.from(row));
  const root = buildTextbookTree(points, [...query.keys()]);
  const measure = distanceIn(spaceFor(metric, p, query.length));
  return { root, steps: searchSteps(root, points, Float64Array.from(query), k, measure) };
}

it("builds and searches the textbook's tree", () => {
  const [rows] = TEXTBOOK;
  const { root, steps } = search(rows, [3, 4.5], { k: 1 });
  expect([root, root.left, root.right].map(({ point }) => rows[point])).to.eql([
    [7, 2],
    [5, 4],
    [9, 6],
  ]);
  expect(steps.slice(1, -1).map(({ kind, node }) => `${kind} ${rows[node.point]}`)).to.eql([
    'descend 7,2',
    'descend 5,4',
    'examine 4,7',
    'examine 5,4',
    'cross 5,4',
    'examine 2,3',
    'examine 7,2',
    'prune 7,2',
  ]);
  expect(rows[steps.at(-1).nearest[0].point]).to.eql([2, 3]);
});

it("ends at the classifier's neighbours on random small tables", async () => {
  const metrics = [
    { metric: 'euclidean' },
    { metric: 'manhattan' },
    { metric: 'chebyshev' },
    { metric: 'minkowski', p: 3 },
    { metric: 'minkowski', p: 1.5 },
  ];
  for (let seed = 0; seed < 120; seed++) {
    const kind = ['grid', 'gaussian', 'duplicates', 'bytes'][seed % 4];
    const { rows, labels, queries } = dataset({
      kind,
      seed,
      rows: 1 + seed,
      dimensions: 1 + (seed % 3),
      queries: 3,
    });
    const options = { ...metrics[seed % 5], k: 1 + (seed % 7) };
    const knn = new KnnClassifier(options);
    await knn.fit(rows, labels);
    for (const query of queries) {
      const { nearest } = search(rows, query, options).steps.at(-1);
      const { neighbors } = await knn.classify(query);
      expect(nearest).to.eql(neighbors.map(({ id, distance }) => ({ point: id, distance })));
    }
  }
});
