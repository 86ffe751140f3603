import type { Cloud, Pair } from './cloud.js';
import { Axis, moved, pixelsOf, type Plane, type Viewport } from './viewport.js';

/** How far it magnifies the whole map, and how far it goes out beyond the farthest point. */
const MAX_ZOOM = 1e6;
const MAX_BEYOND = 8;

/** A query that is brought into view ends up this many pixels inside. */
const INSET = 24;

/** What part of a plane is in view: the whole map, or where the user has zoomed and panned. */
export class Camera {
  #key?: string;
  #width?: number;
  #home?: Viewport;
  #own?: Viewport;
  #row?: readonly number[];
  /** Whether the whole map is wider than the data needs, for the sake of a query. */
  #widened = false;
  #widest = Infinity;

  get away(): boolean {
    return !!this.#own;
  }

  /**
   * `key` changes with the plane. While that lasts the map stays put, so that it does not shift
   * under the pointer, unless a new example or a new query lies beyond it. A query that was `carried` there
   * on the map never narrows it.
   */
  frame(
    { key, width }: { key: string; width: number },
    plane: Plane,
    cloud: Cloud,
    { row, carried }: { row: readonly number[]; carried: boolean },
    fit: (ranges: Pair[]) => Viewport,
  ): Viewport {
    const query = cloud.locate(row);
    const known = query.every(Number.isFinite);
    const fresh = key !== this.#key;
    const showing = (viewport: Viewport, point: Pair): boolean =>
      viewport.x.shows(point[0]) && viewport.y.shows(point[1]);
    const corners = [0, 1].map((end): Pair => [cloud.ranges[0][end], cloud.ranges[1][end]]);
    if (fresh) this.#own = undefined;
    const before = width === this.#width ? undefined : this.#home;
    const asked = row !== this.#row && !carried && !this.#own;
    const needed = [...corners, ...(known && !this.#own ? [query] : [])];
    if (
      fresh ||
      before ||
      (asked && this.#widened) ||
      !needed.every((point) => showing(this.#home!, point))
    ) {
      this.#home = fit(cloud.ranges);
      this.#widened = known && !showing(this.#home, query);
      if (this.#widened) {
        this.#home = fit(
          cloud.ranges.map(([min, max], i) => [Math.min(min, query[i]), Math.max(max, query[i])]),
        );
      }
    }
    if (this.#own && before) {
      // Another width keeps the middle and the zoom.
      const [x, y] = (['x', 'y'] as const).map((name) => {
        const [{ feature, from, to }, home] = [this.#own![name], this.#home![name]];
        const growth = ((to - from) * (home.span / before[name].span - 1)) / 2;
        return new Axis(feature, from - growth, to + growth, home.length);
      });
      this.#own = { ...this.#home!, x, y };
    }
    if (this.#own && known && row !== this.#row && !showing(this.#own, query)) {
      const { x, y } = this.#own;
      const shift = pixelsOf(this.#own, query).map(
        (pixel, i) => Math.min([x, y][i].length - INSET, Math.max(INSET, pixel)) - pixel,
      );
      this.#own = moved(this.#own, 1, [0, 0], shift as Pair);
    }
    [this.#key, this.#width, this.#row] = [key, width, row];
    const { x, y } = this.#home!;
    this.#widest =
      MAX_BEYOND *
      Math.max(
        1,
        ...[x, y].map((axis, i) => (cloud.extents[i][1] - cloud.extents[i][0]) / axis.span),
      );
    const shown = this.#own ?? this.#home!;
    // The features are described anew with every edit.
    const renewed = ({ from, to, length }: Axis, feature: Plane['x']): Axis =>
      new Axis(feature, from, to, length);
    return { ...shown, x: renewed(shown.x, plane.x), y: renewed(shown.y, plane.y) };
  }

  move(factor: number, around: Pair, by?: Pair): void {
    const from = this.#own ?? this.#home!;
    const zoom = this.#home!.x.span / from.x.span;
    const allowed = Math.min(MAX_ZOOM, Math.max(1 / this.#widest, zoom * factor)) / zoom;
    this.#own = moved(from, allowed, around, by);
  }

  goHome(): void {
    this.#key = undefined;
  }
}
