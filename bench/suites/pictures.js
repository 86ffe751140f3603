/** Pictures: the built-in descriptor's accuracy and pace, and a pretrained model on photographs. */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { importEntry } from '../entries.js';
import { inPage, ROUNDS, selected } from '../harness.js';
import { duration, megabytes, points, spread, table } from '../report.js';

const { PHOTOS_DIR, PHOTOS_MODEL } = process.env;
const TAUGHT = 20;
const CAMERA = [
  '--use-fake-device-for-media-stream=fps=30',
  '--use-fake-ui-for-media-stream',
  '--enable-precise-memory-info',
];

async function reportFashion() {
  const { pictures, pixels } = await inPage('pictures', (call) =>
    call('accuracy', { name: 'fashion', count: 2000 }),
  );
  table(
    'Fashion-MNIST from 2,000 examples, k = 5',
    ['As pictures', 'As pixels'],
    [[points(pictures), points(pixels)]],
  );
}

async function reportLive(call, { page, memory }) {
  await call('teach', { name: 'fashion', count: 1000 });
  await page.getByRole('button', { name: 'Start the camera' }).click();
  await page.locator('[part=label]').waitFor();
  const runs = [];
  for (let round = 0; round < ROUNDS; round++) runs.push(await call('live', { seconds: 2 }));
  table(
    'A camera, with 1,000 examples',
    ['Answers a second', 'Longest stall'],
    [
      [
        spread(
          runs.map(({ rate }) => rate),
          (rate) => rate.toFixed(1),
        ),
        duration(Math.max(...runs.map(({ stall }) => stall))),
      ],
    ],
  );
  await page.getByRole('button', { name: 'Stop' }).click();
  const lines = [];
  for (let done = 2500; done <= 10_000; done += 2500) {
    const { time, heap } = await call('frames', { count: 2500 });
    lines.push([done, duration(time), megabytes(heap), megabytes(memory.now())]);
  }
  table('Frames of 320 × 240', ['Frames', 'Each', 'Heap and buffers', 'Whole process'], lines);
}

/** In Node, on a folder per class. The first pictures of each are taught, and the rest are the test. */
async function reportPhotos() {
  if (!PHOTOS_DIR || !PHOTOS_MODEL) {
    return console.log('\nPhotographs are left out, as PHOTOS_DIR or PHOTOS_MODEL is not set.');
  }
  const { RawImage } = await import('@huggingface/transformers');
  const { KnnClassifier } = await importEntry('knn-classifier/core');
  const { transformersEmbedder } = await importEntry('knn-classifier/transformers');
  const [train, test] = [0, 1].map(() => ({ rows: [], labels: [] }));
  for (const label of readdirSync(PHOTOS_DIR)) {
    for (const [i, name] of readdirSync(join(PHOTOS_DIR, label)).entries()) {
      const { rows, labels } = i < TAUGHT ? train : test;
      rows.push((await RawImage.read(join(PHOTOS_DIR, label, name))).rgba());
      labels.push(label);
    }
  }
  const scores = [];
  for (const embedder of [transformersEmbedder(PHOTOS_MODEL), undefined]) {
    const knn = new KnnClassifier({ embedder });
    await knn.fit(train.rows, train.labels);
    scores.push(points(await knn.score(test.rows, test.labels)));
  }
  table(
    `${test.rows.length} photographs, from ${TAUGHT} a class`,
    ['Pretrained', 'Built-in'],
    [scores],
  );
}

export async function pictures() {
  if (selected('fashion')) await reportFashion();
  if (selected('live')) await inPage('pictures', reportLive, { flags: CAMERA });
  if (selected('photos')) await reportPhotos();
}
