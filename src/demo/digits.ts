import digits from '../../data/digits.csv?url&no-inline';
import type { KnnClassifierElement, Pixels } from '../index.js';

/** The data set has 8 × 8 amounts of ink, each up to 16, and then the digit. */
const SIDE = 8;
const LEVELS = 16;

/** For visitors who have no pointer: a 2, a 3, a 7 and a 6, as SVG paths in a square of 480. */
const SAMPLES = [
  'M140 130C160 20 330 20 320 150C310 250 200 340 140 440H350',
  'M140 70C260 0 380 110 230 225C400 230 370 490 140 425',
  'M140 40H335L205 440M165 250H345',
  'M270 40C160 140 120 310 165 395C230 490 375 410 330 305C295 235 200 250 150 320',
];

function pictureOf(ink: number[]): Pixels {
  const data = new Uint8ClampedArray(4 * SIDE * SIDE);
  for (let i = 0; i < SIDE * SIDE; i++) data[4 * i + 3] = (255 * ink[i]) / LEVELS;
  return { data, width: SIDE, height: SIDE };
}

function sample(turn: number): OffscreenCanvas {
  const context = new OffscreenCanvas(480, 480).getContext('2d')!;
  Object.assign(context, { lineWidth: 68, lineCap: 'round', lineJoin: 'round' });
  context.stroke(new Path2D(SAMPLES[turn % SAMPLES.length]));
  return context.canvas;
}

export async function startDigitPad(): Promise<void> {
  const element = document.getElementById('reader') as KnnClassifierElement;
  const lines = (await (await fetch(digits)).text()).trim().split('\n').slice(1);
  const rows = lines.map((line) => line.split(',').map(Number));
  let turn = 0;
  // The element shows a failure itself.
  const read = (): Promise<unknown> => element.classify(sample(turn++)).catch(() => {});
  document.getElementById('sample')!.addEventListener('click', () => void read());
  await element
    .fit(
      rows.map(pictureOf),
      rows.map((row) => row.at(-1)!),
    )
    .then(read, () => {});
}
