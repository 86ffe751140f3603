import { detectSimd } from '../backends/wasm/detect.js';
import { defaultGpu } from '../backends/webgpu/provider.js';
import type { BackendFailure, GpuProvider } from '../types.js';
import { hasWebWorkers, MAX_WORKERS, threadCount } from '../workers/platform.js';
import type { Plan } from './plan.js';
import type { Machine } from './routes.js';

/** A lost device or a dead worker may be bad luck, so each gets this many tries per call. */
const TRIES = 3;

/** What the machine offers, less what has been found not to work. */
export class Capabilities {
  /** What has failed for good, with the message of each failure. */
  readonly #lost: Partial<
    Record<'gpuInWorker' | 'wasmHere' | 'wasmInWorker' | 'workers' | 'tree', string>
  > = {};

  describe(gpu?: GpuProvider): Machine {
    const { gpuInWorker, wasmHere, wasmInWorker, workers, tree } = this.#lost;
    const simd = detectSimd();
    const noSimd = simd === 'none' ? 'this browser has no WebAssembly SIMD' : undefined;
    return {
      gpu: !!(gpu ?? defaultGpu()),
      gpuInWorker: !gpu && !gpuInWorker && hasWebWorkers(),
      simd,
      wasmHere: !noSimd && !wasmHere,
      wasmInWorker: !noSimd && !wasmInWorker,
      workers: workers ? 0 : Math.min(MAX_WORKERS, threadCount()),
      lost: { workers, tree, wasm: noSimd ?? wasmInWorker ?? wasmHere },
    };
  }

  /** Notes that `route` failed for the `times`-th time in one call. False if nothing is left to try. */
  recordFailure({ kind, message }: BackendFailure, route: Plan, times: number): boolean {
    // The tree in JavaScript allocates as its WebAssembly does, and fails alike.
    if (kind.endsWith('wasm') && (route.trial ?? route.simd) === 'none') this.#lost.tree = message;
    else if (kind === 'wasm') this.#lost.wasmHere = message;
    else if (kind === 'worker-wasm') this.#lost.wasmInWorker = message;
    else if (kind !== 'worker-start' && times < TRIES) return true;
    else if (kind !== 'gpu') this.#lost.workers = message;
    else if (route.workers > 0) this.#lost.gpuInWorker = message;
    else return false;
    return true;
  }
}
