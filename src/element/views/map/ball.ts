import type { Feature, NumberFeature } from '../../../model/inspection.js';
import type { Settings } from '../../../model/options.js';
import { distanceIn } from '../../../search/metrics/distance.js';
import { isGeographic, METRICS } from '../../../search/metrics/metrics.js';
import { spaceFor, transformQueries, transformRow } from '../../../search/metrics/space.js';
import { followCurve } from '../../../search/metrics/transform.js';
import type { Viewport } from './viewport.js';

/** A multiple of 8, so that rays meet the corners of a square and of a diamond. */
const RAYS = 144;
const HALVINGS = 18;

function scaled({ curve, offset, divisor, weight }: NumberFeature, value: number): number {
  const curved = curve ? followCurve(curve.from, curve.to, 0, curve.from.length, value) : value;
  return ((curved - offset) / divisor) * weight;
}

/**
 * The SVG path of the points in the plane that lie at `radius` from the query. Each is found by
 * bisection with the classifier's own distance, so it is true for every metric and scaling.
 */
export function ballPath(
  row: readonly number[],
  radius: number,
  features: Feature[],
  { metric, p }: Settings,
  { x, y }: Viewport,
): string {
  // The features off the axes are the same all over the plane. Under any metric they count only by
  // their length, so one coordinate stands for them all, however many they are.
  const axes = [x, y].flatMap(({ feature }) => feature ?? []);
  const places = isGeographic(metric);
  let rest = 0;
  for (const feature of features) {
    const { column } = feature;
    if (feature.kind !== 'number') {
      rest = Math.hypot(rest, feature.weight);
    } else if (!axes.some((axis) => axis.column === column)) {
      rest = Math.hypot(rest, scaled(feature, row[column]));
    }
  }
  const dimensions = axes.length + Number(!places);
  const space = spaceFor(metric, p, dimensions);
  const measure = distanceIn(space);
  const probe = {
    data: Float64Array.from(
      places ? row : [...axes.map((axis) => scaled(axis, row[axis.column])), rest],
    ),
    dimensions,
    count: 1,
  };
  const query = transformQueries(space, probe);
  const point = new Float64Array(space.width);
  const [centreX, centreY] = [x, y].map((axis) =>
    axis.feature ? axis.pixel(row[axis.feature.column]) : axis.length / 2,
  );
  // Under a nonlinear scaling or a weight of 0, a unit of distance has no fixed length in pixels.
  const even = axes.every(({ curve, weight }) => !curve && weight > 0);
  const pixelsPerUnit = [x, y].map(({ feature, length, from, to }) =>
    !feature ? 0 : even ? (feature.divisor * length) / feature.weight / Math.abs(to - from) : 1,
  );
  const inside = (px: number, py: number): boolean => {
    probe.data[Number(places)] = scaled(axes[0], x.value(px));
    if (y.feature) probe.data[Number(!places)] = scaled(axes[1], y.value(py));
    transformRow(space, probe, 0, point, 0);
    return measure(query, 0, point) <= radius;
  };

  // An L_p ball lies within its square. Any other may have no end, so it is followed off the plot.
  const reach =
    space.geometry || !even
      ? Math.min(
          places ? 180 : Infinity,
          (2 * (x.length + y.length)) / Math.min(...pixelsPerUnit.filter(Boolean)),
        )
      : 1.5 * radius;
  const rays = y.feature ? RAYS : 2;
  const outline = Array.from({ length: rays }, (_, ray) => {
    const dx = Math.cos((2 * Math.PI * ray) / rays) * reach * pixelsPerUnit[0];
    const dy = Math.sin((2 * Math.PI * ray) / rays) * reach * pixelsPerUnit[1];
    let share = 0;
    for (let i = 1; i <= HALVINGS; i++) {
      if (inside(centreX + (share + 2 ** -i) * dx, centreY + (share + 2 ** -i) * dy)) {
        share += 2 ** -i;
      }
    }
    return [centreX + share * dx, centreY + share * dy];
  });
  if (!y.feature) return `M${outline[0][0]} ${centreY - 16}v32H${outline[1][0]}v-32Z`;
  return `M${outline.join('L')}Z`;
}

/** Between 0 and 1 there is no distance to draw a line through, and a projection is too slow to follow. */
export function hasBall({ metric, scale }: Settings): boolean {
  return !METRICS[metric].domain?.bits && !METRICS[metric].whitens && scale !== 'embedding';
}
