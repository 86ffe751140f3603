import distances from '../../../../shaders/distances.wgsl?raw';
import packed from '../../../../shaders/products-packed.wgsl?raw';
import unpacked from '../../../../shaders/products-unpacked.wgsl?raw';
import { abortable } from '../../../base/scheduling.js';
import { backendError, type GpuProvider } from '../../types.js';
import { requestAdapter } from './adapter.js';
import type { LaneLayout } from './lane.js';
import { FORMATS } from './packing.js';

/** WebGPU's flag values, because in Node their globals need not exist. */
export const USAGE = { mapRead: 1, copyFrom: 4, copyTo: 8, uniform: 64, storage: 128 };

const MAP_READ = 1;

const POLL_MS = 1;

type Kernel = 'manyQueries' | 'oneQuery';

/** Dispatches start at this many terms, and are kept within these bounds. */
const TERMS = { first: 2 ** 27, least: 2 ** 22, most: 2 ** 35 };

/** They grow while they take less than `quick` milliseconds, and shrink beyond `slow`. Windows resets a GPU after 2 s. */
const WORK_MS = { quick: 25, slow: 250 };

const shared = new WeakMap<GpuProvider, Promise<SharedDevice>>();

/** One device for all classifiers on this thread. It is destroyed when the last one lets go. */
export class SharedDevice {
  readonly device: GPUDevice;
  /** The most terms that a dispatch should have, by the times of earlier ones. */
  terms = TERMS.first;
  readonly hasPackedDot: boolean;
  readonly #gone = new AbortController();
  readonly #pipelines = new Map<string, Promise<GPUComputePipeline>>();
  #users = 0;
  #latency = Infinity;

  private constructor(gpu: GpuProvider, device: GPUDevice) {
    this.device = device;
    this.hasPackedDot = !!gpu.wgslLanguageFeatures?.has('packed_4x8_integer_dot_product');
    this.#gone.signal.addEventListener('abort', () => shared.delete(gpu));
    void device.lost.then(({ message }) =>
      this.#gone.abort(new Error(`the device was lost (${message})`)),
    );
  }

  static async acquire(gpu: GpuProvider | undefined): Promise<SharedDevice> {
    if (!gpu) throw backendError('gpu', 'navigator.gpu is missing');
    if (!shared.has(gpu)) shared.set(gpu, SharedDevice.#open(gpu));
    try {
      const owner = await shared.get(gpu)!;
      owner.#users++;
      return owner;
    } catch (error) {
      shared.delete(gpu);
      throw backendError('gpu', error);
    }
  }

  static async #open(gpu: GpuProvider): Promise<SharedDevice> {
    const adapter = await requestAdapter(gpu);
    if (!adapter) throw new Error('there is no adapter');
    return new SharedDevice(gpu, await adapter.requestDevice());
  }

  release(): void {
    if (--this.#users > 0) return;
    this.#gone.abort(new Error('the device was released'));
    this.device.destroy();
  }

  pipeline(kernel: Kernel, { p, format, floatProducts }: LaneLayout): Promise<GPUComputePipeline> {
    const constants = { METRIC: [1, 2, Infinity, p].indexOf(p), FORMAT: FORMATS.indexOf(format) };
    const isPacked = this.hasPackedDot && !floatProducts;
    const key = [kernel, isPacked, ...Object.values(constants)].join();
    if (!this.#pipelines.has(key)) {
      const compute = {
        module: this.device.createShaderModule({
          code: (isPacked ? packed : unpacked) + distances,
        }),
        entryPoint: kernel,
        constants,
      };
      this.#pipelines.set(
        key,
        this.guard(() => this.device.createComputePipelineAsync({ layout: 'auto', compute })),
      );
    }
    return this.#pipelines.get(key)!;
  }

  /** Maps the start of a buffer for reading. Firefox looks for finished work only every 100 ms, or on a submit. */
  async map(buffer: GPUBuffer, bytes: number): Promise<void> {
    const polls = /Firefox/.test(globalThis.navigator?.userAgent);
    const timer = polls ? setInterval(() => this.device.queue.submit([]), POLL_MS) : undefined;
    try {
      await buffer.mapAsync(MAP_READ, 0, bytes);
    } finally {
      clearInterval(timer);
    }
  }

  /** Runs `count` dispatches of up to `terms`, and sizes later ones by their time. A failure tells their size. */
  async timed<T>(terms: number, count: number, dispatch: () => Promise<T>): Promise<T> {
    const [start, allowed, alive] = [performance.now(), this.terms, !this.#gone.signal.aborted];
    const result = await dispatch().catch((error: unknown) => {
      throw backendError('gpu', error, alive ? terms : 0);
    });
    const time = performance.now() - start;
    const work = (time - (this.#latency = Math.min(this.#latency, time))) / count;
    if (work > WORK_MS.slow) this.terms = Math.max(TERMS.least, Math.min(allowed, terms) / 2);
    else if (work < WORK_MS.quick && terms > allowed / 4) {
      this.terms = Math.min(TERMS.most, 4 * allowed);
    }
    return result;
  }

  /**
   * A failed allocation or an invalid dispatch does not throw: it reads back zeros. This turns
   * both, and a lost device, into failures. Errors are caught up to the first pause in `work`.
   */
  async guard<T>(work: () => T | Promise<T>): Promise<T> {
    const indexes = ['validation', 'out-of-memory', 'internal'] as const;
    try {
      for (const index of indexes) this.device.pushErrorScope(index);
      const result = new Promise<T>((resolve) => resolve(work()));
      const checks = indexes.map(async () => {
        const error = await this.device.popErrorScope();
        if (error) throw new Error(error.message);
      });
      return (await abortable(Promise.all([result, ...checks]), this.#gone.signal))[0];
    } catch (error) {
      throw backendError('gpu', error);
    }
  }
}
