/** Rows under a learned embedding. */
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
  return {
    width,
    warningsOf: (texts) =>
      encoding.raw.flatMap((slot, i) =>
        embedding.factors[encoding.featureOf[slot.column]] > 0
          ? unknownWords(tfIdfOf(embedding), texts[i], slot)
          : [],
      ),
    async project(rows, _, call) {
      const { count } = rows;
      checkSize(count, width);
      const data = new Float32Array(count * width);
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
        data.set(arena.f32(at.points, (row - first) * width), first * width);
        call.onProgress?.(row / count);
        if (row < count) await yieldIfDue(call.signal);
      }
      return { data, dimensions: width, count };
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
