import { backendError } from '../../types.js';
import { USAGE, type SharedDevice } from './device.js';
import { BLOCK, relativeError, type Format } from './packing.js';

/** As in the shader: the words before the first result, and those of a hit. */
const HEADER_WORDS = 2;
export const HIT_WORDS = 3;

const MAP_READ = 1;

/** What the lanes of one filter have in common. */
export interface Layout extends Format {
  width: number;
  p: number;
}

export interface Range {
  rows: GPUBuffer;
  firstRow: number;
  rowCount: number;
  queryCount: number;
}

/** The buffers for one group of queries in flight. Make it inside `guard`. */
export class Lane {
  readonly queryCapacity: number;
  /** In words. */
  readonly resultCapacity: number;
  readonly #owner: SharedDevice;
  readonly #layout: Layout;
  readonly #inputs: Record<'range' | 'queries' | 'limits', GPUBuffer>;
  readonly #results: GPUBuffer;
  readonly #readback: GPUBuffer;

  constructor(owner: SharedDevice, layout: Layout, queryCapacity: number, resultCapacity: number) {
    const buffer = (words: number, usage: number): GPUBuffer =>
      owner.device.createBuffer({ size: 4 * words, usage: usage | USAGE.copyTo });
    this.#owner = owner;
    this.#layout = layout;
    this.queryCapacity = queryCapacity;
    this.resultCapacity = resultCapacity;
    this.#inputs = {
      range: buffer(8, USAGE.uniform),
      queries: buffer(queryCapacity * layout.words, USAGE.storage),
      limits: buffer(queryCapacity, USAGE.storage),
    };
    this.#results = buffer(HEADER_WORDS + resultCapacity, USAGE.storage | USAGE.copyFrom);
    this.#readback = buffer(HEADER_WORDS + resultCapacity, USAGE.mapRead);
  }

  setQueries(records: Uint8Array<ArrayBuffer>): Promise<void> {
    const { device } = this.#owner;
    return this.#owner.guard(() => device.queue.writeBuffer(this.#inputs.queries, 0, records));
  }

  /** (lower, upper) for every row, one query after another, in a single trip. */
  async allBounds(range: Range): Promise<Float32Array> {
    const words = await this.#run(range, 2 * range.queryCount * range.rowCount);
    return new Float32Array(words.buffer, 4 * HEADER_WORDS);
  }

  /** The pairs within the limits, or nothing if they did not all fit. More than `expected` cost a second trip. */
  async hits(
    range: Range,
    limits: Float32Array<ArrayBuffer>,
    expected: number,
  ): Promise<Uint32Array | undefined> {
    let words = await this.#run(range, Math.min(this.resultCapacity, HIT_WORDS * expected), limits);
    const length = HIT_WORDS * words[0];
    if (length > this.resultCapacity) return undefined;
    if (HEADER_WORDS + length > words.length) words = await this.#read(length);
    return words.subarray(HEADER_WORDS, HEADER_WORDS + length);
  }

  destroy(): void {
    for (const buffer of [...Object.values(this.#inputs), this.#results, this.#readback]) {
      buffer.destroy();
    }
  }

  async #run(
    range: Range,
    length: number,
    limits?: Float32Array<ArrayBuffer>,
  ): Promise<Uint32Array> {
    const owner = this.#owner;
    const { device } = owner;
    const { words, width, p, codes, maxError } = this.#layout;
    const { rows, firstRow, rowCount, queryCount } = range;
    const pipeline = await owner.pipeline(limits ? 'manyQueries' : 'oneQuery', p, codes);
    const tiles = [
      Math.ceil(rowCount / BLOCK),
      limits ? Math.ceil(queryCount / BLOCK) : queryCount,
    ] as const;
    const fields = Uint32Array.of(words, firstRow, rowCount, queryCount, 0, 0, 0, 0);
    new Float32Array(fields.buffer).set(
      [Number.isFinite(p) ? p : 1, relativeError(width, p), maxError],
      4,
    );
    const { range: uniform, queries } = this.#inputs;
    const bound = [uniform, rows, queries, this.#results, ...(limits ? [this.#inputs.limits] : [])];
    const encode = (encoder: GPUCommandEncoder): void => {
      device.queue.writeBuffer(uniform, 0, fields);
      if (limits) device.queue.writeBuffer(this.#inputs.limits, 0, limits);
      encoder.clearBuffer(this.#results, 0, 4 * HEADER_WORDS);
      const entries = bound.map((buffer, binding) => ({ binding, resource: { buffer } }));
      const pass = encoder.beginComputePass();
      pass.setPipeline(pipeline);
      pass.setBindGroup(
        0,
        device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }),
      );
      pass.dispatchWorkgroups(...tiles);
      pass.end();
    };
    const terms = rowCount * termsPerRow(this.#layout, queryCount, !!limits);
    const result = await owner.timed(terms, () => this.#read(length, encode));
    if (result[1] !== tiles[0] * tiles[1])
      {throw backendError('gpu', 'the shader did not run to its end');}
    return result;
  }

  #read(length: number, before?: (encoder: GPUCommandEncoder) => void): Promise<Uint32Array> {
    const { device } = this.#owner;
    const bytes = 4 * (HEADER_WORDS + length);
    return this.#owner.guard(async () => {
      const encoder = device.createCommandEncoder();
      before?.(encoder);
      encoder.copyBufferToBuffer(this.#results, 0, this.#readback, 0, bytes);
      device.queue.submit([encoder.finish()]);
      await this.#readback.mapAsync(MAP_READ, 0, bytes);
      const words = new Uint32Array(this.#readback.getMappedRange(0, bytes)).slice();
      this.#readback.unmap();
      return words;
    });
  }
}

/** The work that a row adds to a dispatch, in units of one product of codes. */
export function termsPerRow({ width, p, codes }: Layout, queries: number, tiled: boolean): number {
  const cost = p === 2 && codes ? 1 : [1, 2, Infinity].includes(p) ? 2 : 16;
  return cost * width * (tiled ? BLOCK * Math.ceil(queries / BLOCK) : queries);
}
