/** Times a GPU on blank rows, before any real ones are uploaded. */
import type { GpuProvider } from '../../types.js';
import { SharedDevice, USAGE } from './device.js';
import { Lane, termsPerRow } from './lane.js';
import { BLOCK, NO_LIMIT } from './packing.js';
import { mishapsOf } from './provider.js';

export interface Gauge {
  /** The milliseconds that the smallest dispatch takes to come back. */
  latency: number;
  /** Coordinates compared per millisecond. */
  rate: number;
}

const WIDTH = 256;
const WORDS = 8 + WIDTH / 4;

/** Each step doubles the rows and the queries, from one block of each. */
const STEPS = 6;

/** A dispatch that takes this many milliseconds beyond the latency, and half as much again as that, tells the rate. */
const TELLING = 4;

async function measure(gpu: GpuProvider, p: number): Promise<Gauge> {
  const owner = await SharedDevice.acquire(gpu);
  const layout = { codes: true, words: WORDS, maxError: NO_LIMIT, width: WIDTH, p };
  const most = BLOCK << STEPS;
  const made: { destroy(): void }[] = [];
  try {
    const [rows, lane] = await owner.guard(() => {
      const buffer = owner.device.createBuffer({ size: 4 * WORDS * most, usage: USAGE.storage });
      return [buffer, new Lane(owner, layout, most, BLOCK)] as const;
    });
    made.push(rows, lane);
    const time = async (size: number): Promise<number> => {
      const start = performance.now();
      const range = { rows, firstRow: 0, rowCount: size, queryCount: size };
      await lane.hits(range, new Float32Array(size).fill(-1), 0);
      return performance.now() - start;
    };
    // The first one compiles the shader.
    const latency = Math.min(await time(BLOCK), await time(BLOCK));
    const allowed = mishapsOf(gpu).maxTerms ?? Infinity;
    for (let size = 2 * BLOCK; ; size *= 2) {
      const work = (await time(size)) - latency;
      const last = size === most || 4 * size * termsPerRow(layout, size, true) > allowed;
      if (last || work > Math.max(TELLING, latency / 2)) {
        return { latency, rate: (size * size * WIDTH) / Math.max(work, TELLING / 4) };
      }
    }
  } finally {
    for (const each of made) each.destroy();
    owner.release();
  }
}

const gauges = new WeakMap<GpuProvider, Map<number, Promise<Gauge>>>();

/** For the norm of order `p`. It is measured once in the life of a page. */
export function gaugeOf(gpu: GpuProvider, p: number): Promise<Gauge> {
  if (!gauges.has(gpu)) gauges.set(gpu, new Map());
  const known = gauges.get(gpu)!;
  if (!known.has(p)) {
    known.set(p, measure(gpu, p));
    known.get(p)!.catch(() => known.delete(p));
  }
  return known.get(p)!;
}
