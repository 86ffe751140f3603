import type { Simd } from '../../types.js';

/** A module with one function that pushes `operands` vectors, applies `opcode` and drops the result. */
function probe(operands: number, opcode: number[]): Uint8Array<ArrayBuffer> {
  const splatZero = [0x41, 0, 0xfd, 0x0f];
  const body = [
    0,
    ...Array.from({ length: operands }, () => splatZero).flat(),
    ...opcode,
    0x1a,
    0x0b,
  ];
  const preamble = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 1, 4, 1, 0x60, 0, 0, 3, 2, 1, 0];
  return Uint8Array.from([...preamble, 10, body.length + 2, 1, body.length, ...body]);
}

const RELAXED_DOT_ADD = [0xfd, 0x93, 0x02];

let detected: Simd | undefined;

/** What the engine can run. A page's policy may still forbid it, which shows only on compiling. */
export function detectSimd(): Simd {
  if (typeof WebAssembly === 'undefined') return 'none';
  return (detected ??= WebAssembly.validate(probe(3, RELAXED_DOT_ADD))
    ? 'relaxed'
    : WebAssembly.validate(probe(1, []))
      ? 'plain'
      : 'none');
}

/** Whether this thread has fetched and run a module, so that another costs little to start. */
export const wasm = { started: false };
