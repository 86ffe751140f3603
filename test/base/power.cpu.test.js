import { integerRoot, power } from '../../src/base/power.ts';
import { generator } from '../support/data.js';
import { expect } from '../support/expect.js';

it('agrees with Math.pow to twelve digits', () => {
  const { uniform } = generator(1);
  for (let i = 0; i < 2000; i++) {
    const [x, y] = [10 ** (40 * uniform() - 20), 10 * uniform()];
    expect(power(x, y) / x ** y).to.be.closeTo(1, 1e-12);
  }
});

it('takes whole roots of perfect powers', () => {
  for (let base = 1; base < 200; base++) {
    for (const n of [3, 4, 5]) {
      expect(integerRoot(Number(BigInt(base) ** BigInt(n)), n)).to.equal(base);
    }
  }
});

it('gives 0 and 1 exactly', () => {
  expect([power(0, 2.5), power(1, 1e300), power(0.5, 1e300)]).to.eql([0, 1, 0]);
});
