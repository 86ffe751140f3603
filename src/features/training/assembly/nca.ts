/** The loss of neighbourhood components analysis. `pairs` has a row per point, and a column for each of the first, which are the queries. */
import {
  absolute,
  add,
  divide,
  greatest,
  Lanes,
  least,
  loadSplat,
  multiply,
  multiplyAdd,
  root,
  splat,
  STEP,
  subtract,
} from '../../../search/backends/wasm/assembly/lanes';
import { dot, mix } from './dense';

/** A point that is farther than the nearest by this much has a negligible softmax. */
const REACH: f32 = 20;

export function squaredNorms(points: usize, count: usize, width: usize, out: usize): void {
  for (let i: usize = 0; i < count; i++, points += 4 * width) {
    store<f32>(out + 4 * i, dot(points, points, width));
  }
}

/** About e^-x, for x from 0 up. */
function decay(x: Lanes): Lanes {
  let value = subtract(splat(1), multiply(least(x, splat(REACH)), splat(1.0 / 64)));
  value = multiply(value, value);
  value = multiply(value, value);
  value = multiply(value, value);
  value = multiply(value, value);
  value = multiply(value, value);
  return multiply(value, value);
}

/** What picking a point gives a query: its label, or 1 if it has the query's class. */
function outcome(target: Lanes, own: Lanes, regression: bool): Lanes {
  return regression
    ? target
    : greatest(splat(0), subtract(splat(1), absolute(subtract(target, own))));
}

/**
 * Turns the pairs' dot products into the loss's slope along each pair's distance, over that distance. `floor` is
 * added to the right class's share before its logarithm. `softmax` is room for as many numbers as `pairs`.
 */
export function pairSlopes(
  pairs: usize,
  count: usize,
  queries: usize,
  norms: usize,
  targets: usize,
  weights: usize,
  regression: bool,
  floor: f32,
  softmax: usize,
): void {
  const stride = queries * 4;
  // No query picks itself.
  for (let i: usize = 0; i < queries; i++) store<f32>(pairs + i * stride + 4 * i, -1e18);
  for (let column: usize = 0; column < stride; column += STEP) {
    const own = load<Lanes>(targets + column);
    const norm = load<Lanes>(norms + column);
    let nearest = splat(f32.MAX_VALUE);
    for (let i: usize = 0, at = pairs + column; i < count; i++, at += stride) {
      const square = multiplyAdd(splat(-2), load<Lanes>(at), add(norm, loadSplat(norms + 4 * i)));
      const distance = root(greatest(splat(1e-4), square));
      store<Lanes>(at, distance);
      nearest = least(nearest, distance);
    }
    let total = splat(1e-20);
    let expected = splat(0);
    for (let i: usize = 0, at = column; i < count; i++, at += stride) {
      const closeness = decay(subtract(load<Lanes>(pairs + at), nearest));
      const share = multiply(closeness, loadSplat(weights + 4 * i));
      store<Lanes>(softmax + at, share);
      total = add(total, share);
      expected = multiplyAdd(share, outcome(loadSplat(targets + 4 * i), own, regression), expected);
    }
    expected = divide(expected, total);
    const outer = multiply(
      divide(load<Lanes>(weights + column), total),
      regression
        ? multiply(splat(2), subtract(own, expected))
        : divide(splat(1), add(expected, splat(floor))),
    );
    for (let i: usize = 0, at = column; i < count; i++, at += stride) {
      const surprise = subtract(outcome(loadSplat(targets + 4 * i), own, regression), expected);
      const slope = multiply(multiply(outer, load<Lanes>(softmax + at)), surprise);
      store<Lanes>(pairs + at, divide(slope, load<Lanes>(pairs + at)));
    }
  }
}

/**
 * Row i of `slopes` has Σ s × other over point i's pairs, and becomes Σ s × (point − other). Its pairs are
 * `length` numbers, `across` apart, from the number `i * down` on.
 */
export function pointSlopes(
  pairs: usize,
  down: usize,
  across: usize,
  length: usize,
  points: usize,
  count: usize,
  width: usize,
  slopes: usize,
): void {
  for (let i: usize = 0; i < count; i++, points += 4 * width, slopes += 4 * width) {
    let even: f32 = 0;
    let odd: f32 = 0;
    for (
      let at = pairs + 4 * i * down, end = at + 4 * length * across;
      at < end;
      at += 8 * across
    ) {
      even += load<f32>(at);
      odd += load<f32>(at + 4 * across);
    }
    mix(-1, slopes, even + odd, points, width);
  }
}
