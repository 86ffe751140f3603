import type { Feature } from '../../model/inspection.js';
import type { Settings } from '../../model/options.js';
import { distanceIn } from '../../search/metrics/distance.js';
import { transformRow, transformQueries, spaceFor } from '../../search/metrics/space.js';
import type { Viewport } from './viewport.js';

/** A multiple of 8, so that rays meet the corners of a square and of a diamond. */
const RAYS = 144;
const HALVINGS = 18;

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
  let rest = 0;
  for (const feature of features) {
    const { column } = feature;
    if (feature.kind === 'text') {
      rest = Math.hypot(rest, Number(feature.categories.some((_, i) => row[column + i])));
    } else if (!axes.some((axis) => axis.column === column)) {
      rest = Math.hypot(rest, (row[column] - feature.offset) / feature.divisor);
    }
  }
  const dimensions = axes.length + 1;
  const space = spaceFor(metric, p, dimensions, {
    offset: Float64Array.of(...axes.map(({ offset }) => offset), 0),
    divisor: Float64Array.of(...axes.map(({ divisor }) => divisor), 1),
  });
  const measure = distanceIn(space);
  const probe = {
    data: Float64Array.of(...axes.map(({ column }) => row[column]), rest),
    dimensions,
    count: 1,
  };
  const query = transformQueries(space, probe);
  const point = new Float64Array(space.width);
  const [centreX, centreY] = [x.place(row), y.place(row)];
  const pixelsPerUnit = [x, y].map(({ feature, length, from, to }) =>
    feature ? (feature.divisor * length) / Math.abs(to - from) : 0,
  );
  const inside = (px: number, py: number): boolean => {
    probe.data[0] = x.value(px);
    if (y.feature) probe.data[1] = y.value(py);
    transformRow(space, probe, 0, point, 0);
    return measure(query, 0, point) <= radius;
  };

  // An L_p ball lies within its square. A cosine cone has no end, so it is followed off the plot.
  const reach = space.cosine
    ? (2 * (x.length + y.length)) / Math.min(...pixelsPerUnit.filter(Boolean))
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
