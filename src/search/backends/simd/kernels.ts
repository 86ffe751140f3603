import type { Exports, WasmArena } from '../wasm/arena.js';

/** With the exports of `assembly/index.ts`. */
export type ScanArena = WasmArena<
  Exports<
    | 'widen'
    | 'scale'
    | 'normalize'
    | 'toFrame'
    | 'quantise'
    | 'startSketch'
    | 'interleave'
    | 'multiply'
    | 'dot'
    | 'addMultiple'
    | 'refine'
    | 'setFineQueries'
    | 'setDenseLayer'
    | 'setFullLayer'
    | 'setOrder'
    | 'setHidden'
    | 'setScratch'
    | 'sweep'
    | 'favoursNarrowSums'
    | 'copyRow'
    | 'setTiles'
    | 'storeKeys'
    | 'findHomes'
  >
>;

/** Other Minkowski orders are filtered through L_1. */
export function moduleFor(p: number): string {
  return `simd-${p === 2 ? 2 : p === Infinity ? 0 : 1}`;
}
