/**
 * Sorts rows into tiles of near ones, the leaves of a KD-tree on their keys, and keeps a bounding box around
 * each as rows are added. `assembly/tiles.ts` has the layouts.
 */

import { positions } from '../../../base/sorting.js';
import type { Simd } from '../../types.js';
import { buildSimdTree } from '../kdtree/simd-tree.js';
import { KEY_FLOATS, KEY_WIDTH } from './encoder.js';
import type { ScanArena } from './kernels.js';

export const BOX_ROWS = 128;

const BOX_FLOATS = 3 * KEY_WIDTH + 4;
const HOMES = 4;

export class Boxes {
  readonly #arena: ScanArena;
  readonly #boxes: number;
  readonly #queryKeys: number;
  readonly #homes: number;
  #count = 0;

  constructor(arena: ScanArena, rows: number, queries: number) {
    this.#arena = arena;
    this.#boxes = arena.allocate(4 * BOX_FLOATS * Math.ceil(rows / BOX_ROWS));
    this.#queryKeys = arena.allocate(4 * KEY_FLOATS * queries);
    this.#homes = arena.allocate(4 * HOMES * queries);
    arena.kernels.setTiles(this.#boxes, this.#queryKeys, this.#homes);
  }

  /** The address of a query's key. */
  keyOf(query: number): number {
    return this.#queryKeys + 4 * KEY_FLOATS * query;
  }

  /** Takes in the next rows, which have the listed keys. */
  add(keys: Float32Array, listed: Iterable<number>): void {
    const boxes = this.#arena.f32(this.#boxes);
    for (const index of listed) {
      const box = BOX_FLOATS * Math.floor(this.#count / BOX_ROWS);
      const held = this.#count++ % BOX_ROWS;
      for (let j = 0, at = box; j < KEY_WIDTH; j++, at++) {
        const value = keys[index * KEY_FLOATS + j];
        if (held === 0 || value < boxes[at]) boxes[at] = value;
        if (held === 0 || value > boxes[at + KEY_WIDTH]) boxes[at + KEY_WIDTH] = value;
        boxes[at + 2 * KEY_WIDTH] += (value - boxes[at + 2 * KEY_WIDTH]) / (held + 1);
      }
      const error = box + 3 * KEY_WIDTH;
      boxes[error] = Math.max(boxes[error], keys[index * KEY_FLOATS + KEY_WIDTH]);
    }
  }

  /** The tiles that a query should visit first, to get a limit. Later sweeps pass over them. */
  homesOf(query: number, wanted: boolean): Int32Array {
    this.#arena.kernels.findHomes(query, wanted ? Math.ceil(this.#count / BOX_ROWS) : 0);
    return this.#arena.i32(this.#homes + 4 * HOMES * query, HOMES);
  }
}

/** The rows in the order of a KD-tree on their keys, whose leaves are whole tiles. A key's error only rides along. */
export async function tileOrder(
  keys: Float32Array,
  simd: Simd,
  signal?: AbortSignal,
): Promise<Uint32Array> {
  const matrix = { data: keys, dimensions: KEY_FLOATS, count: keys.length / KEY_FLOATS };
  const rows = positions(matrix.count);
  const space = { p: 2, width: KEY_FLOATS };
  return (await buildSimdTree({ matrix, rows, space, simd, signal }, BOX_ROWS)).order;
}
