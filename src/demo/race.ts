import { html, nothing, render } from 'lit';
import { KnnClassifier, type Backend, type KnnError, type Neighbors } from '../index.js';
import { copiesText } from './copy.js';

const COURSES = [
  { rows: 20_000, dimensions: 64, queries: 500 },
  { rows: 200_000, dimensions: 3, queries: 5000 },
  { rows: 50_000, dimensions: 256, queries: 1000 },
];

const NAMES: Record<Backend, string> = {
  scan: 'CPU scan',
  kdtree: 'KD-tree',
  webgpu: 'WebGPU',
  auto: 'Automatic',
};
const K = 5;
const TIME_LIMIT_S = 8;

type Course = (typeof COURSES)[number];

interface RaceLane {
  backend: Backend;
  text: string;
  /** Why `auto` chose as it did. */
  reason?: string;
  time?: number;
  answer?: Neighbors;
}

function randomRows(count: number, dimensions: number): { data: Float32Array; dimensions: number } {
  const data = new Float32Array(count * dimensions);
  for (let i = 0; i < data.length; i++) data[i] = Math.random();
  return { data, dimensions };
}

function verdict(lanes: RaceLane[]): string {
  const [first, ...others] = lanes.flatMap(({ answer }) => answer ?? []);
  if (others.length === 0) return '';
  const same = others.every(({ ids, distances }) =>
    ids.every((id, i) => id === first.ids[i] && distances[i] === first.distances[i]),
  );
  return same
    ? `The ${others.length + 1} that finished agree on every neighbour and every bit of every distance.`
    : 'The answers differ, which is a fault.';
}

function show(lanes: RaceLane[]): void {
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

function startingLanes(): RaceLane[] {
  return (Object.keys(NAMES) as Backend[]).map((backend) => ({ backend, text: 'Waiting' }));
}

/** Without an adapter the CPU's lanes still run. */
async function adapterInfo(): Promise<GPUAdapterInfo | undefined> {
  const asked = navigator.gpu?.requestAdapter({ powerPreference: 'high-performance' });
  return (await asked?.catch(() => null))?.info;
}

function courseName({ rows, dimensions, queries }: Course): string {
  return `${rows.toLocaleString('en')} × ${dimensions}, ${queries.toLocaleString('en')} queries`;
}

function report(course: Course, lanes: RaceLane[], adapter?: GPUAdapterInfo): string {
  const name =
    adapter &&
    [adapter.vendor, adapter.architecture, adapter.device, adapter.description]
      .filter(Boolean)
      .join(' ');
  return [
    `knn-classifier race: ${courseName(course)}, k = ${K}`,
    ...lanes.map(
      ({ backend, text, reason }) => `${NAMES[backend]}: ${text}${reason ? ` (${reason})` : ''}`,
    ),
    verdict(lanes) || 'Too few finished to compare their answers.',
    `Adapter: ${adapter ? name || 'unnamed' : 'none'}`,
    `Cores: ${navigator.hardwareConcurrency}`,
    `Browser: ${navigator.userAgent}`,
  ].join('\n');
}

function failure(error: KnnError, remark: string): string {
  if (error.name === 'TimeoutError') return `Stopped after ${TIME_LIMIT_S} s${remark}`;
  return `Could not run: ${error.code === 'webgpuFailed' ? error.values.detail : error.message}`;
}

/** Resolves to its figures as text. */
async function race(course: Course): Promise<string> {
  const { rows, dimensions, queries } = course;
  const lanes = startingLanes();
  const adapter = await adapterInfo();
  const knn = new KnnClassifier({ k: K });
  await knn.fit(randomRows(rows, dimensions), new Uint8Array(rows));
  const asked = randomRows(queries, dimensions);
  for (const lane of lanes) {
    const remark =
      lane.backend === 'webgpu' && adapter?.isFallbackAdapter ? ', on a software adapter' : '';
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
      if (lane.backend === 'auto') lane.reason = knn.backendReason;
    } catch (error) {
      lane.text = failure(error as KnnError, remark);
    }
    knn.dispose();
  }
  show(lanes);
  return report(course, lanes, adapter);
}

export function startRace(): void {
  const select = document.getElementById('course') as HTMLSelectElement;
  const button = document.getElementById('start') as HTMLButtonElement;
  const copy = document.getElementById('copy-race') as HTMLButtonElement;
  const figures = document.getElementById('race-report')!;
  for (const course of COURSES) select.add(new Option(courseName(course)));
  button.addEventListener('click', () => {
    button.disabled = copy.disabled = figures.hidden = true;
    void race(COURSES[select.selectedIndex])
      .then((text) => {
        figures.textContent = text;
        copy.disabled = false;
      })
      .finally(() => (button.disabled = false));
  });
  copiesText(copy, figures);
  show(startingLanes());
}
