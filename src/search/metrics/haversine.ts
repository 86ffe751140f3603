/** Great-circle distances between places, as points on the unit sphere. Engines' own sines differ, so these are series. */
import type { Geometry, MetricDescriptor } from './metrics.js';

/** The mean radius of the Earth, in kilometres. */
const RADIUS = 6371.0088;

/** Exact at every multiple of 90°, so that all longitudes meet at a pole, and 180° is −180°. */
function sine(degrees: number, quarterTurns: number): number {
  const angle = degrees % 360;
  const quarters = Math.round(angle / 90);
  const x = (angle - 90 * quarters) * (Math.PI / 180);
  const quadrant = (quarters + quarterTurns) & 3;
  let sum = 1;
  for (let n = 17 + (quadrant & 1); n > 1; n -= 2) sum = 1 - (sum * x * x) / (n * (n - 1));
  const value = quadrant & 1 ? sum : x * sum;
  return quadrant & 2 ? -value : value;
}

/** Of a ratio from 0 to 1. Halving the angle makes the series short. */
function arctangent(ratio: number): number {
  let [x, factor] = [ratio, 1];
  for (; x > 0.1; factor *= 2) x /= 1 + Math.sqrt(1 + x * x);
  let sum = 0;
  for (let n = 17; n > 0; n -= 2) sum = 1 / n - sum * x * x;
  return factor * x * sum;
}

const geometry: Geometry = {
  mapToNorm(values, at) {
    const latitude = values[at];
    const longitude = values[at + 1];
    const ring = sine(latitude, 1);
    // Adding 0 turns -0 into 0, so that one place has one set of bits.
    values[at] = ring * sine(longitude, 1) + 0;
    values[at + 1] = ring * sine(longitude, 0) + 0;
    values[at + 2] = sine(latitude, 0) + 0;
  },
  /** Half the angle has the tangent |a − b| / |a + b|, which is precise for near and for opposite places alike. */
  distance(a, at, b) {
    let [apart, together] = [0, 0];
    for (let j = 0; j < 3; j++) {
      apart += (a[at + j] - b[j]) * (a[at + j] - b[j]);
      together += (a[at + j] + b[j]) * (a[at + j] + b[j]);
    }
    const angle = arctangent(Math.sqrt(Math.min(apart, together) / Math.max(apart, together)));
    return 2 * RADIUS * (apart <= together ? angle : Math.PI / 2 - angle);
  },
  toNorm: (distance) =>
    distance < Math.PI * RADIUS ? 2 * Math.sin(distance / (2 * RADIUS)) : Infinity,
  fromNorm: (norm) => (norm < 2 ? 2 * RADIUS * Math.asin(norm / 2) : Infinity),

  /** North and east, in degrees of a great circle. */
  differences(a, b) {
    const east = Math.abs(a[1] - b[1]) % 360;
    return Float64Array.of(
      Math.abs(a[0] - b[0]),
      Math.min(east, 360 - east) * sine((a[0] + b[0]) / 2, 1),
    );
  },
};

export const haversine: MetricDescriptor = {
  order: 2,
  geometry,
  domain: {
    dimensions: 2,
    nearest: (value, column) => (column > 0 ? value : Math.max(-90, Math.min(90, value))),
    error: 'notPlaces',
    geographic: true,
  },
  worthTuning: () => false,
};
