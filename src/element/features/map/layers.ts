import { predictLabels } from '../../../learn/prediction.js';
import type { ModelController } from '../../../state/controller.js';
import type { Scene } from '../../live-query.js';
import type { Cloud } from './cloud.js';
import { clearRegions, paintPoints, paintRegions } from './paint.js';
import { computeRegions, FULL, type Regions } from './regions.js';
import { Restartable } from './restartable.js';
import type { Viewport } from './viewport.js';

/** While the user zooms or pans, the canvases are only stretched. They are painted after a pause of this many ms. */
const PAUSE = 120;

export interface Surface {
  scene: Scene;
  /** Supplies the features that are not on an axis. */
  row: readonly number[];
  /** Whether the model refuses to answer. */
  blocked: boolean;
  /** Names the plane. */
  plane: string;
  cloud: Cloud;
  viewport: Viewport;
  colours: string[];
  regionCanvas: HTMLCanvasElement;
  pointCanvas: HTMLCanvasElement;
}

const pause = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, PAUSE));

/** Keeps the two canvases, of regions and of points, in step with the model and the viewport. */
export class Layers {
  /** Whether refining the regions stopped early for lack of time. */
  coarse = false;
  readonly #controller: ModelController;
  readonly #redraw: () => void;
  readonly #regions = new Restartable();
  readonly #symbols = new Restartable();
  /** What each canvas shows, and of which viewport. */
  readonly #painted = new WeakMap<HTMLCanvasElement, { content: unknown; viewport: Viewport }>();
  #surface?: Surface;
  #clouds = 0;

  constructor(controller: ModelController, redraw: () => void) {
    this.#controller = controller;
    this.#redraw = redraw;
  }

  stop(): void {
    this.#regions.stop();
    this.#symbols.stop();
  }

  update(surface: Surface): void {
    const { scene, row, blocked, plane, cloud, viewport, colours, regionCanvas, pointCanvas } =
      surface;
    if (regionCanvas !== this.#surface?.regionCanvas) this.stop();
    if (plane !== this.#surface?.plane) pointCanvas.width = 1;
    this.#clouds += Number(cloud !== this.#surface?.cloud);
    this.#surface = surface;
    this.#stretch(regionCanvas);
    this.#stretch(pointCanvas);
    const { x, y } = viewport;
    const columns = [x, y].flatMap(({ feature }) => feature?.column ?? []);
    const frame = [x.from, x.to, y.from, y.to];
    // A pixel of a projection stands for no one row, so it has no prediction.
    const content =
      x.feature &&
      [plane, colours, scene.version, row.filter((_, j) => !columns.includes(j))].join();
    // A failure here is the classifier's, and the element shows it for the query itself.
    const clear = (): void => {
      this.#painted.delete(regionCanvas);
      clearRegions(regionCanvas);
    };
    this.#regions.run(
      [frame, content].join(),
      async (signal) =>
        blocked || !content ? clear() : this.#drawRegions(surface, content, clear, signal),
      clear,
    );
    this.#symbols.run(
      [
        frame,
        colours,
        this.#clouds,
        x.length,
        y.length,
        devicePixelRatio,
        scene.slots.length,
      ].join(),
      async (signal) => {
        if (this.#painted.get(pointCanvas)?.content === cloud) await pause();
        await paintPoints(pointCanvas, cloud, scene, viewport, colours, signal);
        this.#note(pointCanvas, cloud, viewport);
      },
      () => (pointCanvas.width = 1),
    );
  }

  #note(canvas: HTMLCanvasElement, content: unknown, viewport: Viewport): void {
    this.#painted.set(canvas, { content, viewport });
    this.#stretch(canvas);
  }

  /** Puts what a canvas shows where it now belongs. */
  #stretch(canvas: HTMLCanvasElement): void {
    const { x, y } = this.#surface!.viewport;
    const was = this.#painted.get(canvas)?.viewport ?? { x, y };
    canvas.style.transform = `matrix(${was.x.span / x.span},0,0,${was.y.span / y.span},${x.pixel(was.x.from)},${y.pixel(was.y.from)})`;
  }

  async #drawRegions(
    { scene, row, viewport, colours, regionCanvas }: Surface,
    content: string,
    clear: () => void,
    signal: AbortSignal,
  ): Promise<void> {
    const stillTrue = this.#painted.get(regionCanvas)?.content === content;
    // Other regions stay for a moment, which avoids a flash, but never long enough to mislead.
    const expiry = stillTrue ? undefined : setTimeout(clear, 100);
    signal.addEventListener('abort', () => clearTimeout(expiry));
    if (stillTrue) await pause();
    const paint = (regions: Regions): void => {
      paintRegions(regionCanvas, regions, colours);
      this.#note(regionCanvas, content, viewport);
    };
    let side = 0;
    let rough: ReturnType<typeof setTimeout> | undefined;
    for await (const regions of computeRegions({
      viewport,
      row,
      palette: scene,
      places: scene.options.metric === 'haversine',
      predict: (rows) => this.#controller.peek((run) => predictLabels(run, rows), signal),
    })) {
      signal.throwIfAborted();
      clearTimeout(expiry);
      clearTimeout(rough);
      // The very first level is shown only if nothing better follows at once.
      if (side === 0) rough = setTimeout(() => signal.aborted || paint(regions), 100);
      else paint(regions);
      side = regions.side;
    }
    this.coarse = side < FULL / 2;
    this.#redraw();
  }
}
