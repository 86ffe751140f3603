import { html, nothing, type LitElement, type ReactiveController, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { NumberFeature } from '../../model/inspection.js';
import { adopt } from '../adopt.js';
import { tidy, type Answer, type Scene } from '../live-query.js';
import type { Strings } from '../locales/en.js';
import { colourOf, COLOURS, SHADES } from '../views/symbols.js';
import { drawAxes, labelWidth, ticksOf, type Tick } from './axes.js';
import { Layers, type PlotData } from './layers.js';
import { legend } from './legend.js';
import { overlay } from './overlay.js';
import { pointAt } from './paint.js';
import { styles } from './styles.js';
import { fitViewport, type Viewport } from './viewport.js';

const MARGIN = { top: 2, left: 12, right: 10, bottom: 22 };

/** Of more features than this, an axis offers those that weigh most in a distance. */
const AXIS_CHOICES = 1000;

/** In pixels: an arrow key's step, and how near a click must be to an example. */
const KEY_STEP = 6;
const HIT_RADIUS = 14;

const ARROWS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** A curve gives all columns about the same spread. */
function weightOf({ deviation, divisor, weight, curve }: NumberFeature): number {
  return weight * (curve ? Math.sign(deviation) : deviation / divisor);
}

/** Lets the controls add to the plot: tools of their own, and a meaning for a click. */
export interface PlotTools {
  /** Whether a press only moves the query. */
  readonly moving: boolean;
  readonly content: TemplateResult;
  /** `id` is the example under the pointer, if any. `moveQuery` moves the query there. */
  press(id: number | undefined, moveQuery: () => void): void;
}

export interface PlotView {
  scene: Scene;
  row: readonly number[];
  answer?: Answer;
  /** Whether the scene is that of the model in force, and whether that model refuses to answer. */
  current: boolean;
  blocked: boolean;
  tools?: PlotTools;
  onMove(values: [NumberFeature, number][]): void;
}

/** The decision map: chooses its axes, measures its room, and lets the user move the query. */
export class Plot implements ReactiveController {
  readonly #host: LitElement;
  readonly #layers: Layers;
  readonly #resizes: ResizeObserver;
  readonly #intersections: IntersectionObserver;
  /** The names of the features on the axes. */
  #chosen: string[] = [];
  #box?: Element;
  #width = 0;
  #inView = false;
  #shown?: PlotView & { viewport: Viewport; layout: string };
  #candidates?: { scene: Scene; features: NumberFeature[] };

  constructor(host: LitElement, data: PlotData) {
    this.#host = host;
    this.#layers = new Layers(data, () => host.requestUpdate());
    this.#resizes = new ResizeObserver((entries) => {
      this.#width = Math.floor(entries.at(-1)!.contentRect.width);
      // Changing the height inside this callback would be reported as a loop.
      requestAnimationFrame(() => host.requestUpdate());
    });
    this.#intersections = new IntersectionObserver(
      (entries) => {
        this.#inView = entries.at(-1)!.isIntersecting;
        host.requestUpdate();
      },
      { rootMargin: '600px' },
    );
    adopt(host, styles);
    host.addController(this);
  }

  hostConnected(): void {
    this.#host.requestUpdate();
  }

  hostDisconnected(): void {
    this.#watch(undefined);
  }

  hostUpdated(): void {
    const host = this.#host;
    const box = (host.isConnected && host.renderRoot.querySelector('.plot-box')) || undefined;
    if (box !== this.#box) this.#watch(box);
    const [regionCanvas, pointCanvas] = box?.querySelectorAll('canvas') ?? [];
    if (!box || !pointCanvas || !this.#shown?.current || !this.#inView) return;
    const colours = this.#shown.scene.range
      ? SHADES
      : Array.from(
          box.querySelectorAll('.palette > *'),
          (swatch) => getComputedStyle(swatch).color,
        );
    this.#layers.update({ ...this.#shown, colours, regionCanvas, pointCanvas });
  }

  render(t: Strings, view: PlotView): TemplateResult {
    const { scene, tools } = view;
    const numbers = this.#candidatesOf(scene);
    const [x, y] = this.#axesOf(numbers);
    const area = this.#width > 0 ? this.#area(t, view, x, y) : nothing;
    return html`<figure part="plot" aria-label=${t.plot}>
      <div class="plot-head">
        ${y ? this.#axisTitle(t, numbers, [x, y], 1) : nothing} ${legend(t, scene)}
      </div>
      <div class="plot-box">
        <span class="palette"
          >${Array.from({ length: COLOURS }, (_, i) => html`<span class=${colourOf(i)}></span>`)}</span
        >
        ${area}
      </div>
      <div class="plot-foot">${this.#axisTitle(t, numbers, [x, y], 0)}</div>
      ${tools?.content}
      <figcaption class="hint">
        ${this.#caption(t, view, scene.features.length - (y ? 2 : 1))}
      </figcaption>
    </figure>`;
  }

  #watch(box: Element | undefined): void {
    this.#layers.stop();
    this.#box = box;
    for (const observer of [this.#resizes, this.#intersections]) {
      observer.disconnect();
      if (box) observer.observe(box);
    }
  }

  /** The features that an axis offers, in their order. Those that are on one now are among them. */
  #candidatesOf(scene: Scene): NumberFeature[] {
    if (this.#candidates?.scene === scene) return this.#candidates.features;
    let features = scene.features.filter((feature) => feature.kind === 'number');
    if (features.length > AXIS_CHOICES) {
      const least = Float64Array.from(features, weightOf).sort().at(-AXIS_CHOICES)!;
      let room = AXIS_CHOICES - features.filter((feature) => weightOf(feature) > least).length;
      features = features.filter(
        (feature) =>
          this.#chosen.includes(feature.name) ||
          weightOf(feature) > least ||
          (weightOf(feature) === least && room-- > 0),
      );
    }
    this.#candidates = { scene, features };
    return features;
  }

  /** At first the two features that weigh most in a distance. They then stay, whatever the scaling. */
  #axesOf(numbers: NumberFeature[]): [NumberFeature, NumberFeature | undefined] {
    if (numbers.length <= 2) return [numbers[0], numbers[1]];
    let axes = this.#chosen.flatMap(
      (name) => numbers.find((feature) => feature.name === name) ?? [],
    );
    if (axes.length < 2) {
      axes = numbers.toSorted((a, b) => weightOf(b) - weightOf(a)).slice(0, 2);
      this.#chosen = axes.map(({ name }) => name);
    }
    return [axes[0], axes[1]];
  }

  #axisTitle(
    t: Strings,
    numbers: NumberFeature[],
    axes: (NumberFeature | undefined)[],
    which: 0 | 1,
  ): TemplateResult {
    const arrow = html`<span aria-hidden="true">${which ? '↑' : '→'}</span>`;
    if (numbers.length <= 2) {
      return html`<span class="axis-title">${arrow}<span>${axes[which]!.name}</span></span>`;
    }
    const onChange = (event: Event): void => {
      const names = axes.map((feature) => feature!.name);
      const { name } = numbers[(event.target as HTMLSelectElement).selectedIndex];
      this.#chosen = names.includes(name) ? names.reverse() : names.with(which, name);
      this.#host.requestUpdate();
    };
    return html`<span class="axis-title"
      >${arrow}<select aria-label=${which ? t.yAxis : t.xAxis} @change=${onChange}>
        ${numbers.map((feature) => html`<option .selected=${live(feature === axes[which])}>${feature.name}</option>`)}
      </select></span
    >`;
  }

  #caption(t: Strings, { answer }: PlotView, others: number): string {
    const ball = answer ? [t.mapBall, this.#shown?.viewport.stretched && t.mapStretched] : [];
    return [
      others > 0 ? t.mapSlice(others) : t.mapWhole,
      ...ball,
      this.#layers.coarse && t.mapCoarse,
    ]
      .filter(Boolean)
      .join(' ');
  }

  #area(
    t: Strings,
    view: PlotView,
    x: NumberFeature,
    y: NumberFeature | undefined,
  ): TemplateResult {
    const { scene, tools } = view;
    const height = y ? Math.round(Math.min(440, Math.max(220, this.#width * 0.72))) : 72;
    const upTicks = (viewport: Viewport): Tick[] => (y ? ticksOf(viewport.y, 56) : []);
    const fit = (): Viewport => {
      const labels = labelWidth(upTicks(fitViewport(x, y, this.#width - 40, height)));
      return fitViewport(
        x,
        y,
        Math.max(1, this.#width - Math.ceil(labels) - MARGIN.left - MARGIN.right),
        height,
      );
    };
    // While the user adds and removes points, the plot must not shift under the pointer.
    const layout = [this.#width, scene.options.scale, x.weight, y?.weight].join();
    const steady = this.#shown?.scene.base === scene.base && this.#shown.layout === layout;
    const before = steady ? this.#shown?.viewport : undefined;
    const viewport = before?.x.covers(x) && before.y.covers(y) ? before : fit();
    const width = viewport.x.length;
    const left = this.#width - width - MARGIN.right;
    this.#shown = { ...view, viewport, layout };
    return html`<svg
        class="plot-axes"
        aria-hidden="true"
        width=${this.#width}
        height=${MARGIN.top + height + MARGIN.bottom}
      >
        <g transform="translate(${left} ${MARGIN.top})">
          ${drawAxes(ticksOf(viewport.x, 80), upTicks(viewport), width, height)}
        </g>
      </svg>
      <div
        class="plot-area ${tools?.moving === false ? 'editing' : ''}"
        tabindex="0"
        role="application"
        aria-label=${t.plotHelp}
        .style=${`left:${left}px;top:${MARGIN.top}px;width:${width}px;height:${height}px`}
        @pointerdown=${(event: PointerEvent) => this.#onPress(event, viewport, tools)}
        @pointermove=${(event: PointerEvent) => this.#onDrag(event, viewport)}
        @keydown=${(event: KeyboardEvent) => this.#onKey(event, viewport)}
      >
        <canvas></canvas><canvas></canvas>
        <svg aria-hidden="true">${overlay(view, viewport, this.#layers.points)}</svg>
      </div>`;
  }

  /** An axis that is given no pixel keeps its value. */
  #moveTo({ x, y }: Viewport, px?: number, py?: number): void {
    const values = (
      [
        [x, px],
        [y, py],
      ] as const
    ).flatMap(([axis, pixel]): [NumberFeature, number][] =>
      axis.feature && pixel !== undefined
        ? [[axis.feature, tidy(axis.value(axis.clamp(pixel)), axis.feature)]]
        : [],
    );
    this.#shown!.onMove(values);
  }

  #onPress(event: PointerEvent, viewport: Viewport, tools?: PlotTools): void {
    if (event.button !== 0) return;
    const { offsetX, offsetY } = event;
    const move = (): void => this.#moveTo(viewport, offsetX, offsetY);
    if (tools && !tools.moving) {
      return tools.press(this.#exampleNear(offsetX, offsetY, viewport), move);
    }
    move();
    if (event.isTrusted) (event.currentTarget as Element).setPointerCapture(event.pointerId);
  }

  #onDrag(event: PointerEvent, viewport: Viewport): void {
    if ((event.currentTarget as Element).hasPointerCapture(event.pointerId)) {
      this.#moveTo(viewport, event.offsetX, event.offsetY);
    }
  }

  #onKey(event: KeyboardEvent, viewport: Viewport): void {
    const direction = ARROWS[event.key];
    if (!direction || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const step = KEY_STEP * (event.shiftKey ? 5 : 1);
    const [px, py] = [viewport.x, viewport.y].map((axis, i) =>
      direction[i]
        ? (axis.clamp(axis.place(this.#shown!.row)) || 0) + step * direction[i]
        : undefined,
    );
    this.#moveTo(viewport, px, py);
  }

  #exampleNear(px: number, py: number, viewport: Viewport): number | undefined {
    const { points } = this.#layers;
    let nearest: number | undefined;
    let least = HIT_RADIUS;
    points?.ids.forEach((id, i) => {
      const [x, y] = pointAt(points, i, viewport);
      const distance = Math.hypot(x - px, y - py);
      if (distance <= least) [nearest, least] = [id, distance];
    });
    return nearest;
  }
}
