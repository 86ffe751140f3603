import { backendError } from '../../types.js';
import { USAGE, type SharedDevice } from './device.js';
import { BLOCK, relativeError, type RecordFormat } from './packing.js';

/** As in the shader: the words before the first result, and those of a hit. */
const HEADER_WORDS = 2;
export const HIT_WORDS = 3;

/** What the lanes of one index have in common. */
export interface LaneLayout extends RecordFormat {
  width: number;
  p: number;
  /** Whether codes are multiplied as floats, even where the packed dot product exists. */
  floatProducts?: boolean;
}

export interface RowRange {
  rows: GPUBuffer;
  firstRow: number;
  rowCount: number;
}

/** The buffers for one group of queries in flight. Make it inside `guard`. */
export class GpuLane {
  readonly queryCapacity: number;
  /** In words. */
  readonly resultCapacity: number;
  readonly #owner: SharedDevice;
  readonly #layout: LaneLayout;
  readonly #inputs: Record<'range' | 'queries' | 'limits', GPUBuffer>;
  readonly #results: GPUBuffer;
  readonly #readback: GPUBuffer;

  constructor(
    owner: SharedDevice,
    layout: LaneLayout,
    queryCapacity: number,
    resultCapacity: number,
  ) {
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

  /** (lower, upper) for every row of each range in turn, one query after another, in a single trip. */
  async allBounds(ranges: RowRange[], queryCount: number): Promise<Float32Array> {
    const rows = ranges.reduce((sum, { rowCount }) => sum + rowCount, 0);
    const words = await this.#run(ranges, queryCount, 2 * queryCount * rows);
    return new Float32Array(words.buffer, 4 * HEADER_WORDS);
  }

  /** The pairs within the limits, or undefined if they did not all fit. More than `expected` cost a second trip. */
  async hits(
    range: RowRange,
    limits: Float32Array<ArrayBuffer>,
    expected: number,
  ): Promise<Uint32Array | undefined> {
    const firstRead = Math.min(this.resultCapacity, HIT_WORDS * expected);
    let words = await this.#run([range], limits.length, firstRead, limits);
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

  /** Each range is submitted on its own, so that none holds the GPU for long. */
  async #run(
    ranges: RowRange[],
    queryCount: number,
    length: number,
    limits?: Float32Array<ArrayBuffer>,
  ): Promise<Uint32Array> {
    const owner = this.#owner;
    const { device } = owner;
    const { words, width, p, maxError } = this.#layout;
    const { range: uniform, queries } = this.#inputs;
    const pipeline = await owner.pipeline(limits ? 'manyQueries' : 'oneQuery', this.#layout);
    const queryTiles = limits ? Math.ceil(queryCount / BLOCK) : queryCount;
    const fields = new Uint32Array(8);
    new Float32Array(fields.buffer).set(
      [Number.isFinite(p) ? p : 1, relativeError(width, p), maxError],
      5,
    );
    let workgroups = 0;
    const submit = (): void => {
      let firstResult = 0;
      if (limits) device.queue.writeBuffer(this.#inputs.limits, 0, limits);
      for (const { rows, firstRow, rowCount } of ranges) {
        fields.set([words, firstRow, rowCount, queryCount, firstResult]);
        device.queue.writeBuffer(uniform, 0, fields);
        const encoder = device.createCommandEncoder();
        if (workgroups === 0) encoder.clearBuffer(this.#results, 0, 4 * HEADER_WORDS);
        const bound = [uniform, rows, queries, this.#results];
        if (limits) bound.push(this.#inputs.limits);
        const entries = bound.map((buffer, binding) => ({ binding, resource: { buffer } }));
        const pass = encoder.beginComputePass();
        pass.setPipeline(pipeline);
        pass.setBindGroup(
          0,
          device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }),
        );
        pass.dispatchWorkgroups(Math.ceil(rowCount / BLOCK), queryTiles);
        pass.end();
        device.queue.submit([encoder.finish()]);
        workgroups += Math.ceil(rowCount / BLOCK) * queryTiles;
        firstResult += 2 * queryCount * rowCount;
      }
    };
    const terms = ranges[0].rowCount * termsPerRow(this.#layout, queryCount, !!limits);
    const result = await owner.timed(terms, ranges.length, () => this.#read(length, submit));
    if (result[1] !== workgroups) throw backendError('gpu', 'the shader did not run to its end');
    return result;
  }

  #read(length: number, before?: () => void): Promise<Uint32Array> {
    const { device } = this.#owner;
    const bytes = 4 * (HEADER_WORDS + length);
    return this.#owner.guard(async () => {
      before?.();
      const encoder = device.createCommandEncoder();
      encoder.copyBufferToBuffer(this.#results, 0, this.#readback, 0, bytes);
      device.queue.submit([encoder.finish()]);
      await this.#owner.map(this.#readback, bytes);
      const words = new Uint32Array(this.#readback.getMappedRange(0, bytes)).slice();
      this.#readback.unmap();
      return words;
    });
  }
}

/** The work that a row adds to a dispatch, in units of one product of codes. */
export function termsPerRow(
  { width, p, format }: LaneLayout,
  queries: number,
  tiled: boolean,
): number {
  const cost = p === 2 && format !== 'floats' ? 1 : [1, 2, Infinity].includes(p) ? 2 : 16;
  return cost * width * (tiled ? BLOCK * Math.ceil(queries / BLOCK) : queries);
}
