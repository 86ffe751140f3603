/** Moves float64 points into the tree's frame, clamps them and rounds them. */
import { Real, REAL } from '../../wasm/assembly/lanes';
import { points, pointSize } from './layout';

/** What a distance is multiplied by in the frame, and the size at which a coordinate is clamped. */
export let factor: f64, bound: f64;
let centre: usize;

export function setFrame(centreAt: usize, unit: f64, clampAt: f64): void {
  centre = centreAt;
  factor = 1 / unit;
  bound = clampAt;
}

export function toFrame(from: usize, to: usize, count: usize): void {
  const times = factor;
  const most = bound;
  const centreEnd = centre + ((pointSize / REAL) << 3);
  for (; count > 0; count--) {
    for (let at = centre; at < centreEnd; at += 8, from += 8, to += REAL) {
      const value = (load<f64>(from) - load<f64>(at)) * times;
      store<Real>(to, (abs(value) <= most ? value : value < 0 ? -most : most) as Real);
    }
  }
}

export function loadPoints(from: usize, first: usize, count: usize): void {
  toFrame(from, points + first * pointSize, count);
}
