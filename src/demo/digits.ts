import { html, render, svg } from 'lit';
import digits from '../../data/digits.csv?url&no-inline';
import type { KnnClassifierElement } from '../index.js';
import { LEVELS, sampleStrokes, SIDE, toPixels, trace, type Stroke } from './strokes.js';

const PEN = 34;

/** It carries its own size and colour, as it may be shown inside the element, where the page's styles do not reach. */
function picture(pixels: ArrayLike<number>, size: number): Node {
  const holder = document.createDocumentFragment();
  render(
    html`<svg
      role="img"
      aria-label="A handwritten digit"
      width=${size}
      height=${size}
      viewBox="0 0 ${SIDE} ${SIDE}"
      shape-rendering="crispEdges"
      fill="currentColor"
    >
      ${Array.from(pixels, (ink, i) => svg`<rect x=${i % SIDE} y=${Math.floor(i / SIDE)} width="1" height="1" opacity=${ink / LEVELS}></rect>`)}
    </svg>`,
    holder,
  );
  return holder.firstElementChild!;
}

export function startDigitPad(): void {
  const canvas = document.getElementById('pad') as HTMLCanvasElement;
  const context = canvas.getContext('2d')!;
  const element = document.getElementById('reader') as KnnClassifierElement;
  element.src = digits;
  // The element shows a failure itself.
  element.examples().then(
    ({ data, dimensions }) =>
      (element.renderNeighbor = ({ id }) =>
        picture(data.subarray(id * dimensions, (id + 1) * dimensions), 28)),
    () => {},
  );
  let strokes: Stroke[] = [];
  let samples = 0;

  function draw(next: Stroke[]): void {
    strokes = next;
    context.clearRect(0, 0, canvas.width, canvas.height);
    trace(context, strokes, PEN);
  }

  function read(): void {
    const pixels = strokes.length > 0 ? toPixels(strokes) : undefined;
    document.getElementById('reduced')!.replaceChildren(pixels ? picture(pixels, 64) : '');
    if (pixels) element.classify(pixels).catch(() => {});
  }

  function replace(next: Stroke[]): void {
    draw(next);
    read();
  }

  const pointOf = ({ offsetX, offsetY }: PointerEvent): Stroke[0] => [
    (offsetX * canvas.width) / canvas.clientWidth,
    (offsetY * canvas.height) / canvas.clientHeight,
  ];
  let showsSample = true;
  canvas.addEventListener('pointerdown', (event) => {
    canvas.setPointerCapture(event.pointerId);
    draw([...(showsSample ? [] : strokes), [pointOf(event)]]);
    showsSample = false;
  });
  canvas.addEventListener('pointermove', (event) => {
    if (canvas.hasPointerCapture(event.pointerId)) {
      draw(strokes.with(-1, [...strokes.at(-1)!, pointOf(event)]));
    }
  });
  canvas.addEventListener('pointerup', () => read());
  document.getElementById('erase')!.addEventListener('click', () => replace([]));
  document.getElementById('sample')!.addEventListener('click', () => {
    showsSample = true;
    replace(sampleStrokes(++samples));
  });
  replace(sampleStrokes(samples));
}
