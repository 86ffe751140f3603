/** Draws pictures on a canvas, and reads their pixels back. */
import { pictureError } from './messages.js';
import type { Pixels } from './plugin.js';

/** Every browser makes a canvas that has sides up to this long. A side of over twice that comes down to it in one step. */
const MAX_CANVAS_SIDE = 16_384;

const PATTERN_SIDE = 8;

/** Some browsers change the lowest bits of what is read, which does no harm. */
const HARMLESS_NOISE = 8;

export function contextOf(width: number, height: number): OffscreenCanvasRenderingContext2D {
  return new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
}

/** Against fingerprinting, a browser may give noise or plain white in place of a canvas's pixels. */
function readsBackTruly(): boolean {
  const context = contextOf(PATTERN_SIDE, PATTERN_SIDE);
  const pattern = context.createImageData(PATTERN_SIDE, PATTERN_SIDE);
  pattern.data.set(pattern.data.map((_, i) => (i % 4 === 3 ? 255 : (37 * i) % 256)));
  context.putImageData(pattern, 0, 0);
  const { data } = context.getImageData(0, 0, PATTERN_SIDE, PATTERN_SIDE);
  const error = data.reduce((sum, value, i) => sum + Math.abs(value - pattern.data[i]), 0);
  return error <= HARMLESS_NOISE * data.length;
}

/** It checks the browser each time, as the user may give or take the permission at any moment. */
export function pixelsOf(context: OffscreenCanvasRenderingContext2D): Pixels {
  if (!readsBackTruly()) throw pictureError('canvasBlocked');
  return context.getImageData(0, 0, context.canvas.width, context.canvas.height);
}

/**
 * Halves a picture until no side is over `maxSide`. Each new pixel is then the mean of four, whereas in one
 * long step a browser skips most pixels, and thin lines with them.
 */
export function reduced(
  picture: ImageBitmap | OffscreenCanvas,
  maxSide: number,
): OffscreenCanvasRenderingContext2D {
  const sides = [picture.width, picture.height];
  const step = Math.max(...sides) > maxSide ? 2 : 1;
  const halves = sides.map((side) => Math.max(1, Math.floor(side / step)));
  const [width, height] = halves.map((side) => Math.min(side, MAX_CANVAS_SIDE));
  const context = contextOf(width, height);
  // An odd side loses its last pixel, so that the pairs stay in step.
  const [fromWidth, fromHeight] = sides.map((side, i) => Math.min(side, step * halves[i]));
  context.drawImage(picture, 0, 0, fromWidth, fromHeight, 0, 0, width, height);
  return Math.max(width, height) > maxSide ? reduced(context.canvas, maxSide) : context;
}
