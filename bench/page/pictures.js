/** Fashion-MNIST as pictures, and an element that answers a camera. */
import { KnnClassifier } from '/dist/knn-classifier.js';
import { load, timed, watched } from './measure.js';

const SIDE = 28;

function picturesOf(values, count) {
  return Array.from({ length: count }, (_, row) => {
    const picture = new ImageData(SIDE, SIDE);
    picture.data.fill(255);
    for (let i = 0; i < SIDE * SIDE; i++) {
      picture.data.fill(values[row * SIDE * SIDE + i], 4 * i, 4 * i + 3);
    }
    return picture;
  });
}

export async function accuracy({ name, count }) {
  const { rows, labels, queries, truth, dimensions } = await load(name);
  const score = async (train, test) => {
    const knn = new KnnClassifier({ k: 5 });
    await knn.fit(train, labels.subarray(0, count));
    return knn.score(test, truth);
  };
  return {
    pictures: await score(picturesOf(rows, count), picturesOf(queries, truth.length)),
    pixels: await score(
      { data: rows.subarray(0, count * dimensions), dimensions },
      { data: queries, dimensions },
    ),
  };
}

let element;

export async function teach({ name, count }) {
  const { rows, labels } = await load(name);
  element = document.body.appendChild(
    Object.assign(document.createElement('knn-classifier'), { input: 'camera' }),
  );
  await element.fit(picturesOf(rows, count), labels.subarray(0, count));
  await element.describe();
}

/** Answers a second, while the camera runs. */
export async function live({ seconds }) {
  let answers = 0;
  const hear = () => answers++;
  element.addEventListener('knn-prediction', hear);
  const { time, stall } = await watched(() =>
    timed(() => new Promise((resolve) => setTimeout(resolve, 1000 * seconds))),
  );
  element.removeEventListener('knn-prediction', hear);
  return { rate: (1000 * answers) / time, stall };
}

/** Frames that all differ, as fast as they are answered. Gives the heap afterwards. */
export async function frames({ count }) {
  const frame = new ImageData(320, 240);
  frame.data.fill(255);
  const { time } = await timed(async () => {
    for (let i = 0; i < count; i++) {
      const start = 4 * Math.floor(Math.random() * 320 * 240);
      frame.data.fill(128 + 127 * Math.random(), start, start + 20_000);
      await element.classify(frame);
    }
  });
  globalThis.gc();
  await new Promise((resolve) => setTimeout(resolve, 200));
  globalThis.gc();
  return { time: time / count, heap: performance.memory.usedJSHeapSize };
}
