import { html, render, svg, type TemplateResult } from 'lit';
import digits from '../../data/digits.csv?url&no-inline';
import { KnnClassifier } from '../index.js';
import { LEVELS, sampleStrokes, SIDE, toPixels, trace, type Stroke } from './strokes.js';

const PEN = 34;

function image(pixels: ArrayLike<number>, caption: string): TemplateResult {
  return html`<figure>
    <svg viewBox="0 0 ${SIDE} ${SIDE}" shape-rendering="crispEdges" aria-hidden="true">
      ${Array.from(pixels, (ink, i) => svg`<rect x=${i % SIDE} y=${Math.floor(i / SIDE)} width="1" height="1" opacity=${ink / LEVELS}></rect>`)}
    </svg>
    <figcaption>${caption}</figcaption>
  </figure>`;
}

export function startDigitPad(): void {
  const canvas = document.getElementById('pad') as HTMLCanvasElement;
  const context = canvas.getContext('2d')!;
  const knn = new KnnClassifier({ k: 5, weights: 'distance' });
  const ready = fetch(digits).then(async (response) =>
    knn.fitTable(await response.blob(), { label: 'digit' }),
  );
  let strokes: Stroke[] = [];
  let samples = 0;

  async function reading(): Promise<TemplateResult> {
    if (strokes.length === 0) {
      return html`<p class="note">Draw one digit, as large as you like.</p>`;
    }
    const pixels = toPixels(strokes);
    await ready;
    const { label, confidence, neighbors } = await knn.classify(pixels);
    const { data } = await knn.examples({ ids: neighbors.map(({ id }) => id) });
    const nearest = neighbors.map((neighbor, i) =>
      image(
        data.subarray(i * pixels.length, (i + 1) * pixels.length),
        `${neighbor.label}, at ${neighbor.distance.toFixed(1)}`,
      ),
    );
    return html`<p class="digit">
        <strong>${label}</strong>${Math.round(100 * confidence)}% of the vote
      </p>
      <div class="images">${image(pixels, 'Yours')}${nearest}</div>`;
  }

  function draw(next: Stroke[]): void {
    strokes = next;
    context.clearRect(0, 0, canvas.width, canvas.height);
    trace(context, strokes, PEN);
  }

  async function read(): Promise<void> {
    const drawn = strokes;
    const view = await reading().catch(
      (error: Error) => html`<p class="note">${error.message}</p>`,
    );
    if (drawn === strokes) render(view, document.getElementById('reading')!);
  }

  function replace(next: Stroke[]): void {
    draw(next);
    void read();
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
  canvas.addEventListener('pointerup', () => void read());
  document.getElementById('erase')!.addEventListener('click', () => replace([]));
  document.getElementById('sample')!.addEventListener('click', () => {
    showsSample = true;
    replace(sampleStrokes(++samples));
  });
  replace(sampleStrokes(samples));
}
