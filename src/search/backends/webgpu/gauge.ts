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

/** The milliseconds beyond the latency from which a dispatch may tell the rate, and after which none is larger. */
const TELLING = 4;
const LONGEST = 400;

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
    for (let size = 2 * BLOCK, before = Infinity; ; size *= 2) {
      const work = (await time(size)) - latency;
      const last =
        size === most || work > LONGEST || 4 * size * termsPerRow(layout, size, true) > allowed;
      // A busy thread hears late of any dispatch, so a time counts only once it grows with the work.
      if (last || (before > Math.max(TELLING, latency / 4) && work > 2.5 * before)) {
        return { latency, rate: (size * size * WIDTH) / Math.max(work, 1) };
      }
      before = work;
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
