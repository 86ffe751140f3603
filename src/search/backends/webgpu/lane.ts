import { backendError } from '../../types.js';
import { USAGE, type SharedDevice } from './device.js';
import { BLOCK } from './packing.js';

/** A hit, and the header before the first, are each two 32-bit words. */
const HIT_BYTES = 8;
const MAP_READ = 1;

export interface Dispatch {
  pipeline: GPUComputePipeline;
  /** Workgroups along the query axis. */
  queryTiles: number;
  rows: GPUBuffer;
  width: number;
  p: number;
  firstRow: number;
  rowCount: number;
  limits: Float32Array<ArrayBuffer>;
  /** How many hits to read back along with their count. More cost a second read. */
  expectedHits: number;
}

/** The buffers for one group of queries in flight. Make it inside `guard`. */
export class Lane {
  readonly queryCapacity: number;
  readonly hitCapacity: number;
  readonly #owner: SharedDevice;
  readonly #inputs: Record<'range' | 'queries' | 'limits', GPUBuffer>;
  readonly #hits: GPUBuffer;
  readonly #readback: GPUBuffer;

  constructor(owner: SharedDevice, width: number, queryCapacity: number, hitCapacity: number) {
    const buffer = (size: number, usage: number): GPUBuffer =>
      owner.device.createBuffer({ size, usage: usage | USAGE.copyTo });
    this.#owner = owner;
    this.queryCapacity = queryCapacity;
    this.hitCapacity = hitCapacity;
    this.#inputs = {
      range: buffer(32, USAGE.uniform),
      queries: buffer(4 * queryCapacity * width, USAGE.storage),
      limits: buffer(4 * queryCapacity, USAGE.storage),
    };
    this.#hits = buffer(HIT_BYTES * (hitCapacity + 1), USAGE.storage | USAGE.copyFrom);
    this.#readback = buffer(HIT_BYTES * (hitCapacity + 1), USAGE.mapRead);
  }

  setQueries(packed: Float32Array<ArrayBuffer>): Promise<void> {
    return this.#owner.guard(() =>
      this.#owner.device.queue.writeBuffer(this.#inputs.queries, 0, packed),
    );
  }

  /** Returns the hits as pairs of words, or nothing if they did not all fit. */
  async run(dispatch: Dispatch): Promise<Uint32Array | undefined> {
    const rowTiles = Math.ceil(dispatch.rowCount / BLOCK);
    const expected = Math.min(this.hitCapacity, dispatch.expectedHits);
    let words = await this.#read(expected, (encoder) => this.#encode(encoder, dispatch, rowTiles));
    const [count, finishedWorkgroups] = words;
    if (finishedWorkgroups !== rowTiles * dispatch.queryTiles) {
      throw backendError('gpu', 'the shader did not run to its end');
    }
    if (count > this.hitCapacity) return undefined;
    if (count > expected) words = await this.#read(count);
    return words.subarray(2, 2 + 2 * count);
  }

  destroy(): void {
    for (const buffer of [...Object.values(this.#inputs), this.#hits, this.#readback]) {
      buffer.destroy();
    }
  }

  #encode(encoder: GPUCommandEncoder, dispatch: Dispatch, rowTiles: number): void {
    const { device } = this.#owner;
    const { range, queries, limits } = this.#inputs;
    const fields = Uint32Array.of(
      dispatch.width,
      dispatch.firstRow,
      dispatch.rowCount,
      dispatch.limits.length,
      0,
    );
    new Float32Array(fields.buffer)[4] = Number.isFinite(dispatch.p) ? dispatch.p : 1;
    device.queue.writeBuffer(range, 0, fields);
    device.queue.writeBuffer(limits, 0, dispatch.limits);
    encoder.clearBuffer(this.#hits, 0, HIT_BYTES);
    const entries = [range, dispatch.rows, queries, limits, this.#hits].map((buffer, binding) => ({
      binding,
      resource: { buffer },
    }));
    const pass = encoder.beginComputePass();
    pass.setPipeline(dispatch.pipeline);
    pass.setBindGroup(
      0,
      device.createBindGroup({ layout: dispatch.pipeline.getBindGroupLayout(0), entries }),
    );
    pass.dispatchWorkgroups(rowTiles, dispatch.queryTiles);
    pass.end();
  }

  #read(hits: number, before?: (encoder: GPUCommandEncoder) => void): Promise<Uint32Array> {
    const { device } = this.#owner;
    const bytes = HIT_BYTES * (hits + 1);
    return this.#owner.guard(async () => {
      const encoder = device.createCommandEncoder();
      before?.(encoder);
      encoder.copyBufferToBuffer(this.#hits, 0, this.#readback, 0, bytes);
      device.queue.submit([encoder.finish()]);
      await this.#readback.mapAsync(MAP_READ, 0, bytes);
      const words = new Uint32Array(this.#readback.getMappedRange(0, bytes)).slice();
      this.#readback.unmap();
      return words;
    });
  }
}
