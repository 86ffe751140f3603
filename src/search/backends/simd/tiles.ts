/**
 * Sorts rows into tiles of near ones, the leaves of a KD-tree that is split by quickselect, and keeps a
 * bounding box around each. `assembly/tiles.ts` has the layouts.
 */
import { yieldIfDue } from '../../../core/scheduling.js';
import { KEY_FLOATS, KEY_WIDTH } from './encoder.js';
import type { WasmArena } from './kernels.js';

export const BOX_ROWS = 128;

const BOX_FLOATS = 3 * KEY_WIDTH + 4;
const HOMES = 4;

/** Rows that an axis is chosen by. */
const SAMPLE = 128;

export class Boxes {
  readonly #arena: WasmArena;
  readonly #boxes: number;
  readonly #queryKeys: number;
  readonly #homes: number;
  #count = 0;

  constructor(arena: WasmArena, rows: number, queries: number) {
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

function widestAxis(keys: Float32Array, order: Uint32Array): number {
  const step = Math.ceil(order.length / SAMPLE);
  const spreads = Array.from({ length: KEY_WIDTH }, (_, axis) => {
    let [count, sum, squares] = [0, 0, 0];
    for (let i = 0; i < order.length; i += step, count++) {
      const value = keys[order[i] * KEY_FLOATS + axis];
      sum += value;
      squares += value * value;
    }
    return squares - (sum * sum) / count;
  });
  return spreads.indexOf(Math.max(...spreads));
}

/** Quickselect: moves the rows with the `count` least values on an axis to the front. */
function select(keys: Float32Array, axis: number, order: Uint32Array, count: number): void {
  for (let low = 0, high = order.length - 1; low < high;) {
    const pivot = keys[order[count] * KEY_FLOATS + axis];
    let i = low;
    let j = high;
    while (i <= j) {
      while (keys[order[i] * KEY_FLOATS + axis] < pivot) i++;
      while (keys[order[j] * KEY_FLOATS + axis] > pivot) j--;
      if (i > j) break;
      const row = order[i];
      order[i++] = order[j];
      order[j--] = row;
    }
    if (j < count) low = i;
    if (i > count) high = j;
  }
}

/** The rows in the order of a KD-tree on their keys, whose leaves are whole tiles. */
export async function tileOrder(keys: Float32Array, signal: AbortSignal): Promise<Uint32Array> {
  const all = new Uint32Array(keys.length / KEY_FLOATS).map((_, i) => i);
  for (const pending = [all]; pending.length > 0; await yieldIfDue(signal)) {
    const order = pending.pop()!;
    if (order.length <= BOX_ROWS) continue;
    const half = BOX_ROWS * (Math.ceil(order.length / BOX_ROWS) >> 1);
    select(keys, widestAxis(keys, order), order, half);
    pending.push(order.subarray(0, half), order.subarray(half));
  }
  return all;
}
