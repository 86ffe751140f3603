/** A drawing pad, for a pointer or the keyboard. */
import { html, svg, type TemplateResult } from 'lit';
import { contextOf, pixelsOf } from '../../../features/pictures/canvas.js';
import type { Pixels } from '../../../features/pictures/plugin.js';
import { ARROWS } from '../../arrow-keys.js';

type Point = [x: number, y: number];

/** The pad's own units, whatever its size on screen. */
const SIZE: Point = [400, 300];
const KEY_STEP = 15;

/** A drawing is classified in a square of this many pixels, with a pen of this width. */
const SIDE = 112;
const PEN = 16;

/** The small step lets a single point show. */
const pathOf = (strokes: Point[][]): string =>
  strokes.map((stroke) => `M${stroke.join('L')}h.01`).join('');

/** Centred and as large as it fits, so that neither its place nor its size on the pad matters. */
function pictureOf(strokes: Point[][]): Pixels {
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
    const values = strokes
      .flat()
      .map((point) => point[axis])
      .sort((a, b) => a - b);
    return [values[0], values.at(-1)!];
  });
  const scale = (SIDE - PEN) / Math.max(1, right - left, bottom - top);
  const context = contextOf(SIDE, SIDE);
  context.translate(SIDE / 2, SIDE / 2);
  context.scale(scale, scale);
  context.translate(-(left + right) / 2, -(top + bottom) / 2);
  Object.assign(context, { lineWidth: PEN / scale, lineCap: 'round', lineJoin: 'round' });
  context.stroke(new Path2D(pathOf(strokes)));
  return pixelsOf(context);
}

export class Pad {
  readonly #onChange: (picture?: Pixels) => void;
  readonly #onError: (error: Error) => void;
  #strokes: Point[][] = [];
  #pen: Point = [SIZE[0] / 2, SIZE[1] / 2];
  #down = false;

  constructor(onChange: (picture?: Pixels) => void, onError: (error: Error) => void) {
    this.#onChange = onChange;
    this.#onError = onError;
  }

  get blank(): boolean {
    return this.#strokes.length === 0;
  }

  /** Tells no one. */
  wipe(): void {
    this.#strokes = [];
    this.#down = false;
  }

  erase(): void {
    this.wipe();
    this.#onChange();
  }

  render(help: string): TemplateResult {
    const lift = (): boolean => (this.#down = false);
    return html`<div
      class="pad"
      tabindex="0"
      role="application"
      aria-label=${help}
      @pointerdown=${(event: PointerEvent) => this.#onPointer(event)}
      @pointermove=${(event: PointerEvent) => this.#onPointer(event)}
      @lostpointercapture=${lift}
      @blur=${lift}
      @keydown=${(event: KeyboardEvent) => this.#onKey(event)}
    >
      <svg viewBox="0 0 ${SIZE.join(' ')}" aria-hidden="true">
        ${svg`<path d=${pathOf(this.#strokes)}></path><circle r="12" cx=${this.#pen[0]} cy=${this.#pen[1]}></circle>`}
      </svg>
    </div>`;
  }

  #onPointer(event: PointerEvent): void {
    const pad = event.currentTarget as HTMLElement;
    const begins = event.type === 'pointerdown' && event.isPrimary && event.button === 0;
    if (begins) pad.setPointerCapture(event.pointerId);
    else if (!pad.hasPointerCapture(event.pointerId)) return;
    const { left, top, width } = pad.getBoundingClientRect();
    const scale = SIZE[0] / width;
    this.#moveTo([(event.clientX - left) * scale, (event.clientY - top) * scale], begins);
  }

  #onKey(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    if (arrow) {
      this.#moveTo(
        this.#pen.map((value, axis) => value + KEY_STEP * arrow[axis]),
        false,
      );
    } else if (event.key === ' ' && this.#down) this.#down = false;
    else if (event.key === ' ') this.#moveTo(this.#pen, true);
    else if (event.key === 'Delete' || event.key === 'Backspace') this.erase();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  #moveTo(point: number[], begins: boolean): void {
    this.#pen = SIZE.map((side, axis) =>
      Math.round(Math.min(side, Math.max(0, point[axis]))),
    ) as Point;
    if (begins) this.#strokes.push([]);
    this.#down ||= begins;
    if (this.#down) this.#strokes.at(-1)!.push(this.#pen);
    try {
      this.#onChange(this.blank ? undefined : pictureOf(this.#strokes));
    } catch (error) {
      this.#onError(error as Error);
    }
  }
}
