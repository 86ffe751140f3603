import { detectSimd } from '../backends/simd/detect.js';
import { adapterKind, defaultGpu } from '../backends/webgpu/adapter.js';
import type { GpuProvider, BackendErrorKind } from '../types.js';
import type { Workload, Machine, Route } from './plan.js';

/** More workers than this are limited by memory bandwidth, and by the thread that feeds them. */
const MAX_WORKERS = 12;

/** A lost device or a dead worker may be bad luck, so each gets this many tries per call. */
const TRIES = 3;

/** What the machine offers, less what has been found not to work. */
export class Capabilities {
  readonly #lost = new Set<'gpu' | 'gpuInWorker' | 'wasmHere' | 'wasmInWorker' | 'workers'>();

  async describe(backend: Workload['backend'], gpu?: GpuProvider): Promise<Machine> {
    const lost = this.#lost;
    const simd = detectSimd();
    const hasWorkers = typeof Worker !== 'undefined' && typeof location !== 'undefined';
    return {
      gpu: lost.has('gpu')
        ? 'failed'
        : backend === 'auto'
          ? await adapterKind(gpu ?? defaultGpu())
          : 'none',
      gpuInWorker: !gpu && !lost.has('gpuInWorker'),
      simd: simd === 'none' ? 'plain' : simd,
      wasmHere: simd !== 'none' && !lost.has('wasmHere'),
      wasmInWorker: simd !== 'none' && !lost.has('wasmInWorker'),
      workers:
        hasWorkers && !lost.has('workers')
          ? Math.min(MAX_WORKERS, navigator.hardwareConcurrency || 1)
          : 0,
      workersBlocked: lost.has('workers'),
    };
  }

  /** Notes that `route` failed for the `times`-th time in one call. True if it is final. */
  learn(kind: BackendErrorKind, route: Route, times: number): boolean {
    const inWorker = route.workers > 0;
    if (kind === 'wasm') this.#lost.add(inWorker ? 'wasmInWorker' : 'wasmHere');
    else if (kind === 'worker-start') this.#lost.add('workers');
    else if (times < TRIES) return false;
    else if (kind === 'worker') this.#lost.add('workers');
    else this.#lost.add(inWorker ? 'gpuInWorker' : 'gpu');
    return true;
  }
}
