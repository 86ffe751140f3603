import { html, nothing, render } from 'lit';
import { KnnClassifier, type BackendName, type Neighbors } from '../index.js';

const COURSES = [
  { rows: 20_000, dimensions: 64, queries: 500 },
  { rows: 200_000, dimensions: 3, queries: 5000 },
  { rows: 50_000, dimensions: 256, queries: 1000 },
];

const NAMES: Record<BackendName, string> = {
  scan: 'CPU scan',
  kdtree: 'KD-tree',
  webgpu: 'WebGPU',
};
const TIME_LIMIT_S = 8;

interface Lane {
  backend: BackendName;
  text: string;
  time?: number;
  answer?: Neighbors;
}

function randomRows(count: number, dimensions: number): { data: Float32Array; dimensions: number } {
  const data = new Float32Array(count * dimensions);
  for (let i = 0; i < data.length; i++) data[i] = Math.random();
  return { data, dimensions };
}

function verdict(lanes: Lane[]): string {
  const [first, ...others] = lanes.flatMap(({ answer }) => answer ?? []);
  if (others.length === 0) return '';
  const same = others.every(({ ids, distances }) =>
    ids.every((id, i) => id === first.ids[i] && distances[i] === first.distances[i]),
  );
  return same
    ? `The ${others.length + 1} that finished agree on every neighbour and every bit of every distance.`
    : 'The answers differ, which is a fault.';
}

function show(lanes: Lane[]): void {
  const slowest = Math.max(...lanes.map(({ time }) => time ?? 0));
  const rows = lanes.map(
    ({ backend, text, time }) =>
      html`<div class="lane">
        <span>${NAMES[backend]}</span
        ><svg aria-hidden="true">
          <rect height="100%" width="${time ? (100 * time) / slowest : 0}%"></rect></svg
        ><span>${text}</span>
      </div>`,
  );
  const note = verdict(lanes);
  render(
    html`${rows}${note ? html`<p class="note">${note}</p>` : nothing}`,
    document.getElementById('lanes')!,
  );
}

function startingLanes(): Lane[] {
  return (Object.keys(NAMES) as BackendName[]).map((backend) => ({ backend, text: 'Waiting' }));
}

async function race({ rows, dimensions, queries }: (typeof COURSES)[number]): Promise<void> {
  const lanes = startingLanes();
  const adapter = await navigator.gpu?.requestAdapter();
  const knn = new KnnClassifier({ k: 5 });
  await knn.fit(randomRows(rows, dimensions), new Uint8Array(rows));
  const asked = randomRows(queries, dimensions);
  for (const lane of lanes) {
    const remark =
      lane.backend === 'webgpu' && adapter?.info.isFallbackAdapter ? ', on a software adapter' : '';
    lane.text = 'Running…';
    show(lanes);
    knn.configure({ backend: lane.backend });
    const start = performance.now();
    try {
      lane.answer = await knn.neighbors(asked, {
        signal: AbortSignal.timeout(1000 * TIME_LIMIT_S),
      });
      lane.time = performance.now() - start;
      lane.text = `${Math.round(lane.time).toLocaleString('en')} ms${remark}`;
    } catch (error) {
      lane.text =
        (error as Error).name === 'TimeoutError'
          ? `Stopped after ${TIME_LIMIT_S} s${remark}`
          : 'Not available in this browser';
    }
    knn.dispose();
  }
  show(lanes);
}

export function startRace(): void {
  const select = document.getElementById('course') as HTMLSelectElement;
  const button = document.getElementById('start') as HTMLButtonElement;
  for (const { rows, dimensions, queries } of COURSES) {
    select.add(
      new Option(
        `${rows.toLocaleString('en')} × ${dimensions}, ${queries.toLocaleString('en')} queries`,
      ),
    );
  }
  button.addEventListener('click', () => {
    button.disabled = true;
    void race(COURSES[select.selectedIndex]).finally(() => (button.disabled = false));
  });
  show(startingLanes());
}
