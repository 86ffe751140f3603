import loaders from 'virtual:kernels';
import { backendError, type Simd } from '../../types.js';

/** The exports of `assembly/index.ts`, which documents them. All arguments are numbers. */
export type Kernels = Record<
  | 'widen'
  | 'scale'
  | 'normalize'
  | 'toFrame'
  | 'quantise'
  | 'startSketch'
  | 'interleave'
  | 'multiply'
  | 'dot'
  | 'addMultiple'
  | 'refine'
  | 'setFineQueries'
  | 'setDenseLayer'
  | 'setFullLayer'
  | 'setOrder'
  | 'setHidden'
  | 'setScratch'
  | 'sweep'
  | 'copyRow'
  | 'setTiles'
  | 'storeKeys'
  | 'findHomes',
  (...args: number[]) => number
>;

const PAGE_BYTES = 65536;

/** Addresses cross into JavaScript as signed 32-bit integers. */
const MAX_BYTES = 2 ** 31 - PAGE_BYTES;

const modules = new Map<string, Promise<WebAssembly.Module>>();

async function load(name: string): Promise<WebAssembly.Module> {
  const { default: base64 } = await loaders[name]();
  return WebAssembly.compile(Uint8Array.from(atob(base64), (c) => c.charCodeAt(0)));
}

function compile(name: string): Promise<WebAssembly.Module> {
  if (!modules.has(name)) modules.set(name, load(name));
  return modules.get(name)!;
}

/** One instance of the kernels with its own memory, which is freed when the arena is dropped. */
export class WasmArena {
  readonly kernels: Kernels;
  readonly #memory: WebAssembly.Memory;
  /** Address 0 means "none" to the kernels. */
  #used = 64;

  private constructor(exports: WebAssembly.Exports) {
    this.kernels = exports as Kernels;
    this.#memory = exports.memory as WebAssembly.Memory;
  }

  /** Other Minkowski orders are filtered through L_1. */
  static async open(p: number, simd: Simd): Promise<WasmArena> {
    const order = p === 2 ? 2 : p === Infinity ? 0 : 1;
    try {
      const module = await compile(`${order}-${order === 0 ? 'plain' : simd}`);
      return new WasmArena(
        (await WebAssembly.instantiate(module, { sweep: { pow: Math.pow } })).exports,
      );
    } catch (error) {
      const forbidden = /Security Policy|CSP|unsafe-eval/.test(String(error));
      throw backendError(
        'wasm',
        forbidden
          ? 'the page’s policy forbids WebAssembly'
          : `WebAssembly could not start (${(error as Error).message})`,
      );
    }
  }

  /** Returns zeroed memory, aligned to a cache line. Views made before this call become stale. */
  allocate(bytes: number): number {
    const address = this.#used;
    this.#used += Math.ceil(bytes / 64) * 64;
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

  f32(address: number, length?: number): Float32Array {
    return new Float32Array(this.#memory.buffer, address, length);
  }

  f64(address: number, length: number): Float64Array {
    return new Float64Array(this.#memory.buffer, address, length);
  }
}
