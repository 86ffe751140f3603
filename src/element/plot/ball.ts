import type { Feature, Settings } from '../../core.js';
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
  const dimensions = row.length;
  const scaling = {
    offset: new Float64Array(dimensions),
    divisor: new Float64Array(dimensions).fill(1),
  };
  for (const feature of features) {
    if (feature.kind === 'text') continue;
    scaling.offset[feature.column] = feature.offset;
    scaling.divisor[feature.column] = feature.divisor;
  }
  const space = spaceFor(metric, p, dimensions, scaling);
  const measure = distanceIn(space);
  const probe = { data: Float64Array.from(row), dimensions, count: 1 };
  const query = transformQueries(space, probe);
  const placed = new Float64Array(space.width);
  const [centreX, centreY] = [x.place(row), y.place(row)];
  const pixelsPerUnit = [x, y].map(({ feature, length, from, to }) =>
    feature ? (feature.divisor * length) / Math.abs(to - from) : 0,
  );
  const inside = (px: number, py: number): boolean => {
    probe.data[x.feature!.column] = x.value(px);
    if (y.feature) probe.data[y.feature.column] = y.value(py);
    transformRow(space, probe, 0, placed, 0);
    return measure(query, 0, placed) <= radius;
  };

  // An L_p ball lies within its square. A cosine cone has no end, so it is followed off the plot.
  const reach = space.cosine
    ? (2 * (x.length + y.length)) / Math.min(...pixelsPerUnit.filter(Boolean))
    : 1.5 * radius;
  const rays = y.feature ? RAYS / (dimensions > 100 ? 3 : 1) : 2;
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
