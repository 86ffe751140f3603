/** The KD-tree on its WebAssembly kernels. */
import type { IndexSource } from '../../types.js';
import { fitFrame, FRAME_BOUND } from '../frame.js';
import { checkModule } from '../self-test.js';
import { openArena } from '../wasm/modules.js';
import { KdTree, type Kernels } from './kd-tree.js';

/** A leaf is scanned many rows at a time, so it pays to be larger where a box costs more. */
function leafRowsFor(width: number): number {
  return width <= 2 ? 48 : width <= 6 ? 64 : 128;
}

export async function buildSimdTree(
  source: IndexSource,
  leafRows = leafRowsFor(source.space.width),
): Promise<KdTree> {
  const { p } = source.space;
  const name = `kdtree-${p === 1 || p === 2 ? p : p === Infinity ? 0 : 3}`;
  const build = async (own: IndexSource, leaf = 16): Promise<KdTree> => {
    const [arena, frame] = await Promise.all([
      openArena<Kernels>(name, own.simd),
      fitFrame(own, false),
    ]);
    return KdTree.build(arena, own, leaf, { ...frame, bound: FRAME_BOUND });
  };
  await checkModule(name, source, build);
  return build(source, leafRows);
}
