/** The same measurements for other browser libraries. The page is isolated, so they may use threads. */
import './node-globals.js';
import * as knnClassifier from '@tensorflow-models/knn-classifier';
import '@tensorflow/tfjs-backend-cpu';
import { setThreadsCount, setWasmPaths } from '@tensorflow/tfjs-backend-wasm';
import '@tensorflow/tfjs-backend-webgpu';
import * as tf from '@tensorflow/tfjs-core';
import MlKnn from 'ml-knn';
import Papa from 'papaparse';
import createKdTree from 'static-kdtree';
import { csvText, gaussianSet } from './generate.js';
import { load, medianTime, nested, someQueries, timed } from './measure.js';

const setOf = ({ name, shape }) => (name ? load(name) : gaussianSet(...shape));

async function useBackend(backend) {
  if (backend === 'wasm') {
    setWasmPaths('/bench/node_modules/@tensorflow/tfjs-backend-wasm/dist/');
    setThreadsCount(navigator.hardwareConcurrency);
  }
  if (!(await tf.setBackend(backend))) {
    throw new Error(`TensorFlow.js could not start its ${backend} backend.`);
  }
}

/** Loads whole classes at once, which is its fastest way in. */
function tfClassifier({ rows, labels, dimensions }) {
  const classifier = knnClassifier.create();
  const all = tf.tensor2d(rows, [labels.length, dimensions]);
  const unit = (matrix) => tf.div(matrix, tf.norm(matrix, 2, 1, true));
  const ofClass = (label) =>
    tf.tidy(() =>
      unit(
        tf.gather(
          all,
          [...labels.keys()].filter((i) => labels[i] === label),
        ),
      ),
    );
  classifier.setClassifierDataset(
    Object.fromEntries([...new Set(labels)].map((label) => [label, ofClass(label)])),
  );
  all.dispose();
  return classifier;
}

async function withTensor(set, i, use) {
  const tensor = tf.tensor1d(someQueries(set, 1, i).data);
  await use(tensor);
  tensor.dispose();
}

/** Milliseconds per query. It has no batch call. */
export async function tfjs({ backend, k, queries, ...source }) {
  await useBackend(backend);
  const set = await setOf(source);
  const classifier = tfClassifier(set);
  const ask = (i) => withTensor(set, i, (tensor) => classifier.predictClass(tensor, k));
  await ask(0);
  return medianTime(queries, ask);
}

export async function tfjsTeaching({ rounds, ...source }) {
  await useBackend('wasm');
  const set = await setOf(source);
  const classifier = tfClassifier(set);
  return medianTime(rounds, async (i) => {
    await withTensor(set, i, (tensor) => classifier.addExample(tensor, set.truth[i]));
    await withTensor(set, i + 1, (tensor) => classifier.predictClass(tensor, 3));
  });
}

/** The bare product of queries and rows, read back, in parts that keep each submit short. */
export async function matMul({ count, ...source }) {
  await useBackend('webgpu');
  const set = await setOf(source);
  const { dimensions } = set;
  const partRows = 15_000;
  const parts = Array.from({ length: set.labels.length / partRows }, (_, i) =>
    tf.transpose(
      tf.tensor2d(set.rows.subarray(i * partRows * dimensions, (i + 1) * partRows * dimensions), [
        partRows,
        dimensions,
      ]),
    ),
  );
  const multiply = async (total, used) => {
    for (let start = 0; start < total; start += 256) {
      const size = Math.min(256, total - start);
      const queries = tf.tensor2d(someQueries(set, size, start).data, [size, dimensions]);
      for (const part of used) {
        const product = tf.matMul(queries, part);
        await product.data();
        product.dispose();
      }
      queries.dispose();
    }
  };
  await multiply(256, parts.slice(-1));
  return (await timed(() => multiply(count, parts))).time;
}

export async function mlKnn({ k, queries, ...source }) {
  const set = await setOf(source);
  const rows = nested(set.rows, set.dimensions);
  const { time: build, result: knn } = await timed(() => new MlKnn(rows, [...set.labels], { k }));
  const asked = nested(someQueries(set, queries).data, set.dimensions);
  return { build, perQuery: (await timed(() => knn.predict(asked))).time / queries };
}

/** With `grid`, the queries are the cells of a map of that many a side. */
export async function staticKdTree({ k, grid, ...source }) {
  const set = await setOf(source);
  const rows = nested(set.rows, set.dimensions);
  const cell = (i) => [(8 * (i % grid)) / grid - 4, (8 * Math.floor(i / grid)) / grid - 4];
  const queries = grid
    ? Array.from({ length: grid * grid }, (_, i) => cell(i))
    : nested(set.queries, set.dimensions);
  const { time } = await timed(() => {
    const tree = createKdTree(rows);
    return queries.map((query) => tree.knn(query, k));
  });
  return time;
}

/** Decoding and splitting into cells, with no conversion to numbers. */
export async function bareCsv() {
  const blob = new Blob([csvText()]);
  globalThis.gc();
  return (await timed(async () => Papa.parse(await blob.text()).data.length)).time;
}
