/** Turns pointers and the wheel into what they mean on the map. */
import type { Pair } from './cloud.js';

/** In pixels: how far a finger or a mouse may slip in a tap. */
const SLIP = { touch: 10, mouse: 4 };

export interface GestureTarget {
  /** Whether a drag from there carries the query, and does not pan. */
  carries(at: Pair): boolean;
  carry(to: Pair): void;
  tap(at: Pair): void;
  move(factor: number, around: Pair, by?: Pair): void;
  hover(at?: Pair): void;
}

function placeOf(event: MouseEvent): Pair {
  const area = event.currentTarget as HTMLElement;
  const { left, top, width } = area.getBoundingClientRect();
  // The page may have scaled the element.
  const scale = area.offsetWidth / width;
  return [(event.clientX - left) * scale, (event.clientY - top) * scale];
}

const gap = (a: Pair, b: Pair): number => Math.hypot(a[0] - b[0], a[1] - b[1]);
const middle = (a: Pair, b: Pair): Pair => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];

/** A listener for all of the events. Only a tap edits, so a swipe that scrolls the page changes nothing. */
export class Gestures {
  readonly passive = false;
  readonly #target: GestureTarget;
  readonly #pointers = new Map<number, Pair>();
  #carrying = false;
  #dragging = false;

  constructor(target: GestureTarget) {
    this.#target = target;
  }

  handleEvent(event: PointerEvent | WheelEvent): void {
    const at = placeOf(event);
    if ('deltaY' in event) this.#wheel(event, at);
    else if (event.type === 'pointerdown') this.#press(event, at);
    else if (event.type === 'pointermove') this.#drag(event, at);
    else if (event.type === 'pointerleave') {
      if (event.pointerType !== 'touch') this.#target.hover();
    } else if (
      this.#pointers.delete(event.pointerId) &&
      event.type === 'pointerup' &&
      !this.#dragging
    ) {
      this.#target.tap(at);
    }
  }

  /** A plain wheel is the page's. A pinch on a trackpad arrives with `ctrlKey`. */
  #wheel(event: WheelEvent, at: Pair): void {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 20 : 1);
    this.#target.move(Math.exp(-Math.max(-40, Math.min(40, pixels)) / 100), at);
  }

  #press(event: PointerEvent, at: Pair): void {
    if (event.button > 1) return;
    if (event.isPrimary) this.#pointers.clear();
    const alone = this.#pointers.set(event.pointerId, at).size === 1;
    const pans = !alone || event.shiftKey || event.button === 1;
    this.#dragging = pans;
    this.#carrying = !pans && this.#target.carries(at);
    if (this.#carrying && event.pointerType !== 'touch') this.#target.carry(at);
    if (event.isTrusted) (event.currentTarget as Element).setPointerCapture(event.pointerId);
  }

  #drag({ pointerId, pointerType }: PointerEvent, at: Pair): void {
    const last = this.#pointers.get(pointerId);
    if (!last) return this.#target.hover(at);
    this.#dragging ||= gap(last, at) > SLIP[pointerType === 'touch' ? 'touch' : 'mouse'];
    if (!this.#dragging) return;
    this.#pointers.set(pointerId, at);
    if (this.#carrying) return this.#target.carry(at);
    const other = [...this.#pointers].find(([id]) => id !== pointerId)?.[1];
    const [from, to] = other ? [middle(last, other), middle(at, other)] : [last, at];
    const factor = other ? Math.max(1, gap(at, other)) / Math.max(1, gap(last, other)) : 1;
    this.#target.move(factor, from, [to[0] - from[0], to[1] - from[1]]);
  }
}
