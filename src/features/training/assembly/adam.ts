import {
  add,
  divide,
  Lanes,
  multiply,
  root,
  splat,
  STEP,
  subtract,
} from '../../../search/backends/wasm/assembly/lanes';

/**
 * A step of Adam on the rows that are marked in `touched`, or with no such list on all. It clears their marks and
 * their gradient. `rate` has the corrections for bias in it, and the shares are 1 − β₁ and 1 − β₂.
 */
export function adam(
  values: usize,
  gradient: usize,
  means: usize,
  squares: usize,
  width: usize,
  first: usize,
  end: usize,
  touched: usize,
  rate: f32,
  meanShare: f32,
  squareShare: f32,
): void {
  for (let row = first; row < end; row++) {
    if (touched) {
      if (!load<u8>(touched + row)) continue;
      store<u8>(touched + row, 0);
    }
    for (let at = row * width * 4, stop = at + width * 4; at < stop; at += STEP) {
      const slope = load<Lanes>(gradient + at);
      let mean = load<Lanes>(means + at);
      let square = load<Lanes>(squares + at);
      // The small term keeps the square from becoming subnormal, which is slow, and the quotient finite.
      const power = add(multiply(slope, slope), splat(1e-16));
      mean = add(mean, multiply(splat(meanShare), subtract(slope, mean)));
      square = add(square, multiply(splat(squareShare), subtract(power, square)));
      const move = divide(multiply(splat(rate), mean), root(square));
      store<Lanes>(values + at, subtract(load<Lanes>(values + at), move));
      store<Lanes>(means + at, mean);
      store<Lanes>(squares + at, square);
      store<Lanes>(gradient + at, splat(0));
    }
  }
}
