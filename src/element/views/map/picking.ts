import type { Pair } from './cloud.js';
import type { Drawing } from './overlay.js';

/** The id of the example that minimises a cost of its offset from a pixel, if that cost is below `limit`. */
function cheapest(
  { cloud: { ids, xs, ys }, viewport: { x, y } }: Drawing,
  [px, py]: Pair,
  limit: number,
  cost: (dx: number, dy: number) => number,
): number | undefined {
  let best: number | undefined;
  for (let i = 0, least = limit; i < ids.length; i++) {
    const each = cost(x.pixel(xs[i]) - px, y.pixel(ys[i]) - py);
    if (each > least || each === Infinity) continue;
    least = each;
    best = ids[i];
  }
  return best;
}

export function exampleNear(drawing: Drawing, at: Pair, radius: number): number | undefined {
  return cheapest(drawing, at, radius * radius, (dx, dy) => dx * dx + dy * dy);
}

/** The next one in a direction, with those to the side counted as farther. */
export function exampleToward(drawing: Drawing, at: Pair, [right, down]: Pair): number | undefined {
  return cheapest(drawing, at, Infinity, (dx, dy) => {
    const ahead = dx * right + dy * down;
    return ahead > 1e-6 ? ahead + 2 * Math.abs(dx * down - dy * right) : Infinity;
  });
}
