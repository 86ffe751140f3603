/**
 * The WebGPU filter. The shader computes every distance, but a whole distance matrix would take
 * longer to read back than to compute. So rows are visited in growing ranges, and each dispatch
 * reports only the distances within the limits that the earlier ranges have established.
 */
import { inBlocks, yieldIfDue } from '../../../tasks/scheduling.js';
import { shuffle } from '../../data/sampling.js';
import { transformRows, type Space } from '../../metrics/space.js';
import {
  closeAll,
  backendError,
  type QueryBatch,
  type Candidates,
  type Filter,
  type FilterSource,
} from '../../types.js';
import { fitFrame, FRAME_BOUND, type Frame } from '../frame.js';
import { SharedDevice, USAGE } from './device.js';
import { Lane } from './lane.js';
import { absoluteError, BLOCK, pack, relativeError, sizeInFrame } from './packing.js';

/** As in the shader: a hit names its row within the range in this many bits. */
const ROW_BITS = 20;

/** Two lanes, so that the GPU works on one while the CPU ranks the other. */
const LANES = 2;
const LANE_QUERIES = 1024;
const HITS_PER_QUERY = 1024;

/** Up to this many queries, a 64-query tile would be mostly padding. */
const FEW_QUERIES = 8;

/** Each range is this many times the rows before it, and so yields about that many times k hits. */
const RANGE_GROWTH = 7;

/** Terms per dispatch: a few tenths of a second on a weak GPU, or on a software adapter. */
const HARDWARE_TERMS = 2 ** 33;
const SOFTWARE_TERMS = 2 ** 27;
const MINKOWSKI_COST = 8;

const UPLOAD_BYTES = 1 << 21;

/** Stands for an infinite limit, which WGSL may assume never occurs. */
const NO_LIMIT = 3e38;

/** As many rows as fit one storage binding. */
interface Segment {
  buffer: GPUBuffer;
  rows: Uint32Array;
}

interface OpenQuery {
  list: Candidates;
  absolute: number;
  /** Below this computed distance neither point was clamped, so it also bounds from above. */
  trustedBelow: number;
}

export async function buildGpuFilter(source: FilterSource): Promise<Filter> {
  shuffle(source.rows);
  const frame = await fitFrame(source, false);
  const filter = new GpuFilter(await SharedDevice.acquire(source.gpu), source.space, frame);
  try {
    await filter.upload(source);
    return filter;
  } catch (error) {
    filter.dispose();
    throw error;
  }
}

class GpuFilter implements Filter {
  readonly #owner: SharedDevice;
  readonly #space: Space;
  readonly #frame: Frame;
  readonly #metric: number;
  readonly #relative: number;
  readonly #bindingBytes: number;
  readonly #segments: Segment[] = [];
  readonly #lanes: Lane[] = [];

  constructor(owner: SharedDevice, space: Space, frame: Frame) {
    const { maxStorageBufferBindingSize, maxBufferSize } = owner.device.limits;
    this.#owner = owner;
    this.#space = space;
    this.#frame = frame;
    this.#metric = [1, 2, Infinity, space.p].indexOf(space.p);
    this.#relative = relativeError(space.width, space.p);
    this.#bindingBytes = Math.min(maxStorageBufferBindingSize, maxBufferSize);
  }

  get #rowsPerBinding(): number {
    return Math.floor(this.#bindingBytes / (4 * BLOCK * this.#space.width)) * BLOCK;
  }

  async upload({ matrix, rows, space, signal }: FilterSource): Promise<void> {
    const { device } = this.#owner;
    const { width } = space;
    if (this.#rowsPerBinding === 0) {
      throw backendError('gpu', `rows of ${width} numbers exceed the device's binding size`);
    }
    const stepRows = BLOCK * Math.ceil(Math.min(rows.length, UPLOAD_BYTES / (4 * width)) / BLOCK);
    const transformed = new Float64Array(BLOCK * width);
    const packed = new Float32Array(stepRows * width);
    const writes: Promise<unknown>[] = [];
    for (let start = 0; start < rows.length; start += this.#rowsPerBinding) {
      const part = rows.subarray(start, start + this.#rowsPerBinding);
      const size = 4 * width * BLOCK * Math.ceil(part.length / BLOCK);
      const buffer = await this.#owner.guard(() =>
        device.createBuffer({ size, usage: USAGE.storage | USAGE.copyTo }),
      );
      this.#segments.push({ buffer, rows: part });
      for (let first = 0; first < part.length; first += stepRows) {
        const blocks = Math.ceil(Math.min(stepRows, part.length - first) / BLOCK);
        for (let block = 0; block < blocks; block++) {
          transformRows(
            space,
            matrix,
            part.subarray(first + block * BLOCK, first + (block + 1) * BLOCK),
            transformed,
          );
          pack(transformed, this.#frame, packed, block * BLOCK * width);
        }
        const write = this.#owner.guard(() =>
          device.queue.writeBuffer(buffer, 4 * first * width, packed, 0, blocks * BLOCK * width),
        );
        // Packing goes on while the write is checked; its failure is raised below.
        write.catch(() => {});
        writes.push(write);
        await yieldIfDue(signal);
      }
    }
    await Promise.all(writes);
  }

  async search(batch: QueryBatch): Promise<void> {
    const share = Math.min(
      LANE_QUERIES,
      this.#rowsPerBinding,
      BLOCK * Math.ceil(batch.count / LANES / BLOCK),
    );
    let next = 0;
    const drive = async (lane: number): Promise<void> => {
      while (next < batch.count) {
        const start = next;
        next = Math.min(batch.count, start + share);
        await this.#searchGroup(batch, start, next, lane, share);
      }
    };
    // Both lanes must come to rest before their buffers can be used again.
    for (const outcome of await Promise.allSettled(
      Array.from({ length: LANES }, (_, lane) => drive(lane)),
    )) {
      if (outcome.status === 'rejected') throw outcome.reason;
    }
  }

  dispose(): void {
    for (const lane of this.#lanes) lane?.destroy();
    for (const { buffer } of this.#segments) buffer.destroy();
    this.#owner.release();
  }

  async #lane(index: number, queries: number): Promise<Lane> {
    if (this.#lanes[index]?.queryCapacity >= queries) return this.#lanes[index];
    this.#lanes[index]?.destroy();
    // One block of rows must always fit, as a range cannot be split further.
    const hits = Math.max(
      queries * BLOCK,
      Math.min(queries * HITS_PER_QUERY, Math.floor(this.#bindingBytes / 8) - 1),
    );
    return this.#owner.guard(
      () => (this.#lanes[index] = new Lane(this.#owner, this.#space.width, queries, hits)),
    );
  }

  async #searchGroup(
    batch: QueryBatch,
    start: number,
    end: number,
    laneIndex: number,
    capacity: number,
  ): Promise<void> {
    const { width, p } = this.#space;
    const count = end - start;
    const few = count <= FEW_QUERIES;
    const queryTiles = few ? count : Math.ceil(count / BLOCK);
    const pipeline = await this.#owner.pipeline(few ? 'oneQuery' : 'manyQueries', this.#metric);
    const lane = await this.#lane(laneIndex, capacity);
    const points = batch.points.subarray(start * width, end * width);
    const packed = new Float32Array(Math.ceil(count / BLOCK) * BLOCK * width);
    pack(points, this.#frame, packed);
    await lane.setQueries(packed);
    const queries = Array.from({ length: count }, (_, q): OpenQuery => {
      const size = sizeInFrame(points.subarray(q * width, (q + 1) * width), this.#frame);
      const trustedBelow = size < FRAME_BOUND / 4 ? FRAME_BOUND / 4 / this.#relative : 0;
      return { list: batch.open(start + q), absolute: absoluteError(width, size), trustedBelow };
    });

    const terms =
      (this.#owner.software ? SOFTWARE_TERMS : HARDWARE_TERMS) /
      (this.#metric === 3 ? MINKOWSKI_COST : 1);
    const maxRows = Math.min(2 ** ROW_BITS, terms / (width * queryTiles * (few ? 4 : BLOCK)));
    let seen = 0;
    let room = maxRows;
    for (const { buffer, rows } of this.#segments) {
      for (let firstRow = 0; firstRow < rows.length;) {
        const wanted = Math.min(room, Math.max(batch.k, seen * RANGE_GROWTH));
        const rowCount = Math.min(rows.length - firstRow, BLOCK * Math.ceil(wanted / BLOCK));
        const perQuery = seen < batch.k ? rowCount : (batch.k * rowCount) / seen;
        const expectedHits = Math.min(
          count * rowCount,
          Math.ceil(count * perQuery * 1.2 + 2 * perQuery + 16),
        );
        const limits = Float32Array.from(queries, (query) => this.#shaderLimit(query));
        const hits = await lane.run({
          pipeline,
          queryTiles,
          rows: buffer,
          width,
          p,
          firstRow,
          rowCount,
          limits,
          expectedHits,
        });
        batch.signal.throwIfAborted();
        room = hits ? Math.min(maxRows, 2 * room) : Math.min(rowCount / 2, rowCount - BLOCK);
        if (!hits) continue;
        await this.#offer(hits, queries, rows.subarray(firstRow), batch.signal);
        firstRow += rowCount;
        seen += rowCount;
      }
    }
    await closeAll(batch, start, end);
  }

  #shaderLimit({ list, absolute }: OpenQuery): number {
    return Math.min(
      NO_LIMIT,
      (list.limit / this.#frame.unit + absolute) * this.#relative * (1 + 2 ** -22),
    );
  }

  #offer(
    hits: Uint32Array,
    queries: OpenQuery[],
    rows: Uint32Array,
    signal: AbortSignal,
  ): Promise<void> {
    const distances = new Float32Array(hits.buffer, hits.byteOffset, hits.length);
    const { unit } = this.#frame;
    const relative = this.#relative;
    return inBlocks(hits.length / 2, 64, { signal }, (start, end) => {
      for (let i = 2 * start; i < 2 * end; i += 2) {
        const { list, absolute, trustedBelow } = queries[hits[i] >>> ROW_BITS];
        const distance = distances[i + 1];
        const upper = distance < trustedBelow ? (distance * relative + absolute) * unit : Infinity;
        list.offer(
          rows[hits[i] & (2 ** ROW_BITS - 1)],
          (distance / relative - absolute) * unit,
          upper,
        );
      }
    });
  }
}
