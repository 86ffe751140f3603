/** Microbenchmarks that time a GPU before any rows are uploaded: first its bare arithmetic, and if that is promising, the real shader. */
import peak from '../../../../shaders/peak.wgsl?raw';
import type { GpuProvider } from '../../types.js';
import { SharedDevice, USAGE } from './device.js';
import { GpuLane, termsPerRow } from './lane.js';
import { BLOCK, NO_LIMIT, type RecordFormat } from './packing.js';
import { gpuFailuresOf } from './provider.js';

export interface GpuSpeed {
  /** The milliseconds that the smallest dispatch takes to come back. */
  latency: number;
  /** Coordinates compared per millisecond. */
  rate: number;
  /** Set if the shader was faster on floats than with the packed dot product. */
  floatProducts?: boolean;
}

/** The first step has this many terms, and each further one four times as many. */
const FIRST_TERMS = 2 ** 20;
const STEPS = 6;

/** The milliseconds beyond the latency from which a dispatch may tell the rate, and after which none is larger. */
const TELLING = 4;
const LONGEST = 400;

const PEAK_WORKGROUP_TERMS = 2 ** 18;

/** One block of blank rows and one of queries make the first step. */
const WIDTH = FIRST_TERMS / BLOCK ** 2;
const WORDS = 8 + WIDTH / 4;

/** `run` does a step. Each of its terms counts for `cost` against the size of a dispatch. */
interface Microbenchmark {
  run(step: number): Promise<unknown>;
  cost: number;
  made: { destroy(): void }[];
  floatProducts?: boolean;
}

async function peakTrial(owner: SharedDevice): Promise<Microbenchmark> {
  const { device } = owner;
  const [values, readback, pipeline] = await owner.guard(() =>
    Promise.all([
      device.createBuffer({ size: 2048, usage: USAGE.storage | USAGE.copyFrom }),
      device.createBuffer({ size: 4, usage: USAGE.mapRead | USAGE.copyTo }),
      device.createComputePipelineAsync({
        layout: 'auto',
        compute: { module: device.createShaderModule({ code: peak }), entryPoint: 'peak' },
      }),
    ]),
  );
  const dispatch = async (step: number): Promise<void> => {
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    const entries = [{ binding: 0, resource: { buffer: values } }];
    pass.setPipeline(pipeline);
    pass.setBindGroup(
      0,
      device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }),
    );
    pass.dispatchWorkgroups((FIRST_TERMS * 4 ** step) / PEAK_WORKGROUP_TERMS, 1);
    pass.end();
    encoder.copyBufferToBuffer(values, 1024, readback, 0, 4);
    device.queue.submit([encoder.finish()]);
    await owner.map(readback, 4);
    readback.unmap();
  };
  return { run: (step) => owner.guard(() => dispatch(step)), cost: 1, made: [values, readback] };
}

async function shaderTrial(
  owner: SharedDevice,
  p: number,
  floatProducts?: boolean,
): Promise<Microbenchmark> {
  const records: RecordFormat = { format: 'codes', words: WORDS, maxError: NO_LIMIT };
  const layout = { ...records, width: WIDTH, p, floatProducts };
  const most = BLOCK << STEPS;
  const [rows, lane] = await owner.guard(() => {
    const buffer = owner.device.createBuffer({ size: 4 * WORDS * most, usage: USAGE.storage });
    return [buffer, new GpuLane(owner, layout, most, BLOCK)] as const;
  });
  const run = (step: number): Promise<unknown> =>
    lane.hits(
      { rows, firstRow: 0, rowCount: BLOCK << step },
      new Float32Array(BLOCK << step).fill(-1),
      0,
    );
  return { run, cost: termsPerRow(layout, 1, false) / WIDTH, made: [rows, lane], floatProducts };
}

async function measure(gpu: GpuProvider, trial: Microbenchmark): Promise<GpuSpeed> {
  const { run, cost, made, floatProducts } = trial;
  try {
    const time = async (step: number): Promise<number> => {
      const start = performance.now();
      await run(step);
      return performance.now() - start;
    };
    // The first one may also compile.
    const latency = Math.min(await time(0), await time(0));
    const allowed = gpuFailuresOf(gpu).maxTerms ?? Infinity;
    for (let step = 1, before = 0; ; step++) {
      const [terms, work] = [FIRST_TERMS * 4 ** step, (await time(step)) - latency];
      const last = step === STEPS || work > LONGEST || 4 * terms * cost > allowed;
      // A busy thread hears late of any dispatch, so a time counts only once it grows with the work.
      if (last || (before > Math.max(TELLING, latency / 4) && work > 2.5 * before)) {
        return { latency, rate: terms / Math.max(work, 0.25), floatProducts };
      }
      before = work;
    }
  } finally {
    for (const each of made) each.destroy();
  }
}

/** A browser lists the packed dot product even where the GPU only emulates it, as Apple's do. So both ways are timed. */
async function measureFaster(gpu: GpuProvider, p?: number): Promise<GpuSpeed> {
  const owner = await SharedDevice.acquire(gpu);
  try {
    if (p === undefined) return await measure(gpu, await peakTrial(owner));
    const first = await measure(gpu, await shaderTrial(owner, p));
    if (p !== 2 || !owner.hasPackedDot) return first;
    const second = await measure(gpu, await shaderTrial(owner, p, true));
    return second.rate > first.rate ? second : first;
  } finally {
    owner.release();
  }
}

const measured = new WeakMap<GpuProvider, Map<number | undefined, Promise<GpuSpeed>>>();

/** The speed of the shader for the norm of order `p`, or without `p` that of bare arithmetic. Each is measured once in the life of a page. */
export function benchmarkGpu(gpu: GpuProvider, p?: number): Promise<GpuSpeed> {
  if (!measured.has(gpu)) measured.set(gpu, new Map());
  const known = measured.get(gpu)!;
  if (!known.has(p)) {
    known.set(p, measureFaster(gpu, p));
    known.get(p)!.catch(() => known.delete(p));
  }
  return known.get(p)!;
}
