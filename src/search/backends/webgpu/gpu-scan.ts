/**
 * Brute-force search on WebGPU, with a threshold in place of a top-k selection.
 *
 * The shader computes every distance, but for a batch the whole matrix would take
 * longer to read back than to compute. So rows are visited in growing ranges, and each dispatch
 * reports only the pairs within the limits that the earlier ranges have established.
 */
import { inBlocks, yieldIfDue } from '../../../base/scheduling.js';
import { shuffle } from '../visiting-order.js';
import { geometryOf } from '../../metrics/space.js';
import {
  backendError,
  closeAll,
  type Candidates,
  type SearchIndex,
  type IndexSource,
  type QueryBatch,
} from '../../types.js';
import { fitFrame } from '../frame.js';
import { passesSelfTest } from '../self-test.js';
import { bitPacker } from './bits.js';
import { codePacker, usefulCodes } from './codes.js';
import { SharedDevice, USAGE } from './device.js';
import { HIT_WORDS, GpuLane, termsPerRow, type LaneLayout, type RowRange } from './lane.js';
import { BLOCK, floatPacker, NO_LIMIT, type Packer } from './packing.js';

/** As in the shader: a hit names its row within the range in this many bits. */
const ROW_BITS = 20;

/** Two lanes, so that the GPU works on one while the CPU takes in the other's hits. */
const LANES = 2;
const LANE_QUERIES = 1024;

/** Each range is this many times the rows before it, and so yields about that many times k hits. */
const RANGE_GROWTH = 7;

/** Up to this many queries, a 64-query tile would be mostly padding, and all bounds are read back. */
const FEW_QUERIES = 8;
const MAX_BOUND_WORDS = 1 << 21;

const UPLOAD_BYTES = 1 << 21;

/** From here up, the shader's upper bound stands for an infinite one. */
const NO_BOUND = 1e37;

/** As many rows as fit one storage binding. */
interface Segment {
  buffer: GPUBuffer;
  rows: Uint32Array;
}

const wholeBlocks = (rows: number): number => BLOCK * Math.ceil(rows / BLOCK);

/** A way to run the shader. */
interface Variant {
  /** What its self-test is remembered by, with the order of the norm. */
  name: string;
  pack(source: IndexSource): Packer | Promise<Packer>;
  /** Its packer for the real rows, if that is already made. */
  packer?: Packer;
  floatProducts?: boolean;
  onBits?: boolean;
}

const ON_FLOATS: Variant = {
  name: 'floats',
  pack: async (source) => floatPacker(source.space, await fitFrame(source, false)),
};

/** Those that suit the rows, the fastest first. */
async function variantsFor(source: IndexSource, hasPackedDot: boolean): Promise<Variant[]> {
  const { space, floatProducts = false } = source;
  if (geometryOf(space)?.bitNorm) {
    return [{ name: space.geometry!, pack: bitPacker, onBits: true }, ON_FLOATS];
  }
  const packer = await usefulCodes(source);
  if (!packer) return [ON_FLOATS];
  const ways = space.p === 2 && hasPackedDot ? [floatProducts, !floatProducts] : [floatProducts];
  const onCodes = ways.map((way) => ({
    name: way ? 'unpacked codes' : 'codes',
    pack: codePacker,
    packer,
    floatProducts: way,
  }));
  return [...onCodes, ON_FLOATS];
}

async function build(source: IndexSource, packer: Packer): Promise<GpuScan> {
  const index = new GpuScan(await SharedDevice.acquire(source.gpu), source, packer);
  try {
    await index.upload(source);
    return index;
  } catch (error) {
    index.dispose();
    throw error;
  }
}

/** Takes the first variant of the shader that suits the rows and passes its self-test. */
export async function buildGpuScan(source: IndexSource): Promise<SearchIndex> {
  const owner = await SharedDevice.acquire(source.gpu);
  try {
    shuffle(source.rows);
    const variants = await variantsFor(source, owner.hasPackedDot);
    for (const { name, pack, packer, floatProducts, onBits } of variants) {
      const own = { ...source, floatProducts };
      const test = async (tiny: IndexSource): Promise<GpuScan> => build(tiny, await pack(tiny));
      if (await passesSelfTest('gpu', `${name} ${own.space.p}`, own, test, onBits)) {
        return await build(own, packer ?? (await pack(own)));
      }
    }
    throw backendError('gpu', 'the shader gave a wrong answer to a known search');
  } finally {
    owner.release();
  }
}

class GpuScan implements SearchIndex {
  readonly onBits: boolean;
  readonly #owner: SharedDevice;
  readonly #packer: Packer;
  readonly #layout: LaneLayout;
  readonly #size: number;
  readonly #bindingWords: number;
  readonly #rowsPerBinding: number;
  readonly #segments: Segment[] = [];
  readonly #lanes: GpuLane[] = [];
  /** How many more hits ranges have had than exact distances would give. */
  #surplus = 1.5;

  constructor(owner: SharedDevice, { space, rows, floatProducts }: IndexSource, packer: Packer) {
    const { maxStorageBufferBindingSize, maxBufferSize } = owner.device.limits;
    this.#owner = owner;
    this.#packer = packer;
    this.onBits = packer.format !== 'floats' && packer.format !== 'codes';
    this.#layout = { ...packer, width: space.width, p: space.p, floatProducts };
    this.#size = rows.length;
    this.#bindingWords = Math.floor(Math.min(maxStorageBufferBindingSize, maxBufferSize) / 4);
    this.#rowsPerBinding = Math.floor(this.#bindingWords / (BLOCK * packer.words)) * BLOCK;
  }

  async upload({ matrix, rows, signal }: IndexSource): Promise<void> {
    const { device } = this.#owner;
    const { width, words } = this.#layout;
    if (this.#rowsPerBinding === 0) {
      throw backendError('gpu', `rows of ${width} numbers exceed the device's binding size`);
    }
    const stepRows = wholeBlocks(Math.min(rows.length, UPLOAD_BYTES / (4 * words)));
    const records = new Uint8Array(4 * stepRows * words);
    const writes: Promise<unknown>[] = [];
    for (let start = 0; start < rows.length; start += this.#rowsPerBinding) {
      const part = rows.subarray(start, start + this.#rowsPerBinding);
      const size = 4 * words * wholeBlocks(part.length);
      const buffer = await this.#owner.guard(() =>
        device.createBuffer({ size, usage: USAGE.storage | USAGE.copyTo }),
      );
      this.#segments.push({ buffer, rows: part });
      for (let first = 0; first < part.length; first += stepRows) {
        const step = part.subarray(first, first + stepRows);
        for (let row = 0; row < step.length; row += BLOCK) {
          records.set(
            this.#packer.packRows(matrix, step.subarray(row, row + BLOCK)),
            4 * row * words,
          );
          await yieldIfDue(signal);
        }
        const filled = records.subarray(0, 4 * words * wholeBlocks(step.length));
        const write = this.#owner.guard(() =>
          device.queue.writeBuffer(buffer, 4 * first * words, filled),
        );
        // Packing goes on while the write is checked; its failure is raised below.
        write.catch(() => {});
        writes.push(write);
      }
    }
    await Promise.all(writes);
  }

  async search(batch: QueryBatch): Promise<void> {
    const share = Math.min(LANE_QUERIES, this.#rowsPerBinding, wholeBlocks(batch.count / LANES));
    const few = batch.count <= FEW_QUERIES;
    let next = 0;
    const drive = async (index: number): Promise<void> => {
      while (next < batch.count) {
        const start = next;
        const end = (next = Math.min(batch.count, start + share));
        const lane = await this.#lane(
          index,
          share,
          few ? this.#boundWords(end - start) : this.#hitWords(share, batch.k),
        );
        await lane.setQueries(await this.#pack(batch, start, end));
        const lists = Array.from({ length: end - start }, (_, q) => batch.open(start + q));
        await (few ? this.#offerAll(lane, lists, batch) : this.#offerHits(lane, lists, batch));
        await closeAll(batch, start, end);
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

  /** One block of rows must always fit, as a range cannot be split further. */
  #hitWords(queries: number, k: number): number {
    const wanted = HIT_WORDS * queries * Math.min(1024, 64 + 3 * RANGE_GROWTH * k);
    return Math.max(HIT_WORDS * queries * BLOCK, Math.min(wanted, this.#bindingWords - 2));
  }

  #boundWords(queries: number): number {
    return Math.min(
      2 * queries * wholeBlocks(this.#size + 1),
      MAX_BOUND_WORDS,
      this.#bindingWords - 2,
    );
  }

  async #lane(index: number, queries: number, words: number): Promise<GpuLane> {
    const { queryCapacity = 0, resultCapacity = 0 } = this.#lanes[index] ?? {};
    if (queryCapacity >= queries && resultCapacity >= words) return this.#lanes[index];
    this.#lanes[index]?.destroy();
    const sizes = [Math.max(queries, queryCapacity), Math.max(words, resultCapacity)] as const;
    return this.#owner.guard(
      () => (this.#lanes[index] = new GpuLane(this.#owner, this.#layout, ...sizes)),
    );
  }

  async #pack(
    { points, signal }: QueryBatch,
    start: number,
    end: number,
  ): Promise<Uint8Array<ArrayBuffer>> {
    const { width, words } = this.#layout;
    const records = new Uint8Array(4 * words * wholeBlocks(end - start));
    for (let first = start; first < end; first += BLOCK) {
      const block = points.subarray(first * width, Math.min(end, first + BLOCK) * width);
      records.set(this.#packer.packPoints(block), 4 * words * (first - start));
      await yieldIfDue(signal);
    }
    return records;
  }

  /** The most rows that the next dispatch may take, in whole blocks. */
  #rangeRows(
    { maxTerms = Infinity }: QueryBatch,
    queries: number,
    tiled: boolean,
    wanted: number,
  ): number {
    const affordable =
      Math.min(maxTerms, this.#owner.terms) / termsPerRow(this.#layout, queries, tiled);
    return BLOCK * Math.max(1, Math.floor(Math.min(2 ** ROW_BITS, affordable, wanted) / BLOCK));
  }

  /** All rows go in one trip, if their bounds fit the lane. */
  async #offerAll(lane: GpuLane, lists: Candidates[], batch: QueryBatch): Promise<void> {
    const { unit } = this.#packer;
    const room = lane.resultCapacity / (2 * lists.length);
    const most = this.#rangeRows(batch, lists.length, false, room);
    const trips: (RowRange & { listed: Uint32Array })[][] = [];
    let taken = Infinity;
    for (const { buffer, rows } of this.#segments) {
      for (let firstRow = 0; firstRow < rows.length; firstRow += most) {
        const listed = rows.subarray(firstRow, firstRow + most);
        if ((taken += listed.length) > room) [trips[trips.length], taken] = [[], listed.length];
        trips.at(-1)!.push({ rows: buffer, firstRow, rowCount: listed.length, listed });
      }
    }
    for (const ranges of trips) {
      const bounds = await lane.allBounds(ranges, lists.length);
      let at = 0;
      for (const { listed } of ranges) {
        for (const list of lists) {
          await inBlocks(listed.length, 16, { signal: batch.signal }, (start, end) => {
            for (let i = start; i < end; i++, at += 2) {
              if (bounds[at] * unit <= list.limit) this.#offer(list, listed[i], bounds, at);
            }
          });
        }
      }
    }
  }

  async #offerHits(lane: GpuLane, lists: Candidates[], batch: QueryBatch): Promise<void> {
    const { k, signal } = batch;
    const { unit } = this.#packer;
    const queryCount = lists.length;
    // Limits from another shard are as good as if as many rows had been seen here.
    let seen = lists.every(({ limit }) => limit < Infinity) ? this.#size : 0;
    let room = Infinity;
    for (const { buffer, rows } of this.#segments) {
      for (let firstRow = 0; firstRow < rows.length;) {
        const wanted = Math.min(room, wholeBlocks(Math.max(k, seen * RANGE_GROWTH)));
        const rowCount = Math.min(
          rows.length - firstRow,
          this.#rangeRows(batch, queryCount, true, wanted),
        );
        const exact = queryCount * rowCount * Math.min(1, k / seen);
        const expected = Math.min(
          queryCount * rowCount,
          Math.ceil(exact * this.#surplus) + 8 * k + 64,
        );
        const limits = Float32Array.from(lists, ({ limit }) =>
          Math.min(NO_LIMIT, (limit / unit) * (1 + 2 ** -22)),
        );
        const hits = await lane.hits({ rows: buffer, firstRow, rowCount }, limits, expected);
        signal?.throwIfAborted();
        room = hits ? 2 * room : Math.min(rowCount / 2, rowCount - BLOCK);
        if (!hits) continue;
        if (hits.length > HIT_WORDS * expected) {
          this.#surplus = (1.25 * hits.length) / HIT_WORDS / exact;
        }
        const bounds = new Float32Array(hits.buffer, hits.byteOffset, hits.length);
        await inBlocks(hits.length / HIT_WORDS, 64, { signal }, (start, end) => {
          for (let at = HIT_WORDS * start; at < HIT_WORDS * end; at += HIT_WORDS) {
            const row = rows[firstRow + (hits[at] & (2 ** ROW_BITS - 1))];
            this.#offer(lists[hits[at] >>> ROW_BITS], row, bounds, at + 1);
          }
        });
        firstRow += rowCount;
        seen += rowCount;
      }
    }
  }

  #offer(list: Candidates, row: number, bounds: Float32Array, at: number): void {
    const { unit } = this.#packer;
    list.offer(
      row,
      bounds[at] * unit,
      bounds[at + 1] < NO_BOUND ? bounds[at + 1] * unit : Infinity,
    );
  }
}
