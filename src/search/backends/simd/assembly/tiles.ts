/**
 * Skips whole tiles of rows, for L_2. A key is a sketch of a row's sketch, so the distance from a query's
 * key to the box around a tile's keys is at most its distance to any row of the tile.
 */
import { sumOf } from '../../wasm/assembly/lanes';
import { ERROR, HEADER, MARGIN, UNDERFLOW } from './record';

/** A key is 16 float32 coordinates, and then a bound on their rounding error. */
const KEY_BYTES: usize = 64;
const KEY_SIZE: usize = 80;

/** A box is the least, the greatest and the mean of its keys, and then the greatest of their errors. */
const BOX_SIZE: usize = 208;

let boxes: usize, queryKeys: usize;
/** Per query, the four tiles that it visits first, or -1. */
let homes: usize;

export function setTiles(boxesAt: usize, keysAt: usize, homesAt: usize): void {
  boxes = boxesAt;
  queryKeys = keysAt;
  homes = homesAt;
}

/** Joins coordinates with the errors of both projections, from the records that `startSketch` began. */
export function storeKeys(
  coordinates: usize,
  count: i32,
  records: usize,
  sketches: usize,
  sketchSize: usize,
  keys: usize,
): void {
  for (let i = 0; i < count; i++) {
    const key = keys + i * KEY_SIZE;
    let squares = f32x4.splat(0);
    for (let j: usize = 0; j < KEY_BYTES; j += 16) {
      const value = v128.load(coordinates + i * KEY_BYTES + j);
      v128.store(key + j, value);
      squares = f32x4.add(squares, f32x4.mul(value, value));
    }
    const error =
      load<f32>(records + i * (HEADER + 16), ERROR) + load<f32>(sketches + i * sketchSize, ERROR);
    store<f32>(key, error + sqrt(sumOf(squares)) * MARGIN + UNDERFLOW, KEY_BYTES);
  }
}

/** Finds the tiles whose means are nearest to a query, nearest first. */
export function findHomes(q: usize, tiles: i32): void {
  const key = queryKeys + q * KEY_SIZE;
  const own = homes + (q << 4);
  // Each lane takes the new tile, or the one before it that the new tile has pushed on.
  let nearest = f32x4.splat(Infinity);
  let found = i32x4.splat(-1);
  for (let tile = 0; tile < tiles; tile++) {
    let squares = f32x4.splat(0);
    for (let j: usize = 0; j < KEY_BYTES; j += 16) {
      const gap = f32x4.sub(v128.load(key + j), v128.load(boxes + tile * BOX_SIZE + j, 128));
      squares = f32x4.add(squares, f32x4.mul(gap, gap));
    }
    const distance = f32x4.splat(sumOf(squares));
    const nearer = f32x4.lt(distance, nearest);
    if (!v128.any_true(nearer)) continue;
    const pushed = v128.shuffle<i32>(nearer, i32x4.splat(0), 4, 0, 1, 2);
    nearest = insert(nearest, distance, nearer, pushed);
    found = insert(found, i32x4.splat(tile), nearer, pushed);
  }
  v128.store(own, found);
}

function insert(list: v128, item: v128, nearer: v128, pushed: v128): v128 {
  const shifted = v128.shuffle<i32>(list, list, 0, 0, 1, 2);
  return v128.bitselect(shifted, v128.bitselect(item, list, nearer), pushed);
}

/** Whether a query has yet to visit a tile, and may have a row within `limit` there. */
export function needsVisit(q: usize, tile: i32, limit: f32): bool {
  const key = queryKeys + q * KEY_SIZE;
  const box = boxes + tile * BOX_SIZE;
  let squares = f32x4.splat(0);
  for (let j: usize = 0; j < KEY_BYTES; j += 16) {
    const value = v128.load(key + j);
    const inside = f32x4.pmin(f32x4.pmax(value, v128.load(box + j)), v128.load(box + j, 64));
    const gap = f32x4.sub(value, inside);
    squares = f32x4.add(squares, f32x4.mul(gap, gap));
  }
  const allowed = (limit + load<f32>(key, KEY_BYTES) + load<f32>(box, 192)) * (1 + MARGIN);
  const visited = v128.any_true(i32x4.eq(v128.load(homes + (q << 4)), i32x4.splat(tile)));
  return bool(i32(sumOf(squares) <= allowed * allowed) & i32(!visited));
}
