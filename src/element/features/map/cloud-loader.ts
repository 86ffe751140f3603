import type { ModelController } from '../../../state/controller.js';
import type { Scene } from '../../live-query.js';
import { cloudOf, type Cloud, type Pair } from './cloud.js';
import { fitProjection, type Projection } from './projection.js';
import { Restartable } from './restartable.js';
import type { Plane } from './viewport.js';

const serials = new WeakMap<object, number>();
let lastSerial = 0;

/** The same while the examples are only edited. A projection follows the options that define distances. */
export function planeKey({ base, options, features }: Scene, { x, y }: Plane): string {
  if (!serials.has(base)) serials.set(base, ++lastSerial);
  const { metric, scale, featureWeights, task } = options;
  return JSON.stringify([
    serials.get(base),
    features.length,
    x ? [x.column, y?.column] : [metric, scale, featureWeights, task],
  ]);
}

/** Keeps the examples' places on the present plane. After an edit, the earlier ones stay until the next are ready. */
export class CloudLoader {
  readonly #controller: ModelController;
  readonly #redraw: () => void;
  readonly #work = new Restartable();
  #loaded?: { key: string; cloud: Cloud; projection?: Projection; fittedOn: number };

  constructor(controller: ModelController, redraw: () => void) {
    this.#controller = controller;
    this.#redraw = redraw;
  }

  loadedFor(key: string): { cloud: Cloud; projection?: Projection } | undefined {
    return this.#loaded?.key === key ? this.#loaded : undefined;
  }

  stop(): void {
    this.#work.stop();
  }

  update(scene: Scene, plane: Plane): void {
    const key = planeKey(scene, plane);
    const { x, y } = plane;
    const load = (signal: AbortSignal): Promise<void> =>
      this.#controller.peek(async (run) => {
        if (this.#controller.examplesVersion !== scene.examplesVersion) return;
        const { size, corpus } = run.model.examples;
        // A projection stays through edits, until the examples have doubled.
        const kept =
          this.#loaded?.key === key && size < 2 * this.#loaded.fittedOn ? this.#loaded : undefined;
        const projection = x ? undefined : (kept?.projection ?? (await fitProjection(run)));
        const cloud = await (projection
          ? cloudOf(run, projection.locate, 4 * corpus.dimensions)
          : cloudOf(
              run,
              (values, at = 0) => [values[at + x!.column], y ? values[at + y.column] : 0],
              0,
            ));
        signal.throwIfAborted();
        if (size === 0) {
          const [across, up] = [x, y].map((feature): Pair => [
            feature?.min ?? 0,
            feature?.max ?? 0,
          ]);
          cloud.ranges = cloud.extents = kept?.cloud.ranges ?? [across, up];
        }
        this.#loaded = { key, cloud, projection, fittedOn: kept?.fittedOn ?? size };
        this.#redraw();
      }, signal);
    // A failure here is the model's, and the element shows it for the query itself.
    this.#work.run(key + scene.examplesVersion, load, () => {});
  }
}
