import { Task } from '@lit/task';
import type { FeatureRows } from '../../../model/examples/encoding.js';
import { predictLabels } from '../../../model/prediction.js';
import type { QueryRow } from '../../live-query.js';
import { View, type ViewContext } from '../view.js';
import type { Drawing } from './overlay.js';
import { paintPoints, paintRegions } from './paint.js';
import { computeRegions, FULL, type Regions } from './regions.js';
import type { Viewport } from './viewport.js';

/** While the user zooms or pans, the canvases are only stretched. They are painted after a pause of this many ms. */
const PAUSE = 120;

export interface Surface extends Drawing {
  /** Supplies the features that are not on an axis. */
  row: QueryRow;
  /** The plane's key, from `planeKey`. */
  plane: string;
  colours: string[];
  regionCanvas: HTMLCanvasElement;
  pointCanvas: HTMLCanvasElement;
}

const pause = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, PAUSE));

/** What the regions depend on, apart from the range in view. A projection has none, as its pixels stand for no one row. */
function regionsKey({ scene, row, plane, colours, viewport }: Surface): string | undefined {
  const { x, y } = viewport;
  const columns = [x, y].flatMap(({ feature }) => feature?.column ?? []);
  return (
    x.feature &&
    [plane, colours, scene.version, row.texts, row.filter((_, j) => !columns.includes(j))].join()
  );
}

/** The rows, each with the query's texts. */
function besideTexts(
  rows: Omit<FeatureRows, 'count'>,
  { texts, vectors }: QueryRow,
): typeof rows & Pick<QueryRow, 'texts' | 'vectors'> {
  const repeated = <Entry>(one?: Entry[]): Entry[] | undefined =>
    one && new Array<Entry>(rows.data.length / rows.dimensions).fill(one[0]);
  return { ...rows, texts: repeated(texts), vectors: repeated(vectors) };
}

/** Keeps the two canvases, of regions and of points, in step with the model and the viewport. */
export class Layers extends View {
  /** Whether refining the regions stopped early for lack of time. */
  coarse = false;
  /** What each canvas shows, and of which viewport. */
  readonly #painted = new WeakMap<HTMLCanvasElement, { content: unknown; viewport: Viewport }>();
  #surface?: Surface;
  /** The plane that the points were last asked for. */
  #plane?: string;

  constructor(context: ViewContext) {
    super(context);
    // Paints one canvas again whenever the range in view or one of its own inputs changes.
    const repaint = (
      inputs: (surface: Surface) => unknown[],
      paint: (surface: Surface, signal: AbortSignal) => Promise<void>,
      clear: (surface: Surface) => void,
    ): Task =>
      new Task(this.host, {
        autoRun: 'afterUpdate',
        args: () => {
          if (!this.#surface) return [];
          const { x, y } = this.#surface.viewport;
          return [[x.from, x.to, y.from, y.to].join(), ...inputs(this.#surface)];
        },
        task: (_, { signal }) => this.#surface && paint(this.#surface, signal),
        // The element shows the same failure for the query.
        onError: () => this.#surface && clear(this.#surface),
      });
    repaint(
      (surface) => [surface.regionCanvas, regionsKey(surface)],
      (surface, signal) => this.#drawRegions(surface, signal),
      (surface) => this.#clearRegions(surface),
    );
    repaint(
      ({ pointCanvas, cloud, colours, scene, viewport: { x, y } }) => [
        pointCanvas,
        cloud,
        [colours, x.length, y.length, devicePixelRatio, scene.slots.length].join(),
      ],
      (surface, signal) => this.#drawPoints(surface, signal),
      ({ pointCanvas }) => (pointCanvas.width = 1),
    );
  }

  stop(): void {
    this.#surface = undefined;
  }

  update(surface: Surface): void {
    if (surface.plane !== this.#plane) surface.pointCanvas.width = 1;
    this.#plane = surface.plane;
    this.#surface = surface;
    this.#stretch(surface.regionCanvas);
    this.#stretch(surface.pointCanvas);
  }

  #note(canvas: HTMLCanvasElement, content: unknown, viewport: Viewport): void {
    this.#painted.set(canvas, { content, viewport });
    this.#stretch(canvas);
  }

  /** Maps a canvas that was painted for an earlier viewport onto the present one, by a CSS transform. */
  #stretch(canvas: HTMLCanvasElement): void {
    if (!this.#surface) return;
    const { x, y } = this.#surface.viewport;
    const was = this.#painted.get(canvas)?.viewport ?? { x, y };
    canvas.style.transform = `matrix(${was.x.span / x.span},0,0,${was.y.span / y.span},${x.pixel(was.x.from)},${y.pixel(was.y.from)})`;
  }

  async #drawPoints(surface: Surface, signal: AbortSignal): Promise<void> {
    const { pointCanvas, cloud, viewport } = surface;
    if (this.#painted.get(pointCanvas)?.content === cloud) await pause();
    await paintPoints(surface, signal);
    this.#note(pointCanvas, cloud, viewport);
  }

  #clearRegions({ regionCanvas }: Surface): void {
    this.#painted.delete(regionCanvas);
    regionCanvas.width = regionCanvas.height = 1;
    delete regionCanvas.dataset.cells;
  }

  async #drawRegions(surface: Surface, signal: AbortSignal): Promise<void> {
    const { row, viewport, colours, regionCanvas } = surface;
    const content = regionsKey(surface);
    const clear = (): void => this.#clearRegions(surface);
    if (this.session.blockingError || !content) return clear();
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
    const levels = computeRegions(surface, (rows) =>
      this.session.peek((run) => predictLabels(run, besideTexts(rows, row)), signal),
    );
    for await (const regions of levels) {
      signal.throwIfAborted();
      clearTimeout(expiry);
      clearTimeout(rough);
      // The very first level is shown only if nothing better follows at once.
      if (side === 0) rough = setTimeout(() => signal.aborted || paint(regions), 100);
      else paint(regions);
      side = regions.side;
    }
    this.coarse = side < FULL / 2;
  }
}
