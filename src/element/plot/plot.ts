import { html, nothing, type ReactiveController, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { NumberFeature } from '../../core.js';
import { adopt } from '../adopt.js';
import type { Context } from '../context.js';
import { tidy, type Scene } from '../live-query.js';
import { colourOf, COLOURS, withSymbol } from '../views/symbols.js';
import { drawAxes, labelWidth, ticksOf, type Tick } from './axes.js';
import { Layers } from './layers.js';
import { overlay } from './overlay.js';
import { pointAt } from './paint.js';
import { styles } from './styles.js';
import { fitViewport, type Viewport } from './viewport.js';

const MARGIN = { top: 2, left: 12, right: 10, bottom: 22 };
const SHOWN_CLASSES = 60;

/** In pixels: an arrow key's step, and how near a click must be to an example. */
const KEY_STEP = 6;
const HIT_RADIUS = 14;

const ARROWS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Lets the controls add to the plot: tools of their own, and a meaning for a click. */
export interface PlotTools {
  /** Whether a press only moves the query. */
  readonly moving: boolean;
  render(scene: Scene): TemplateResult;
  /** `id` is the example under the pointer, if any. `moveQuery` moves the query there. */
  press(id: number | undefined, moveQuery: () => void): void;
}

/** The decision map: chooses its axes, measures its room, and lets the user move the query. */
export class Plot implements ReactiveController {
  readonly #context: Context;
  readonly #layers: Layers;
  readonly #resizes: ResizeObserver;
  readonly #intersections: IntersectionObserver;
  /** The names of the features on the axes. */
  #chosen: string[] = [];
  #box?: Element;
  #width = 0;
  #inView = false;
  #shown?: { scene: Scene; viewport: Viewport; layout: string };

  constructor(context: Context) {
    const { host } = context;
    this.#context = context;
    this.#layers = new Layers(context);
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
    this.#context.host.requestUpdate();
  }

  hostDisconnected(): void {
    this.#watch(undefined);
  }

  hostUpdated(): void {
    const { host, controller } = this.#context;
    const box = (host.isConnected && host.renderRoot.querySelector('.plot-box')) || undefined;
    if (box !== this.#box) this.#watch(box);
    const [regionCanvas, pointCanvas] = box?.querySelectorAll('canvas') ?? [];
    if (!box || !pointCanvas || !this.#shown || !this.#inView) return;
    if (this.#shown.scene.version !== controller.version) return;
    const colours = Array.from(
      box.querySelectorAll('.palette > *'),
      (swatch) => getComputedStyle(swatch).color,
    );
    this.#layers.update({ ...this.#shown, colours, regionCanvas, pointCanvas });
  }

  render(scene: Scene, tools?: PlotTools): TemplateResult {
    const { t } = this.#context;
    const numbers = scene.features.filter((feature) => feature.kind === 'number');
    const [x, y] = this.#axesOf(numbers);
    const hidden = scene.classes.length - SHOWN_CLASSES;
    const area = this.#width > 0 ? this.#area(scene, x, y, tools) : nothing;
    return html`<figure part="plot" aria-label=${t.plot}>
      <div class="plot-head">
        ${y ? this.#axisTitle(numbers, [x, y], 1) : nothing}
        <ul part="legend" class="legend" aria-label=${t.legend}>
          ${scene.classes.slice(0, SHOWN_CLASSES).map((label) => html`<li>${withSymbol(label, scene.classes)}</li>`)}
          ${hidden > 0 ? html`<li class="hint">${t.more(hidden)}</li>` : nothing}
        </ul>
      </div>
      <div class="plot-box">
        <span class="palette"
          >${Array.from({ length: COLOURS }, (_, i) => html`<span class=${colourOf(i)}></span>`)}</span
        >
        ${area}
      </div>
      <div class="plot-foot">${this.#axisTitle(numbers, [x, y], 0)}</div>
      ${tools?.render(scene)}
      <figcaption class="hint">${this.#caption(scene.features.length - (y ? 2 : 1))}</figcaption>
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

  /** At first the two features that weigh most in a distance. They then stay, whatever the scaling. */
  #axesOf(numbers: NumberFeature[]): [NumberFeature, NumberFeature | undefined] {
    if (numbers.length <= 2) return [numbers[0], numbers[1]];
    let axes = this.#chosen.flatMap(
      (name) => numbers.find((feature) => feature.name === name) ?? [],
    );
    if (axes.length < 2) {
      const weight = ({ deviation, divisor }: NumberFeature): number => deviation / divisor;
      axes = numbers.toSorted((a, b) => weight(b) - weight(a)).slice(0, 2);
      this.#chosen = axes.map(({ name }) => name);
    }
    return [axes[0], axes[1]];
  }

  #axisTitle(
    numbers: NumberFeature[],
    axes: (NumberFeature | undefined)[],
    which: 0 | 1,
  ): TemplateResult {
    const { t, host } = this.#context;
    const arrow = html`<span aria-hidden="true">${which ? '↑' : '→'}</span>`;
    if (numbers.length <= 2) {
      return html`<span class="axis-title">${arrow}<span>${axes[which]!.name}</span></span>`;
    }
    const onChange = (event: Event): void => {
      const names = axes.map((feature) => feature!.name);
      const { name } = numbers[(event.target as HTMLSelectElement).selectedIndex];
      this.#chosen = names.includes(name) ? names.reverse() : names.with(which, name);
      host.requestUpdate();
    };
    return html`<span class="axis-title"
      >${arrow}<select aria-label=${which ? t.yAxis : t.xAxis} @change=${onChange}>
        ${numbers.map((feature) => html`<option .selected=${live(feature === axes[which])}>${feature.name}</option>`)}
      </select></span
    >`;
  }

  #caption(others: number): string {
    const { t, query } = this.#context;
    const ball = query.answer ? [t.mapBall, this.#shown?.viewport.stretched && t.mapStretched] : [];
    return [
      others > 0 ? t.mapSlice(others) : t.mapWhole,
      ...ball,
      this.#layers.coarse && t.mapCoarse,
    ]
      .filter(Boolean)
      .join(' ');
  }

  #area(
    scene: Scene,
    x: NumberFeature,
    y: NumberFeature | undefined,
    tools?: PlotTools,
  ): TemplateResult {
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
    const { host, controller } = this.#context;
    const layout = [this.#width, host.options.scale].join();
    const before =
      controller.source.edited && this.#shown?.layout === layout ? this.#shown.viewport : undefined;
    const viewport = before?.x.covers(x) && before.y.covers(y) ? before : fit();
    const width = viewport.x.length;
    const left = this.#width - width - MARGIN.right;
    this.#shown = { scene, viewport, layout };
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
        aria-label=${this.#context.t.plotHelp}
        .style=${`left:${left}px;top:${MARGIN.top}px;width:${width}px;height:${height}px`}
        @pointerdown=${(event: PointerEvent) => this.#onPress(event, viewport, tools)}
        @pointermove=${(event: PointerEvent) => this.#onDrag(event, viewport)}
        @keydown=${(event: KeyboardEvent) => this.#onKey(event, viewport)}
      >
        <canvas></canvas><canvas></canvas>
        <svg aria-hidden="true">
          ${overlay(this.#context, scene, viewport, this.#layers.points)}
        </svg>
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
    this.#context.query.setNumbers(...values);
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
        ? (axis.clamp(axis.place(this.#context.query.row)) || 0) + step * direction[i]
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
