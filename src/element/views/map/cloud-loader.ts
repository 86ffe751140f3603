import { initialState, type Task } from '@lit/task';
import { lazy } from '../../../base/lazy.js';
import type { Run } from '../../../model/run.js';
import type { Scene } from '../../live-query.js';
import { View } from '../view.js';
import { cloudOf, type Cloud, type Pair } from './cloud.js';
import type { MapProjection } from './projection.js';
import type { Plane } from './viewport.js';

const loadProjection = lazy(() => import('./projection.js'));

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

interface LoadedCloud {
  key: string;
  cloud: Cloud;
  projection?: MapProjection;
  /** The number of examples when the projection was fitted. */
  fittedOn: number;
  /** The ranges of a map that has been empty, which it never shrinks below. */
  least?: Pair[];
}

async function loadCloud(
  run: Run,
  key: string,
  { x, y }: Plane,
  earlier?: LoadedCloud,
): Promise<LoadedCloud> {
  const { size, dimensions } = run.model.examples;
  // A projection stays through edits, until the examples have doubled.
  const kept = earlier && size < 2 * earlier.fittedOn ? earlier : undefined;
  const projection = x
    ? undefined
    : (kept?.projection ?? (await (await loadProjection(run.call.signal)).fitProjection(run)));
  const cloud = await (projection
    ? cloudOf(run, projection.locate, 4 * dimensions)
    : cloudOf(run, (values, at = 0) => [values[at + x!.column], y ? values[at + y.column] : 0], 0));
  const blank = [x, y].map((feature): Pair => [feature?.min ?? 0, feature?.max ?? 0]);
  const least = size === 0 ? (earlier?.cloud.ranges ?? blank) : earlier?.least;
  if (least) {
    const widened = (ranges: Pair[]): Pair[] =>
      least.map(([min, max], i) => [Math.min(min, ranges[i][0]), Math.max(max, ranges[i][1])]);
    Object.assign(cloud, { ranges: widened(cloud.ranges), extents: widened(cloud.extents) });
  }
  return { key, cloud, projection, fittedOn: kept?.fittedOn ?? size, least };
}

/** Keeps the examples' coordinates on the present plane. After an edit, the earlier ones stay until the next are ready. */
export class CloudLoader extends View {
  /** What to load after the host's update. Unset it to cancel the load. */
  wanted?: { scene: Scene; plane: Plane };
  readonly #task: Task<unknown[], LoadedCloud> = this.task({
    autoRun: 'afterUpdate',
    args: () =>
      this.wanted
        ? [planeKey(this.wanted.scene, this.wanted.plane), this.wanted.scene.examplesVersion]
        : [],
    task: async (_, { signal }) => {
      if (!this.wanted) return initialState;
      const { scene, plane } = this.wanted;
      const key = planeKey(scene, plane);
      return this.peekAt(scene, signal, (run) => loadCloud(run, key, plane, this.loadedFor(key)));
    },
  });

  loadedFor(key: string): LoadedCloud | undefined {
    return this.#task.value?.key === key ? this.#task.value : undefined;
  }
}
