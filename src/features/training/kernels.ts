/** Opens the kernels in `assembly`. Both of their builds give the same bits, so the choice is one of speed alone. */
import instantiatePlain from 'virtual:kernels/plain-weights';
import { randomSequence } from '../../base/sampling.js';
import { IMPORTS, WasmArena, type Exports } from '../../search/backends/wasm/arena.js';
import { detectSimd } from '../../search/backends/wasm/detect.js';
import { NcaLoss } from './nca.js';

export type TrainingArena = WasmArena<
  Exports<
    | 'adam'
    | 'add'
    | 'drawBags'
    | 'multiply'
    | 'normalize'
    | 'pairSlopes'
    | 'passActive'
    | 'pointSlopes'
    | 'rectify'
    | 'spreadOverBags'
    | 'squaredNorms'
    | 'sumBags'
    | 'symmetrize'
    | 'throughNorm'
    | 'transpose'
  >
>;

/** Fewer multiplications than this take JavaScript no longer than fetching and compiling WebAssembly would. */
const SMALL_JOB = 1e7;

/** It has the kernels of the loss and the descent, but not those of the embedding's layers. */
const openPlain = (): TrainingArena => new WasmArena(instantiatePlain(IMPORTS));

/** The loss's slopes on a fixed batch, which a faulty engine gets wrong. */
function knownSlopes(arena: TrainingArena): string {
  const random = randomSequence();
  const targets = Float64Array.of(0, 1, 2, 0, 1, 2, 0, 1);
  const labels = { targets, rowWeights: targets.map(() => 1), regression: false };
  const loss = new NcaLoss(arena, labels, { size: 8, queries: 8, width: 8, floor: 0.1 });
  arena.f32(loss.points, 64).set(Array.from({ length: 64 }, random));
  loss.differentiate(Uint32Array.from(targets.keys()));
  return arena.f32(loss.slopes, 64).join();
}

/** Whether WebAssembly works here, once that has been tried. */
let trusted: boolean | undefined;

/** `work` is about how many multiplications it is for. `fallback` opens the JavaScript build that has the kernels for it. */
export async function openTrainingArena(
  work: number,
  fallback: () => TrainingArena | Promise<TrainingArena> = openPlain,
): Promise<TrainingArena> {
  if (trusted === false || (!trusted && work < SMALL_JOB) || detectSimd() === 'none') {
    return fallback();
  }
  try {
    const { openArena } = await import('../../search/backends/wasm/modules.js');
    const arena: TrainingArena = await openArena('training-0', 'plain');
    trusted ??= knownSlopes(arena) === knownSlopes(openPlain());
    if (trusted) return arena;
  } catch {
    trusted = false;
  }
  return fallback();
}
