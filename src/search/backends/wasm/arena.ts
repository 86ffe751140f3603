import { backendError } from '../../types.js';

/** The functions that a module exports, which its AssemblyScript documents. All arguments are numbers. */
export type Exports<Name extends string> = Record<Name, (...args: number[]) => number>;

export const IMPORTS = { host: { pow: Math.pow } };

const PAGE_BYTES = 65536;

/** Addresses cross into JavaScript as signed 32-bit integers. */
const MAX_BYTES = 2 ** 31 - PAGE_BYTES;

export function roundUp(value: number, multiple: number): number {
  return Math.ceil(value / multiple) * multiple;
}

/** One instance of a module with its own memory, which is freed when the arena is dropped. */
export class WasmArena<Kernels = unknown> {
  readonly kernels: Kernels;
  readonly #memory: WebAssembly.Memory;
  /** Address 0 means "none" to the kernels. */
  #used = 64;

  constructor(exports: WebAssembly.Exports) {
    this.kernels = exports as Kernels;
    this.#memory = exports.memory as WebAssembly.Memory;
  }

  /** `allocate` for each entry, with one growth of the memory. */
  allocateAll<Name extends string>(sizes: Record<Name, number>): Record<Name, number> {
    const entries = Object.entries<number>(sizes);
    let end = this.allocate(entries.reduce((sum, [, bytes]) => sum + roundUp(bytes, 64), 0));
    const placed = entries.map(([name, bytes]) => [
      name,
      (end += roundUp(bytes, 64)) - roundUp(bytes, 64),
    ]);
    return Object.fromEntries(placed);
  }

  /** Returns zeroed memory, aligned to a cache line. Views made before this call become stale. */
  allocate(bytes: number): number {
    const address = this.#used;
    this.#used += roundUp(bytes, 64);
    const missing = this.#used - this.#memory.buffer.byteLength;
    try {
      if (this.#used > MAX_BYTES) throw new RangeError('the index needs more than 2 GB');
      if (missing > 0) this.#memory.grow(Math.ceil(missing / PAGE_BYTES));
    } catch (error) {
      throw backendError('wasm', `WebAssembly ran out of memory (${(error as Error).message})`);
    }
    return address;
  }

  u8(address: number, length: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.#memory.buffer, address, length);
  }

  i32(address: number, length?: number): Int32Array {
    return new Int32Array(this.#memory.buffer, address, length);
  }

  u32(address: number, length: number): Uint32Array {
    return new Uint32Array(this.#memory.buffer, address, length);
  }

  f32(address: number, length?: number): Float32Array {
    return new Float32Array(this.#memory.buffer, address, length);
  }

  f64(address: number, length: number): Float64Array {
    return new Float64Array(this.#memory.buffer, address, length);
  }
}
