import { initialState } from '@lit/task';
import { html, nothing, type TemplateResult } from 'lit';
import { rowAt } from '../../../base/matrix.js';
import type { Strings } from '../../../locales/en/element.js';
import { withLesson, type LessonStrings } from '../../../locales/en/lesson.js';
import type { Run } from '../../../model/run.js';
import { isProjected } from '../../../model/scaling/search-space.js';
import { spaceOf } from '../../../model/scaling/space.js';
import { distanceIn } from '../../../search/metrics/distance.js';
import { METRICS } from '../../../search/metrics/metrics.js';
import { pointOf, type Space } from '../../../search/metrics/space.js';
import { adopt } from '../../host.js';
import type { Scene } from '../../live-query.js';
import { featureText, identify } from '../example.js';
import type { Drawing } from '../map/overlay.js';
import { View, type ViewContext } from '../view.js';
import { diagram, onMap, type Stage } from './drawings.js';
import { styles } from './styles.js';
import {
  buildSteps,
  buildTextbookTree,
  searchSteps,
  type SearchStep,
  type TreeNode,
} from './textbook-tree.js';

/** The size of a full binary tree of depth 7. */
const MAX_POINTS = 127;

/** With more features than this, a point goes by its name and not by its values. */
const MAX_SPELT = 3;

/** The tree of one scene. The arrays are by point, in order of id. */
interface LessonTree extends Pick<Stage, 'root' | 'rows' | 'labels'> {
  scene: Scene;
  space: Space;
  ids: number[];
  points: Float64Array[];
}

async function buildLessonTree(run: Run, scene: Scene): Promise<LessonTree> {
  const { model, options } = run;
  const { examples } = model;
  const space = await spaceOf(model, options);
  const present = await examples.cells.rows();
  const ids = [...(await examples.idsAt(present))];
  const rows = Array.from(present, (row) => rowAt(scene.corpus, row).slice());
  const points = rows.map((row) => pointOf(space, row));
  const axes = [...rows[0].keys()].filter((axis) => space.transform?.weight?.[axis] !== 0);
  const labels = ids.map((id) => examples.labelAt(examples.rowOf(id)));
  return { scene, space, ids, rows, points, labels, root: buildTextbookTree(points, axes)! };
}

/** The node that a step splits. A lone point needs no split, so it is there once its parent is. */
function builtBy(step: SearchStep): TreeNode[] {
  if (step.kind !== 'split') return [];
  const { left, right } = step.node;
  return [step.node, ...[left, right].flatMap((child) => (child?.size === 1 ? child : []))];
}

/** `view="tree"`: steps through the build of the textbook's KD-tree, and then its search for the query on show. */
export class Lesson extends View {
  readonly #task = this.task({
    args: () => [this.host.view === 'tree' ? this.currentScene : undefined],
    task: async ([scene], { signal }) =>
      !scene || this.#obstacle(scene)
        ? initialState
        : this.peekAt(scene, signal, (run) => buildLessonTree(run, scene)),
  });
  /** `Infinity` keeps to the end while the query moves. */
  #position = 0;

  constructor(context: ViewContext) {
    super(context);
    adopt(this.host, styles);
  }

  /** Its panel, and what it draws on the map. */
  render(
    strings: Strings,
    scene: Scene,
  ): { panel: TemplateResult; decorate?(drawing: Drawing): unknown } {
    const t = withLesson(strings);
    const framed = (content: unknown): TemplateResult =>
      html`<div part="lesson" class="lesson">
        <p class="heading">${t.lesson}</p>
        ${content}
      </div>`;
    const obstacle = this.#obstacle(scene);
    if (obstacle) {
      const texts = {
        size: t.lessonTooLarge(MAX_POINTS),
        metric: t.lessonMetric,
        projection: t.lessonProjection,
      };
      return { panel: framed(html`<p>${texts[obstacle]}</p>`) };
    }
    const tree = this.#task.value;
    const { row, incomplete } = this.query;
    if (
      tree?.scene.base !== scene.base ||
      tree.rows[0].length !== row.length ||
      incomplete ||
      this.session.model.examples.size === 0
    ) {
      return { panel: framed(nothing) };
    }

    const { root, points, space } = tree;
    const k = Math.min(tree.scene.options.k, points.length);
    const build = buildSteps(root, points);
    const steps = [
      ...build,
      ...searchSteps(root, points, pointOf(space, row, true), k, distanceIn(space)),
    ];
    const at = Math.min(this.#position, steps.length - 1);
    const past = steps.slice(0, at + 1);
    const stage: Stage = {
      ...tree,
      names: this.#names(t, tree),
      axes: row.map((_, axis) => scene.features.findLast(({ column }) => column <= axis)!.name),
      step: steps[at],
      built: new Set(past.flatMap((step) => (step.kind === 'start' ? root : builtBy(step)))),
      examined: new Set(past.flatMap((step) => (step.kind === 'examine' ? step.node : []))),
      pruned: new Set(past.flatMap((step) => (step.kind === 'prune' ? step.far : []))),
    };
    const flat = row.length === 2 && scene.features.every(({ kind }) => kind === 'number');
    const panel = framed(
      html`${diagram(stage, scene, t.diagram)} ${this.#buttons(t, at, steps.length - 1)}
        <p class="step-text" aria-live="polite">
          ${at > 0 ? html`<span class="hint">${t.stepOf(at, steps.length - 1)}</span><br />` : nothing}${describeStep(t, stage)}
        </p>
        ${at < build.length ? html`<button class="link" @click=${() => this.#go(build.length)}>${t.skipBuild}</button>` : html`<p>${t.examined(stage.examined.size, points.length)}</p>`}
        <p class="hint">${flat ? '' : t.lessonNoSplits} ${t.lessonLeaves}</p>`,
    );
    return { panel, decorate: (drawing) => onMap(stage, drawing, row, flat) };
  }

  #obstacle({ options }: Scene): 'size' | 'metric' | 'projection' | undefined {
    if (this.session.model.examples.size > MAX_POINTS) return 'size';
    const { geometry, whitens } = METRICS[options.metric];
    if (geometry || whitens) return 'metric';
    return isProjected(this.session.model, options) ? 'projection' : undefined;
  }

  #names(t: LessonStrings, { scene: { features }, rows, ids }: LessonTree): string[] {
    return rows.map((row, point) => {
      if (features.length <= MAX_SPELT) {
        return `(${features.map((feature) => featureText(t, feature, row)).join(t.plain(0.5).includes(',') ? '; ' : ', ')})`;
      }
      const { name, place } = identify(t, this.session.state, ids[point]);
      return name ?? place;
    });
  }

  #go(position: number): void {
    this.#position = position;
    this.redraw();
  }

  #buttons(t: LessonStrings, at: number, last: number): TemplateResult {
    const targets = {
      start: 0,
      back: Math.max(0, at - 1),
      next: Math.min(last, at + 1),
      end: last,
    };
    const go = (target: number): void => this.#go(target === last ? Infinity : target);
    return html`<div class="steps">
      ${Object.entries(targets).map(
        ([name, target]) =>
          html`<button
            class=${name === 'next' ? 'primary' : ''}
            aria-disabled=${target === at}
            @click=${() => go(target)}
          >
            ${t.stepButtons[name as keyof typeof targets]}
          </button>`,
      )}
    </div>`;
  }
}

function describeStep(t: LessonStrings, { step, names, axes }: Stage): string {
  const { steps } = t;
  switch (step.kind) {
    case 'unbuilt':
      return steps.unbuilt();
    case 'split': {
      const { point, axis, size, left, right } = step.node;
      const text = steps.split(names[point], axes[axis], size, left?.size ?? 0, right?.size ?? 0);
      return step.tied > 0 ? `${text} ${steps.equalValues(step.tied)}` : text;
    }
    case 'start':
      return steps.start();
    case 'descend':
      return steps.descend(names[step.node.point], axes[step.node.axis], step.low);
    case 'examine':
      return `${steps.examine(names[step.node.point], t.short(step.distance), step.kept, step.leaf)} ${step.tied ? steps.equalDistance() : ''}`;
    case 'cross':
      return steps.cross(names[step.node.point], step.radius < Infinity);
    case 'prune':
      return steps.prune(names[step.node.point], step.far.size);
    case 'end':
      return steps.end(step.nearest.map(({ point }) => names[point]).join('; '));
  }
}
