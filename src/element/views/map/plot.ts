import { html, nothing, svg, type ReactiveController, type TemplateResult } from 'lit';
import type { ExplanationStrings } from '../../../locales/en/explanation.js';
import type { Classification, Neighbor } from '../../../model/answers.js';
import type { Scene } from '../../live-query.js';
import type { Marker } from '../../marker.js';
import { verdictTexts } from '../result/result.js';
import { colourOf, COLOURS, SHADES, withSymbol, type Palette } from '../symbols.js';
import { View, type ViewContext } from '../view.js';
import { drawAxes, labelWidth, ticksOf, type Tick } from './axes.js';
import { hasBall } from './ball.js';
import { CloudLoader, planeKey } from './cloud-loader.js';
import type { Cloud, Pair } from './cloud.js';
import { Gestures } from './gestures.js';
import { MapInteraction, ZOOM_STEP, type PlotTools } from './interaction.js';
import { Layers } from './layers.js';
import { neighborhoodOverlay, pixelsOfId, queryMark, tip, type Drawing } from './overlay.js';
import { PlaneChooser } from './plane-chooser.js';
import { fitViewport, type Axis, type Plane, type Viewport } from './viewport.js';

/** The prediction in a line of one height, for screens that cannot show the whole of it beside the map. */
function pinned(
  t: ExplanationStrings,
  result: Classification | undefined,
  palette: Palette,
): TemplateResult {
  const label = result?.label ?? undefined;
  const [text, agreement] = label === undefined ? ['–'] : verdictTexts(t, result!, palette);
  return html`<p part="pinned" class="pinned" aria-hidden="true">
    <strong>${label === undefined ? text : withSymbol(label, palette, text)}</strong>
    <span class="hint">${agreement}</span>
  </p>`;
}

const SHOWN_CLASSES = 60;

function legend(t: ExplanationStrings, scene: Scene): TemplateResult {
  const { classes, range, label = t.label } = scene;
  if (range) {
    return html`<p part="legend" class="legend shades">
      <span class="labelled hint"><span>${label}</span></span> ${t.amount(range[0], range)}
      <span class="ramp" .style=${`background:linear-gradient(90deg,${SHADES})`}></span>
      ${t.amount(range[1], range)}
    </p>`;
  }
  const hidden = classes.length - SHOWN_CLASSES;
  return html`<ul part="legend" class="legend" aria-label=${t.legend}>
    ${classes.slice(0, SHOWN_CLASSES).map((each) => html`<li>${withSymbol(each, scene)}</li>`)}
    ${hidden > 0 ? html`<li class="hint">${t.more(hidden)}</li>` : nothing}
  </ul>`;
}

/** In pixels. The axes are laid out for this size of text, and magnified for a larger one. */
const USUAL_TEXT = 14;
const MARGIN = { top: 2, left: 12, right: 10, bottom: 22 };

export interface PlotView {
  scene: Scene;
  voters?: Neighbor[];
  tools?: PlotTools;
  /** Draws in place of the neighbours and their ball. */
  decorate?(drawing: Drawing): unknown;
}

function axesOf(t: ExplanationStrings, { x, y }: Viewport, scale: number): TemplateResult {
  const ticks = (axis: Axis, spacing: number): Tick[] =>
    axis.feature
      ? ticksOf(t, axis, spacing * scale).map((tick) => ({ ...tick, pixel: tick.pixel / scale }))
      : [];
  return drawAxes(ticks(x, 80), ticks(y, 56), x.length / scale, y.length / scale);
}

/** The map: it measures its room, and puts together a plane, a camera, the canvases and what lies over them. */
export class Plot extends View implements ReactiveController {
  readonly #planes = new PlaneChooser(this);
  readonly #clouds: CloudLoader;
  readonly #layers: Layers;
  readonly #interaction: MapInteraction;
  readonly #gestures: Gestures;
  #observers: (ResizeObserver | IntersectionObserver)[] = [];
  #box?: Element;
  #width = 0;
  /** The size of the text, as a multiple of the usual. */
  #scale = 1;
  #inView = false;
  #wanted?: { scene: Scene; plane: Plane };

  constructor(context: ViewContext, marker: Marker) {
    super(context);
    this.#interaction = new MapInteraction(this, marker);
    this.#gestures = new Gestures(this.#interaction);
    // Added first, so that the tasks of these two see what `hostUpdated` has asked of them.
    this.host.addController(this);
    this.#clouds = new CloudLoader(this);
    this.#layers = new Layers(this);
  }

  hostConnected(): void {
    this.redraw();
  }

  hostDisconnected(): void {
    this.#watch(undefined);
  }

  hostUpdated(): void {
    const { host } = this;
    const box = (host.isConnected && host.renderRoot.querySelector('.plot-box')) || undefined;
    if (box !== this.#box) this.#watch(box);
    if (!box || this.#wanted?.scene.version !== this.session.version || !this.#inView) return;
    const { scene, plane } = this.#wanted;
    this.#clouds.wanted = this.#wanted;
    const [regionCanvas, pointCanvas] = box.querySelectorAll('canvas');
    if (!pointCanvas) return;
    const swatches = box.querySelectorAll('.palette > *');
    this.#layers.update({
      ...this.#interaction.shown!,
      row: this.query.row,
      plane: planeKey(scene, plane),
      colours: scene.range ? SHADES : Array.from(swatches, (each) => getComputedStyle(each).color),
      regionCanvas,
      pointCanvas,
    });
  }

  render(t: ExplanationStrings, view: PlotView): TemplateResult {
    const { scene, tools } = view;
    const plane = this.#planes.planeFor(scene);
    this.#wanted = { scene, plane };
    const loaded = this.#clouds.loadedFor(planeKey(scene, plane));
    const area = loaded && this.#width > 0 ? this.#area(t, view, plane, loaded.cloud) : undefined;
    const caption = plane.x
      ? this.#sliceCaption(t, view, plane)
      : [
          t.mapProjection(
            scene.features.filter(({ kind }) => kind !== 'freeText').length,
            loaded?.projection?.byLabels ?? true,
          ),
          !!this.query.row.texts && t.mapNoText,
          !!tools?.adding && t.mapNoAdding,
        ];
    if (loaded?.cloud.outliers) caption.push(t.mapOutliers(loaded.cloud.outliers));
    return html`<figure part="plot" aria-label=${t.plot}>
      ${pinned(t, this.query.answer?.result, scene)}
      <div class="plot-head">
        <span class="axis-title"
          >${this.#planes.kindField(t, plane)}${this.#planes.axisField(t, plane, 1)}</span
        >
        ${legend(t, scene)}
      </div>
      <div
        class="plot-box ${this.#width ? '' : 'plot-room'}"
        .style=${this.#width ? `height:${MARGIN.top + this.#heightOf(plane) + (plane.x ? MARGIN.bottom * this.#scale : 2)}px` : 'padding-bottom:24px'}
      >
        <span class="palette"
          >${Array.from({ length: COLOURS }, (_, i) => html`<span class=${colourOf(i)}></span>`)}</span
        >
        ${area}
      </div>
      <div class="plot-foot">
        ${this.#zoomButtons(t, !!area)}${this.#planes.axisField(t, plane, 0)}
      </div>
      ${tools?.content}
      <figcaption class="hint">${caption.filter(Boolean).join(' ')}</figcaption>
    </figure>`;
  }

  #watch(box: Element | undefined): void {
    this.#layers.stop();
    this.#clouds.wanted = undefined;
    this.#box = box;
    for (const observer of this.#observers.splice(0)) observer.disconnect();
    // The element may have been moved to another window.
    const view = box?.ownerDocument.defaultView;
    if (!view) return;
    const resized = (entries: ResizeObserverEntry[]): void => {
      this.#width = Math.floor(entries.at(-1)!.contentRect.width);
      this.#scale = Math.max(1, parseFloat(getComputedStyle(box).fontSize) / USUAL_TEXT || 1);
      // Changing the height inside this callback would be reported as a loop.
      view.requestAnimationFrame(this.redraw);
    };
    const crossed = (entries: IntersectionObserverEntry[]): void => {
      this.#inView = entries.at(-1)!.isIntersecting;
      this.redraw();
    };
    this.#observers = [
      new view.ResizeObserver(resized),
      new view.IntersectionObserver(crossed, { rootMargin: '600px' }),
    ];
    for (const observer of this.#observers) observer.observe(box);
  }

  #heightOf({ x, y }: Plane): number {
    return x && !y ? 72 : Math.round(Math.min(440, Math.max(220, this.#width * 0.72)));
  }

  #sliceCaption(t: ExplanationStrings, { scene, decorate }: PlotView, { y }: Plane): unknown[] {
    const others = scene.features.length - (y ? 2 : 1);
    const showsBall = !decorate && hasBall(scene.options);
    return [
      others > 0 ? t.mapSlice(others) : t.mapWhole,
      showsBall && t.mapBall,
      showsBall && this.#interaction.shown?.viewport.stretched && t.mapStretched,
      this.#layers.coarse && t.mapCoarse,
    ];
  }

  #zoomButtons(t: ExplanationStrings, ready: boolean): TemplateResult {
    const interaction = this.#interaction;
    const { away } = interaction;
    const button = (
      name: string,
      path: string,
      enabled: boolean,
      press: () => void,
    ): TemplateResult =>
      html`<button
        aria-label=${name}
        title="${name}. ${t.zoomHelp}"
        aria-disabled=${!enabled}
        @click=${() => enabled && press()}
      >
        <svg viewBox="-8 -8 16 16" aria-hidden="true"><path d=${path}></path></svg>
      </button>`;
    return html`<span class="zoom">
      ${button(t.zoomIn, 'M-5 0H5M0-5V5', ready, () => interaction.move(ZOOM_STEP))}
      ${button(t.zoomOut, 'M-5 0H5', ready, () => interaction.move(1 / ZOOM_STEP))}
      ${button(t.zoomBack, 'M-6-2v-4h4M2-6h4v4M6 2v4h-4M-2 6h-4v-4', ready && away, () => interaction.goHome())}
      ${away ? html`<span class="hint">${t.mapPan}</span>` : nothing}
    </span>`;
  }

  #viewportFor(t: ExplanationStrings, scene: Scene, plane: Plane, cloud: Cloud): Viewport {
    const fitTo = (ranges: Pair[], width: number): Viewport =>
      fitViewport(plane, ranges, width, this.#heightOf(plane));
    const fit = (ranges: Pair[]): Viewport => {
      // Room for one more digit in the tick labels, which grow when the user zooms in.
      const labels = plane.y
        ? this.#scale * (7 + labelWidth(ticksOf(t, fitTo(ranges, this.#width - 40).y, 56)))
        : -MARGIN.left + 1;
      const width = this.#width - Math.ceil(labels) - MARGIN.left - MARGIN.right;
      return fitTo(ranges, Math.max(1, width));
    };
    const key = [planeKey(scene, plane), scene.options.scale, plane.x?.weight, plane.y?.weight];
    const [{ row }, { camera, carried }] = [this.query, this.#interaction];
    const room = { key: key.join(), width: this.#width };
    return camera.frame(room, plane, cloud, { row, carried: row === carried }, fit);
  }

  #area(t: ExplanationStrings, view: PlotView, plane: Plane, cloud: Cloud): TemplateResult {
    const { scene, voters, tools, decorate } = view;
    const [interaction, gestures] = [this.#interaction, this.#gestures];
    const { answer, row, incomplete } = this.query;
    const viewport = this.#viewportFor(t, scene, plane, cloud);
    const drawing = (interaction.shown = { scene, cloud, viewport, tools });
    const [width, height] = [viewport.x.length, viewport.y.length];
    const left = this.#width - width - MARGIN.right;
    const { id } = interaction.marker;
    const [marked, query] = [pixelsOfId(drawing, id), interaction.queryAt];
    const explained = !incomplete && answer?.row.length === row.length;
    const { draggable, away } = interaction;
    return html`<svg class="plot-axes" aria-hidden="true" width=${this.#width} height="100%">
        <g transform="translate(${left} ${MARGIN.top}) scale(${this.#scale})">
          ${axesOf(t, viewport, this.#scale)}
        </g>
      </svg>
      <div
        class="plot-area ${draggable && !away ? '' : 'pointing'} ${away ? 'away' : ''}"
        tabindex="0"
        role="application"
        aria-label=${t.plotHelp}
        .style=${`left:${left}px;top:${MARGIN.top}px;width:${width}px;height:${height}px`}
        @pointerdown=${gestures}
        @pointermove=${gestures}
        @pointerup=${gestures}
        @pointercancel=${gestures}
        @pointerleave=${gestures}
        @wheel=${gestures}
        @keydown=${(event: KeyboardEvent) => interaction.onKey(event)}
      >
        <canvas></canvas><canvas></canvas>
        <svg aria-hidden="true">
          ${decorate ? decorate(drawing) : explained ? neighborhoodOverlay(drawing, answer, voters) : nothing}
          ${incomplete ? nothing : queryMark(viewport, query)}
          ${marked ? svg`<circle class="mark" r="10" cx=${marked[0]} cy=${marked[1]}></circle>` : nothing}
        </svg>
        ${draggable && !incomplete ? html`<span class="grip" .style=${`left:${query[0]}px;top:${query[1]}px`}></span>` : nothing}
        <div aria-live="polite">
          ${marked && id === interaction.inspected ? tip(t, drawing, this.session.state, id!, marked) : nothing}
        </div>
      </div>`;
  }
}
