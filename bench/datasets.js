/** Writes each workload's arrays to files, so that the browser and Python read the very same data. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { gaussianSet } from './page/generate.js';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));
export const DATA = join(ROOT, 'build/bench-data');

const FASHION = process.env.FASHION_MNIST_DIR ?? '/usr/share/datasets/fashion-mnist';

const hasFashion = existsSync(join(FASHION, 'train-images-idx3-ubyte.gz'));

export function fashion() {
  if (!hasFashion) {
    throw new Error(
      `Fashion-MNIST is not in ${FASHION}. Install Debian's dataset-fashion-mnist, or set FASHION_MNIST_DIR.`,
    );
  }
  const read = (name, header) =>
    gunzipSync(readFileSync(join(FASHION, `${name}-ubyte.gz`))).subarray(header);
  return {
    dimensions: 784,
    rows: new Float32Array(read('train-images-idx3', 16)),
    labels: new Uint8Array(read('train-labels-idx1', 8)),
    queries: new Float32Array(read('t10k-images-idx3', 16)),
    truth: new Uint8Array(read('t10k-labels-idx1', 8)),
  };
}

/** Latitudes and longitudes, even over the globe: the directions of Gaussian points. */
function places() {
  const set = gaussianSet(1_000_000, 3, 100_000);
  const degrees = (data) =>
    Float32Array.from({ length: (2 * data.length) / 3 }, (_, i) => {
      const [x, y, z] = data.subarray(3 * (i >> 1));
      return (180 / Math.PI) * (i % 2 ? Math.atan2(y, x) : Math.atan2(z, Math.hypot(x, y)));
    });
  return { ...set, dimensions: 2, rows: degrees(set.rows), queries: degrees(set.queries) };
}

const MAKERS = {
  fashion,
  embeddings: () => gaussianSet(100_000, 384, 1000),
  places,
  points: () => gaussianSet(1_000_000, 3, 100_000),
};

/** Rows and queries are float32, and labels are bytes. */
export function prepare(name) {
  const folder = join(DATA, name);
  if (existsSync(join(folder, 'dimensions'))) return;
  mkdirSync(folder, { recursive: true });
  const { dimensions, ...arrays } = MAKERS[name]();
  for (const [part, values] of Object.entries(arrays)) writeFileSync(join(folder, part), values);
  writeFileSync(join(folder, 'dimensions'), String(dimensions));
}
