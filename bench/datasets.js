/** Writes each workload's arrays to files, so that the browser and Python read the very same data. */
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { gaussianSet } from './page/generate.js';
import { setOf } from './page/measure.js';
import { heldOut, WIDE_SETS } from './wide-sets.js';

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

/** Fashion-MNIST with each block of 4 × 4 pixels averaged. */
function thumbnails() {
  const pooled = (pixels) => {
    const means = new Float32Array(pixels.length / 16);
    pixels.forEach((value, i) => (means[7 * Math.floor(i / 112) + ((i % 28) >> 2)] += value / 16));
    return means;
  };
  const set = fashion();
  return { ...set, dimensions: 49, rows: pooled(set.rows), queries: pooled(set.queries) };
}

/** The lines of a table from an R package, as CSV. */
export function linesOf({ from, name }) {
  const folder = join(DATA, 'tables');
  const file = join(folder, `${name}.csv`);
  if (!existsSync(file)) {
    mkdirSync(folder, { recursive: true });
    execFileSync('Rscript', [join(ROOT, 'bench/export-tables.R'), folder, `${from}/${name}`]);
  }
  return readFileSync(file, 'utf8').trimEnd().split('\n');
}

/** Its columns of numbers, with a fifth of the rows as queries. */
function numbersOf(from, name) {
  const rows = linesOf({ from, name })
    .slice(1)
    .map((line) => line.replaceAll('"', '').split(',').map(Number).filter(Number.isFinite));
  return heldOut(rows, Math.round(rows.length / 5));
}

const MAKERS = {
  ...WIDE_SETS,
  Shuttle: () => numbersOf('mlbench', 'Shuttle'),
  LetterRecognition: () => numbersOf('mlbench', 'LetterRecognition'),
  Satellite: () => numbersOf('mlbench', 'Satellite'),
  DNA: () => numbersOf('mlbench', 'DNA'),
  spam: () => numbersOf('kernlab', 'spam'),
  thumbnails,
  fashion,
  embeddings: () => gaussianSet(100_000, 384, 1000),
  places,
  points: () => gaussianSet(1_000_000, 3, 100_000),
};

/** Rows and queries are float32, and labels, if any, are bytes. */
export function prepare(name) {
  const folder = join(DATA, name);
  if (existsSync(join(folder, 'dimensions'))) return;
  mkdirSync(folder, { recursive: true });
  const { dimensions, ...arrays } = { labels: '', truth: '', ...MAKERS[name]() };
  for (const [part, values] of Object.entries(arrays)) writeFileSync(join(folder, part), values);
  writeFileSync(join(folder, 'dimensions'), String(dimensions));
}

/** A prepared set, as `load` gives it to a page. */
export function read(name) {
  return setOf((file) => new Uint8Array(readFileSync(join(DATA, name, file))).buffer);
}
