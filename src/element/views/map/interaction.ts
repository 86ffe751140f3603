/** What the user's presses, drags and keys do on the map. */
import type { TemplateResult } from 'lit';
import type { NumberFeature } from '../../../model/inspection.js';
import { nearestAllowed } from '../../../search/metrics/metrics.js';
import { ARROWS } from '../../arrow-keys.js';
import type { Marker } from '../../marker.js';
import { showsDates } from '../values.js';
import { View, type ViewContext } from '../view.js';
import { Camera } from './camera.js';
import type { Pair } from './cloud.js';
import type { Drawing } from './overlay.js';
import { isInView, pixelsOf } from './viewport.js';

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

function exampleNear(drawing: Drawing, at: Pair, radius = HIT_RADIUS): number | undefined {
  return cheapest(drawing, at, radius * radius, (dx, dy) => dx * dx + dy * dy);
}

/** The next one in a direction, with those to the side counted as farther. */
function exampleToward(drawing: Drawing, at: Pair, [right, down]: Pair): number | undefined {
  return cheapest(drawing, at, Infinity, (dx, dy) => {
    const ahead = dx * right + dy * down;
    return ahead > 1e-6 ? ahead + 2 * Math.abs(dx * down - dy * right) : Infinity;
  });
}

/** In pixels: the steps of the keys, and how near a press must be to an example or to the query. */
const KEY_STEP = 6;
const PAN_STEP = 40;
const HIT_RADIUS = 14;
const GRIP_RADIUS = 22;

export const ZOOM_STEP = 1.6;

/** By physical key, whatever the keyboard's layout. */
const PANS: Record<string, Pair | undefined> = {
  KeyA: [1, 0],
  KeyD: [-1, 0],
  KeyW: [0, 1],
  KeyS: [0, -1],
};

const ZOOMS: Record<string, number | undefined> = {
  '+': ZOOM_STEP,
  '=': ZOOM_STEP,
  '-': 1 / ZOOM_STEP,
};

/** Lets the controls add to the plot: tools of their own, and a meaning for a press. */
export interface PlotTools {
  /** Whether a press only moves the query. */
  readonly moving: boolean;
  readonly adding: boolean;
  readonly content: TemplateResult;
  /** `id` is the example under the pointer, if any. `moveQuery` moves the query there, where a pixel stands for a row. */
  press(id: number | undefined, moveQuery?: () => void): void;
}

/** Rounds to about a thousandth of the range in view, as a person would type it. */
function roundForDisplay(value: number, feature: NumberFeature, range: number): number {
  const { levels } = feature;
  if (levels) return Math.min(levels.length - 1, Math.max(0, Math.round(value)));
  if (showsDates(feature) && range > 30) return Math.round(value);
  const digits = Math.floor(Math.log10(Math.abs(value))) - Math.floor(Math.log10(range)) + 3;
  return digits < 1 || value === 0 ? 0 : Number(value.toPrecision(Math.min(17, digits)));
}

export class MapInteraction extends View {
  /** What is on show. */
  shown?: Drawing & { tools?: PlotTools };
  /** The example whose record is on show. */
  inspected?: number;
  /** The query as it was last moved on the map. */
  carried?: readonly number[];
  readonly camera = new Camera();
  readonly marker: Marker;

  constructor(context: ViewContext, marker: Marker) {
    super(context);
    this.marker = marker;
  }

  /** Where the query is. A coordinate is NaN while its input is empty. */
  get queryAt(): Pair {
    const { viewport, cloud } = this.shown!;
    return pixelsOf(viewport, cloud.locate(this.query.row));
  }

  /** Whether the user has zoomed or panned. Until then a finger scrolls the page. */
  get away(): boolean {
    return this.camera.away;
  }

  get draggable(): boolean {
    return !!this.shown!.viewport.x.feature && this.shown!.tools?.moving !== false;
  }

  /** Whether a drag from there carries the query, and does not pan. */
  carries([px, py]: Pair): boolean {
    const [x, y] = this.queryAt;
    return this.draggable && (!this.away || Math.hypot(x - px, y - py) <= GRIP_RADIUS);
  }

  /** An axis that is given no pixel keeps its value. */
  carry(to: Partial<Pair>): void {
    const { viewport, scene } = this.shown!;
    const values = [viewport.x, viewport.y].flatMap((axis, i): [NumberFeature, number][] => {
      const [{ feature, span }, pixel] = [axis, to[i]];
      if (!feature || pixel === undefined) return [];
      const value = roundForDisplay(axis.value(axis.clamp(pixel)), feature, span);
      return [[feature, nearestAllowed(scene.options.metric, value, feature.column)]];
    });
    this.#inspect();
    this.query.setNumbers(...values);
    this.carried = this.query.row;
  }

  tap(at: Pair): void {
    const { viewport, tools } = this.shown!;
    const id = exampleNear(this.shown!, at);
    const moveQuery = viewport.x.feature && ((): void => this.carry(at));
    if (tools && !tools.moving) return tools.press(id, moveQuery);
    if (moveQuery) moveQuery();
    else if (id !== undefined) this.query.takeExample(id);
    this.#inspect(id);
  }

  move(factor: number, around?: Pair, by?: Pair): void {
    const [{ viewport }, query] = [this.shown!, this.queryAt];
    around ??= isInView(viewport, query) ? query : [viewport.x.length / 2, viewport.y.length / 2];
    this.camera.move(factor, around, by);
    this.redraw();
  }

  goHome(): void {
    this.camera.goHome();
    this.redraw();
  }

  hover(at?: Pair): void {
    this.#inspect(at && exampleNear(this.shown!, at));
  }

  onKey(event: KeyboardEvent): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const [arrow, pan, zoom] = [ARROWS[event.key], PANS[event.code], ZOOMS[event.key]];
    if (arrow) this.#step(arrow, KEY_STEP * (event.shiftKey ? 5 : 1));
    else if (pan) this.move(1, undefined, [PAN_STEP * pan[0], PAN_STEP * pan[1]]);
    else if (zoom) this.move(zoom);
    else if (event.key === '0') this.goHome();
    else if (event.key === 'Enter') this.#enter();
    else if (event.key === 'Escape' && this.inspected !== undefined) this.#inspect();
    else return;
    event.preventDefault();
  }

  #enter(): void {
    const { tools, viewport } = this.shown!;
    const id = exampleNear(this.shown!, this.queryAt, Infinity);
    if (tools && !tools.moving) tools.press(id, viewport.x.feature && ((): void => {}));
    else this.#inspect(id);
  }

  #step(direction: Pair, pixels: number): void {
    const { x, y } = this.shown!.viewport;
    const at = this.queryAt;
    if (!x.feature) {
      const id = exampleToward(this.shown!, at, direction);
      if (id !== undefined) this.query.takeExample(id);
      return this.#inspect(id);
    }
    const to = [x, y].map((axis, i) =>
      direction[i] ? (axis.clamp(at[i]) || 0) + pixels * direction[i] : undefined,
    );
    this.carry(to as Partial<Pair>);
  }

  #inspect(id?: number): void {
    if (id !== this.inspected) this.redraw();
    this.marker.set((this.inspected = id));
  }
}
