import code from '../../../../shaders/distances.wgsl?raw';
import { abortable } from '../../../tasks/scheduling.js';
import { backendError, type GpuProvider } from '../../types.js';
import { isSoftware, requestAdapter } from './adapter.js';

/** WebGPU's flag values, because in Node their globals need not exist. */
export const USAGE = { mapRead: 1, copyFrom: 4, copyTo: 8, uniform: 64, storage: 128 };

export type Kernel = 'manyQueries' | 'oneQuery';

const shared = new WeakMap<GpuProvider, Promise<SharedDevice>>();

/** One device for all classifiers on this thread. It is destroyed when the last one lets go. */
export class SharedDevice {
  readonly device: GPUDevice;
  readonly software: boolean;
  readonly #gone = new AbortController();
  readonly #pipelines = new Map<string, Promise<GPUComputePipeline>>();
  #users = 0;

  private constructor(gpu: GpuProvider, device: GPUDevice, software: boolean) {
    this.device = device;
    this.software = software;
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
    return new SharedDevice(gpu, await adapter.requestDevice(), isSoftware(adapter));
  }

  release(): void {
    if (--this.#users > 0) return;
    this.#gone.abort(new Error('the device was released'));
    this.device.destroy();
  }

  /** `metric` is the shader's `METRIC`. */
  pipeline(kernel: Kernel, metric: number): Promise<GPUComputePipeline> {
    const key = kernel + metric;
    if (!this.#pipelines.has(key)) {
      const compute = {
        module: this.device.createShaderModule({ code }),
        entryPoint: kernel,
        constants: { METRIC: metric },
      };
      this.#pipelines.set(key, this.device.createComputePipelineAsync({ layout: 'auto', compute }));
    }
    return this.guard(() => this.#pipelines.get(key)!);
  }

  /**
   * A failed allocation or an invalid dispatch does not throw: it reads back zeros. This turns
   * both, and a lost device, into failures. Errors are caught up to the first pause in `work`.
   */
  async guard<T>(work: () => T | Promise<T>): Promise<T> {
    const filters = ['validation', 'out-of-memory', 'internal'] as const;
    try {
      for (const filter of filters) this.device.pushErrorScope(filter);
      const result = new Promise<T>((resolve) => resolve(work()));
      const checks = filters.map(async () => {
        const error = await this.device.popErrorScope();
        if (error) throw new Error(error.message);
      });
      return (await abortable(Promise.all([result, ...checks]), this.#gone.signal))[0];
    } catch (error) {
      throw backendError('gpu', error);
    }
  }
}
