import { euclidean, fourEuclidean } from '../../../src/search/metrics/distance.ts';
import { generator } from '../../support/data.js';
import { expect } from '../../support/expect.js';

it('gives four distances the bits of single ones, also where their squares underflow', () => {
  const { gaussian } = generator(1);
  for (const size of [1e-170, 1, 1e140]) {
    for (const width of [1, 7, 300]) {
      const points = Float64Array.from({ length: 6 * width }, () => size * gaussian());
      const query = points.slice(2 * width, 3 * width);
      const four = Float64Array.of(5, 2, 0, 3).map((row) => row * width);
      const singles = [...four].map((at) => euclidean(points, at, query));
      fourEuclidean(points, four, query);
      expect([...four]).to.eql(singles);
      expect(singles.filter(Boolean)).to.have.length(3);
    }
  }
});
