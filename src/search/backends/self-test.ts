/**
 * Before its first use, each WebAssembly module and shader answers a tiny search whose answer is known. Some
 * engines accept code that they then compute wrongly, as iOS 16.4 does SIMD, and a wrong bound drops neighbours in silence.
 */
import { positions } from '../../base/sorting.js';
import { randomSequence } from '../../base/sampling.js';
import { distanceIn } from '../metrics/distance.js';
import { geometryOf, transformQueries, type Space } from '../metrics/space.js';
import { backendError, type IndexSource, type SearchIndex } from '../types.js';

/** Enough for several leaves and blocks, a partial vector, and both the tiled and the single-query kernels. */
const ROWS = 150;
const COLUMNS = 19;
const BATCHES = [9, 1];
const K = 3;

/** Float64 rounding, for which every real limit has room. */
const ROUNDING = 1 + 1e-9;

type Build<Index> = (source: IndexSource) => Promise<Index>;

/** Each query is one of the rows. It must get its K nearest, within any bounds that are given for them. */
async function answersRightly(
  source: IndexSource,
  onBits: boolean,
  build: Build<SearchIndex>,
): Promise<boolean> {
  const random = randomSequence();
  const data = new Float64Array(ROWS * COLUMNS).map(() =>
    onBits ? Math.round(random()) : random(),
  );
  const matrix = { data, dimensions: COLUMNS, count: ROWS };
  const geometry = onBits ? source.space.geometry : undefined;
  const space: Space = { p: source.space.p, geometry, width: COLUMNS + Number(!!geometry) };
  const points = transformQueries(space, matrix);
  const [measure, toNorm] = [distanceIn(space), geometryOf(space)?.toNorm];
  const index = await build({
    ...source,
    matrix,
    rows: positions(ROWS),
    space,
  });
  try {
    let right = true;
    const known = Array.from({ length: BATCHES[0] }, (_, q) => {
      const query = points.subarray(q * space.width, (q + 1) * space.width);
      const distances = new Float64Array(ROWS).map((_, row) =>
        measure(points, row * space.width, query),
      );
      if (toNorm) distances.set(distances.map((distance) => toNorm(distance, COLUMNS)));
      return { distances, limit: distances.toSorted()[K - 1] * ROUNDING };
    });
    for (const count of BATCHES) {
      const found = known.slice(0, count).map(() => new Set<number>());
      await index.search({
        ...{ count, points, k: K, nearest: K, gain: ROUNDING, signal: source.signal },
        open: (q) => ({
          limit: known[q].limit,
          offer(row, lower, upper) {
            found[q].add(row);
            right &&=
              lower <= known[q].distances[row] * ROUNDING &&
              known[q].distances[row] <= upper * ROUNDING;
          },
        }),
        close: () => 0,
        firstLimit: () => Infinity,
        allowance: () => 0,
        settle: (q, rows, length) => ((found[q] = new Set(rows.subarray(0, length))), 0),
      });
      right &&= found.every((rows, q) =>
        known[q].distances.every((distance, row) => distance > known[q].limit || rows.has(row)),
      );
    }
    return right;
  } finally {
    index.dispose?.();
  }
}

/** By GPU, or under `WebAssembly`: the verdict on each kernel that has been tried. */
const verdicts = new WeakMap<object, Map<string, boolean>>();

/** Whether the index that `build` makes can be trusted. `kernel` names the code that it runs on this source. */
export async function passesSelfTest(
  kind: 'wasm' | 'gpu',
  kernel: string,
  source: IndexSource,
  build: Build<SearchIndex>,
  onBits = false,
): Promise<boolean> {
  const owner = kind === 'gpu' ? source.gpu! : WebAssembly;
  const known = verdicts.get(owner) ?? verdicts.set(owner, new Map()).get(owner)!;
  if (!known.has(kernel)) {
    const verdict = await answersRightly(source, onBits, build).catch((error: unknown) => {
      if (kind === 'wasm' && error instanceof WebAssembly.RuntimeError) return false;
      throw error;
    });
    known.set(kernel, verdict);
  }
  return known.get(kernel)!;
}

/** Throws unless a WebAssembly module can be trusted, so that the search goes on without WebAssembly. */
export async function checkModule(
  name: string,
  source: IndexSource,
  build: Build<SearchIndex>,
  onBits?: boolean,
): Promise<void> {
  if (await passesSelfTest('wasm', `${name} ${source.simd}`, source, build, onBits)) return;
  throw backendError('wasm', 'WebAssembly gave a wrong answer to a known search');
}
