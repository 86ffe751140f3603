export type Stroke = [x: number, y: number][];

export const SIDE = 8;
export const LEVELS = 16;

/** The data set's digits fill the height of a 32-pixel box with a pen of about this width. */
const BOX = 32;
const PEN = 5.5;
const MAX_WIDTH = 22;

export function trace(
  context: CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D,
  strokes: Stroke[],
  width: number,
): void {
  context.lineWidth = width;
  context.lineCap = context.lineJoin = 'round';
  context.beginPath();
  for (const stroke of strokes) {
    context.moveTo(...stroke[0]);
    for (const [x, y] of stroke) context.lineTo(x + 0.01, y);
  }
  context.stroke();
}

/** Redraws strokes as the data set's digits were made: centred in the box, with ink counted in 4 × 4 blocks. */
export function toPixels(strokes: Stroke[]): number[] {
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
    const values = strokes.flat().map((point) => point[axis]);
    return [Math.min(...values), Math.max(...values)];
  });
  const down = (BOX - PEN) / Math.max(1, bottom - top);
  const across = Math.min(down, (MAX_WIDTH - PEN) / Math.max(1, right - left));
  const fitted = strokes.map((stroke) =>
    stroke.map(([x, y]): Stroke[0] => [
      BOX / 2 + (x - (left + right) / 2) * across,
      BOX / 2 + (y - (top + bottom) / 2) * down,
    ]),
  );
  const context = new OffscreenCanvas(BOX, BOX).getContext('2d', { willReadFrequently: true })!;
  trace(context, fitted, PEN);
  const { data } = context.getImageData(0, 0, BOX, BOX);
  const pixels = new Array<number>(SIDE * SIDE).fill(0);
  for (let i = 0; i < BOX * BOX; i++) {
    pixels[SIDE * Math.floor(i / BOX / 4) + Math.floor((i % BOX) / 4)] += data[4 * i + 3] / 255;
  }
  return pixels.map(Math.round);
}

/** For visitors who have no pointer: a 2, a 3, a 7 and a 6, as SVG paths on the pad. */
const SAMPLES = [
  'M150 140C170 50 320 50 310 160C300 250 200 320 150 400H340',
  'M150 100C260 40 360 130 230 225C390 230 350 440 150 390',
  'M150 85H325L215 410M175 250H335',
  'M270 70C170 150 130 300 170 370C230 450 360 380 320 295C290 235 200 250 160 310',
];

export function sampleStrokes(turn: number): Stroke[] {
  return SAMPLES[turn % SAMPLES.length].split(/(?=M)/).map((data) => {
    const path = document.createElementNS('http://www.w3.org/2000/svg', 'path');
    path.setAttribute('d', data);
    return Array.from({ length: 61 }, (_, i) =>
      path.getPointAtLength((path.getTotalLength() * i) / 60),
    ).map(({ x, y }) => [x, y]);
  });
}
