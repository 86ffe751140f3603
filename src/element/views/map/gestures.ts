/** Turns pointers and the wheel into what they mean on the map. */
import type { Pair } from './cloud.js';
import type { MapInteraction } from './interaction.js';

/** In pixels: how far a finger or a mouse may slip in a tap. */
const SLIP = { touch: 10, mouse: 4 };

/** In milliseconds: a second tap in the same place within this time is part of the first. */
const DOUBLE_TAP = 400;

function placeOf(event: MouseEvent): Pair {
  const area = event.currentTarget as HTMLElement;
  const { left, top, width } = area.getBoundingClientRect();
  // The page may have scaled the element.
  const scale = area.offsetWidth / width;
  return [(event.clientX - left) * scale, (event.clientY - top) * scale];
}

/** At the end of a page, the browser would scroll back when what is under the map gets shorter. */
function holdHeight({ currentTarget }: Event, held: boolean): void {
  const frame = (currentTarget as Element).closest<HTMLElement>('.frame')!;
  frame.style.minHeight = held ? `${frame.clientHeight}px` : '';
}

const gap = (a: Pair, b: Pair): number => Math.hypot(a[0] - b[0], a[1] - b[1]);
const middle = (a: Pair, b: Pair): Pair => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];

/** A listener for all of the events. Only a tap edits, so a swipe that scrolls the page changes nothing. */
export class Gestures {
  readonly passive = false;
  readonly #target: MapInteraction;
  readonly #pointers = new Map<number, Pair>();
  #carrying = false;
  #dragging = false;
  #gripped = false;
  #swiping = false;
  #lastTap?: { at: Pair; time: number };

  constructor(target: MapInteraction) {
    this.#target = target;
  }

  handleEvent(event: PointerEvent | WheelEvent): void {
    const at = placeOf(event);
    if ('deltaY' in event) this.#wheel(event, at);
    else if (event.type === 'pointerdown') this.#press(event, at);
    else if (event.type === 'pointermove') this.#drag(event, at);
    else if (event.type === 'pointerleave') {
      if (event.pointerType === 'touch') return;
      this.#lastTap = undefined;
      this.#target.hover();
    } else this.#release(event, at);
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
    const isOnlyPointer = this.#pointers.set(event.pointerId, at).size === 1;
    const pans = !isOnlyPointer || event.shiftKey || event.button === 1;
    [this.#dragging, this.#swiping] = [pans, false];
    this.#gripped = (event.target as Element).matches('.grip');
    holdHeight(event, true);
    this.#carrying = !pans && this.#target.carries(at);
    if (this.#carrying && event.pointerType !== 'touch') this.#target.carry(at);
    if (event.isTrusted) (event.currentTarget as Element).setPointerCapture(event.pointerId);
  }

  #drag({ pointerId, pointerType }: PointerEvent, at: Pair): void {
    const last = this.#pointers.get(pointerId);
    if (!last) return this.#target.hover(at);
    if (!this.#dragging) {
      const touch = pointerType === 'touch';
      if (gap(last, at) <= SLIP[touch ? 'touch' : 'mouse']) return;
      this.#dragging = true;
      const sideways = Math.abs(at[0] - last[0]) > Math.abs(at[1] - last[1]);
      this.#swiping =
        touch && !this.#target.away && !(this.#carrying && (sideways || this.#gripped));
    }
    this.#pointers.set(pointerId, at);
    if (this.#swiping) return;
    if (this.#carrying) return this.#target.carry(at);
    const other = [...this.#pointers].find(([id]) => id !== pointerId)?.[1];
    const [from, to] = other ? [middle(last, other), middle(at, other)] : [last, at];
    const factor = other ? Math.max(1, gap(at, other)) / Math.max(1, gap(last, other)) : 1;
    this.#target.move(factor, from, [to[0] - from[0], to[1] - from[1]]);
  }

  #release(event: PointerEvent, at: Pair): void {
    if (!this.#pointers.delete(event.pointerId)) return;
    if (this.#pointers.size === 0) holdHeight(event, false);
    if (event.type !== 'pointerup' || this.#dragging) return;
    const last = this.#lastTap;
    this.#lastTap = { at, time: event.timeStamp };
    if (!last || event.timeStamp - last.time > DOUBLE_TAP || gap(last.at, at) > SLIP.touch) {
      this.#target.tap(at);
    }
  }
}
