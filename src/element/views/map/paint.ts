/** Draws what is too numerous for SVG. Colours are translucent, so they suit light and dark alike. */
import { inBlocks } from '../../../base/scheduling.js';
import { SHADES, shapeOf } from '../symbols.js';
import type { Surface } from './layers.js';
import { FULL, NO_CLASS, positionsIn, type Regions } from './regions.js';

const REGION_ALPHA = 44;
const BORDER_ALPHA = 130;
const SHADE_ALPHA = 96;

/** The side of a symbol's box at full size, in CSS pixels. */
const SYMBOL_BOX = 14;

/** Any CSS colour as red, green and blue. */
function channels(colours: string[]): Uint8ClampedArray {
  const context = new OffscreenCanvas(colours.length, 1).getContext('2d', {
    willReadFrequently: true,
  })!;
  colours.forEach((colour, i) => {
    context.fillStyle = colour;
    context.fillRect(i, 0, 1, 1);
  });
  return context.getImageData(0, 0, colours.length, 1).data;
}

function show(canvas: HTMLCanvasElement, image: ImageData): void {
  canvas.width = image.width;
  canvas.height = image.height;
  canvas.getContext('2d')!.putImageData(image, 0, 0);
}

export function paintRegions(
  canvas: HTMLCanvasElement,
  { side, cells }: Regions,
  colours: string[],
): void {
  const rgb = channels(colours);
  const shaded = colours === SHADES;
  const image = new ImageData(side, side);
  const { data } = image;
  for (let i = 0; i < cells.length; i++) {
    const cell = cells[i];
    if (cell === NO_CLASS) continue;
    const colour = 4 * (cell % colours.length);
    // Borders keep apart two classes that share a colour.
    const border =
      !shaded &&
      side >= FULL &&
      (((i + 1) % side !== 0 && cell !== cells[i + 1]) ||
        (i + side < cells.length && cell !== cells[i + side]));
    data[4 * i] = rgb[colour];
    data[4 * i + 1] = rgb[colour + 1];
    data[4 * i + 2] = rgb[colour + 2];
    data[4 * i + 3] = shaded ? SHADE_ALPHA : border ? BORDER_ALPHA : REGION_ALPHA;
  }
  show(canvas, image);
  canvas.dataset.cells = String(side);
}

/** A symbol as red, green, blue and alpha, `box` device pixels a side. */
function stampOf(shape: string, colour: string, box: number): Uint8ClampedArray {
  const context = new OffscreenCanvas(box, box).getContext('2d', { willReadFrequently: true })!;
  context.setTransform(box / SYMBOL_BOX, 0, 0, box / SYMBOL_BOX, box / 2, box / 2);
  context.fillStyle = colour;
  context.globalAlpha = 0.88;
  context.fill(new Path2D(shape));
  return context.getImageData(0, 0, box, box).data;
}

function stamp(
  { data, width, height }: ImageData,
  symbol: Uint8ClampedArray,
  box: number,
  left: number,
  top: number,
): void {
  for (let y = Math.max(0, -top); y < Math.min(box, height - top); y++) {
    for (let x = Math.max(0, -left); x < Math.min(box, width - left); x++) {
      const from = 4 * (y * box + x);
      if (symbol[from + 3] === 0) continue;
      const to = 4 * ((top + y) * width + left + x);
      const over = symbol[from + 3] / 255;
      const under = (data[to + 3] / 255) * (1 - over);
      for (let c = 0; c < 3; c++) {
        data[to + c] = (symbol[from + c] * over + data[to + c] * under) / (over + under);
      }
      data[to + 3] = 255 * (over + under);
    }
  }
}

/**
 * Symbols shrink as more are in view. They are stamped into pixels here, in slices, because a
 * canvas would rasterise 100,000 of them in one long stall.
 */
export async function paintPoints(
  { pointCanvas, cloud, scene, viewport, colours }: Surface,
  signal: AbortSignal,
): Promise<void> {
  const [{ x, y }, { labels, xs, ys }] = [viewport, cloud];
  let visible = 0;
  await inBlocks(labels.length, 4, { signal }, (start, end) => {
    for (let i = start; i < end; i++) visible += Number(x.shows(xs[i]) && y.shows(ys[i]));
  });
  const ratio = devicePixelRatio;
  const image = new ImageData(Math.round(x.length * ratio), Math.round(y.length * ratio));
  const box = Math.round(
    ratio * SYMBOL_BOX * Math.min(1.1, Math.max(0.25, (40 / visible) ** 0.19)),
  );
  const positionOf = positionsIn(scene);
  const symbols = new Map<string, Uint8ClampedArray>();
  const symbolOf = (scene.range ? SHADES : scene.slots).map((_, position) => {
    const shape = shapeOf(scene.range ? 0 : position);
    const colour = colours[position % colours.length];
    if (!symbols.has(shape + colour)) symbols.set(shape + colour, stampOf(shape, colour, box));
    return symbols.get(shape + colour)!;
  });
  await inBlocks(labels.length, 4 * box * box, { signal }, (start, end) => {
    for (let i = start; i < end; i++) {
      stamp(
        image,
        symbolOf[Math.max(0, positionOf(labels[i]))],
        box,
        Math.round(x.pixel(xs[i]) * ratio - box / 2),
        Math.round(y.pixel(ys[i]) * ratio - box / 2),
      );
    }
  });
  show(pointCanvas, image);
}
