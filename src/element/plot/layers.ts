import type { Rows } from '../../model/input.js';
import type { ExampleList } from '../../model/inspection.js';
import type { Label } from '../../table/label.js';
import type { Scene } from '../live-query.js';
import { clearRegions, paintPoints, paintRegions } from './paint.js';
import { computeRegions, FULL } from './regions.js';
import type { Viewport } from './viewport.js';

/** How the plot asks the model. Each call waits its turn behind the user's own. */
export interface PlotData {
  predict(rows: Rows, signal: AbortSignal): Promise<(Label | null)[]>;
  points(columns: number[], signal: AbortSignal): Promise<ExampleList>;
}

export interface Surface {
  scene: Scene;
  /** Supplies the features that are not on an axis. */
  row: readonly number[];
  /** Whether the model refuses to answer. */
  blocked: boolean;
  viewport: Viewport;
  colours: string[];
  regionCanvas: HTMLCanvasElement;
  pointCanvas: HTMLCanvasElement;
}

/** Work that restarts whenever its inputs, summed up in a key, change. */
class Restartable {
  #key?: string;
  #controller?: AbortController;

  run(key: string, work: (signal: AbortSignal) => Promise<void>, onError: () => void): void {
    if (key === this.#key) return;
    this.stop();
    this.#key = key;
    const { signal } = (this.#controller = new AbortController());
    work(signal).catch(() => signal.aborted || onError());
  }

  stop(): void {
    this.#controller?.abort();
    this.#key = undefined;
  }
}

/** Keeps the two canvases, of regions and of points, in step with the model. */
export class Layers {
  /** The examples on the present axes. */
  points?: ExampleList;
  /** Whether refining the regions stopped early for lack of time. */
  coarse = false;
  readonly #data: PlotData;
  readonly #redraw: () => void;
  readonly #regions = new Restartable();
  readonly #symbols = new Restartable();
  #canvas?: HTMLCanvasElement;
  #pointsKey?: string;

  constructor(data: PlotData, redraw: () => void) {
    this.#data = data;
    this.#redraw = redraw;
  }

  stop(): void {
    this.#regions.stop();
    this.#symbols.stop();
  }

  update(surface: Surface): void {
    const { scene, row, blocked, viewport, colours, regionCanvas } = surface;
    if (regionCanvas !== this.#canvas) this.stop();
    this.#canvas = regionCanvas;
    const columns = [viewport.x, viewport.y].flatMap(({ feature }) => feature?.column ?? []);
    const frame = JSON.stringify([
      viewport.x.from,
      viewport.x.to,
      viewport.y.from,
      viewport.y.to,
      columns,
      colours,
    ]);
    const held = row.filter((_, column) => !columns.includes(column));
    // A failure here is the classifier's, and the element shows it for the query itself.
    const clear = (): void => clearRegions(regionCanvas);
    this.#regions.run(
      [frame, scene.version, held].join(),
      async (signal) => (blocked ? clear() : this.#drawRegions(surface, signal)),
      clear,
    );
    const size = [viewport.x.length, viewport.y.length, devicePixelRatio];
    this.#symbols.run(
      [frame, scene.examplesVersion, size].join(),
      (signal) => this.#drawPoints(surface, columns, signal),
      () => (surface.pointCanvas.width = 1),
    );
  }

  async #drawRegions(
    { scene, row, viewport, colours, regionCanvas }: Surface,
    signal: AbortSignal,
  ): Promise<void> {
    // The old regions stay for a moment, which avoids a flash, but never long enough to mislead.
    const expiry = setTimeout(() => clearRegions(regionCanvas), 100);
    signal.addEventListener('abort', () => clearTimeout(expiry));
    let side = 0;
    let rough: ReturnType<typeof setTimeout> | undefined;
    for await (const regions of computeRegions({
      viewport,
      row,
      palette: scene,
      predict: (rows) => this.#data.predict(rows, signal),
    })) {
      signal.throwIfAborted();
      clearTimeout(expiry);
      clearTimeout(rough);
      // The very first level is shown only if nothing better follows at once.
      if (side === 0) {
        rough = setTimeout(
          () => signal.aborted || paintRegions(regionCanvas, regions, colours),
          100,
        );
      } else paintRegions(regionCanvas, regions, colours);
      side = regions.side;
    }
    this.coarse = side < FULL / 2;
    this.#redraw();
  }

  async #drawPoints(
    { scene, viewport, colours, pointCanvas }: Surface,
    columns: number[],
    signal: AbortSignal,
  ): Promise<void> {
    const key = [scene.examplesVersion, columns].join();
    if (key !== this.#pointsKey) {
      this.points = this.#pointsKey = undefined;
      const points = await this.#data.points(columns, signal);
      signal.throwIfAborted();
      this.points = points;
      this.#pointsKey = key;
      this.#redraw();
    }
    await paintPoints(pointCanvas, this.points!, scene, viewport, colours, signal);
  }
}
