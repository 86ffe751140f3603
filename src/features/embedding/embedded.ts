/** Rows under a learned embedding. */
import { hashStep } from '../../base/hash.js';
import { checkSize } from '../../base/limits.js';
import { abortable, inBlocks, yieldIfDue } from '../../base/scheduling.js';
import type { Encoding } from '../../model/examples/schema.js';
import type { Projection } from '../../model/projections/projection.js';
import type { SpaceBasis } from '../../model/scaling/space.js';
import { unknownWords } from '../text/text-type.js';
import { BagWriter } from './bags.js';
import { HIDDEN, tfIdfOf, type Embedding } from './embedding.js';
import { Network, openNetworkArena } from './network.js';

/** One step maps this many rows, or fewer once their bags have this many entries. */
const BLOCK = 64;
const BLOCK_ENTRIES = 1 << 14;

/** Gives what adds the unlearned coordinates of the i-th of the bags to `out`. The tokens that count take them in turn, each with a sign of its own. */
function folder(
  bags: BagWriter,
  [width, factor]: Float32Array,
): (i: number, out: Float32Array) => void {
  const sizes = bags
    .spreads()
    .map((spread, token) => spread * (hashStep(1, token) & 64 ? factor : -factor));
  let next = 0;
  const places = Uint16Array.from(sizes, (size) => size && next++ % width);
  return (i, out) => {
    const { starts, entries, weights } = bags;
    for (let at = 2 * starts[i]; width > 0 && at < 2 * starts[i + 1]; at += 2) {
      out[places[entries[at]]] += sizes[entries[at]] * weights[at + 1];
    }
  };
}

async function open(
  embedding: Embedding,
  encoding: Encoding,
  signal?: AbortSignal,
): Promise<Projection> {
  const { codes, steps } = embedding;
  const width = embedding.head.length / HIDDEN;
  const arena = await abortable(openNetworkArena(), signal);
  const at = arena.allocateAll({
    table: 4 * codes.length,
    head: embedding.head.byteLength,
    starts: 4 * (BLOCK + 1),
    points: 4 * BLOCK * width,
  });
  const network = new Network(arena, { ...at, width }, BLOCK);
  const table = arena.f32(at.table, codes.length);
  await inBlocks(steps.length, HIDDEN, { signal }, (start, end) => {
    for (let token = start, j = start * HIDDEN; token < end; token++) {
      for (const last = j + HIDDEN; j < last; j++) table[j] = (codes[j] - 128) * steps[token];
    }
  });
  arena.f32(at.head, embedding.head.length).set(embedding.head);
  const bags = new BagWriter(embedding, encoding);
  const room = { entries: 0, length: 0 };
  const [fold, dimensions] = [folder(bags, embedding.plain), width + embedding.plain[0]];
  return {
    width: dimensions,
    warningsOf: (texts) =>
      encoding.raw.flatMap((slot, i) =>
        embedding.factors[encoding.featureOf[slot.column]] > 0
          ? unknownWords(tfIdfOf(embedding), texts[i], slot)
          : [],
      ),
    async project(rows, _, call) {
      const { count } = rows;
      checkSize(count, dimensions);
      const data = new Float32Array(count * dimensions);
      for (let first = 0, row = 0; first < count; first = row) {
        bags.clear();
        do bags.write(rows, row++);
        while (row < Math.min(count, first + BLOCK) && bags.starts.at(-1)! < BLOCK_ENTRIES);
        const { starts, entries } = bags;
        if (entries.length > room.length) {
          room.entries = arena.allocate(8 * entries.length);
          room.length = 2 * entries.length;
        }
        arena.u32(at.starts, starts.length).set(starts);
        arena.u32(room.entries, entries.length).set(entries);
        network.forward({ starts: at.starts, entries: room.entries }, row - first, 1, at.points);
        for (let i = 0; i < row - first; i++) {
          const point = data.subarray((first + i) * dimensions);
          point.set(arena.f32(at.points + 4 * i * width, width));
          fold(i, point.subarray(width));
        }
        call.onProgress?.(row / count);
        if (row < count) await yieldIfDue(call.signal);
      }
      return { data, dimensions, count };
    },
  };
}

const kept = new WeakMap<Embedding, { encoding: Encoding; projection: Projection }>();

/** The same object through edits, so that they keep the examples' points and their index. */
export async function projectionOf(
  { examples: { encoding }, selection }: SpaceBasis,
  signal?: AbortSignal,
): Promise<Projection> {
  const embedding = selection!.embedding!;
  if (kept.get(embedding)?.encoding !== encoding) {
    kept.set(embedding, { encoding, projection: await open(embedding, encoding, signal) });
  }
  return kept.get(embedding)!.projection;
}
