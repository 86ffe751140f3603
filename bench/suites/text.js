/** The accuracy suite's part on texts. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DATA } from '../datasets.js';
import { importEntry } from '../entries.js';
import { inPage, ROUNDS, selected } from '../harness.js';
import { python } from '../python.js';
import { duration, mean, megabytes, points, spread, table, times } from '../report.js';
import { hasTexts, prepareTexts, TEXT_SETS } from '../text-sets.js';

const MODEL = 'Xenova/all-MiniLM-L6-v2';

const fileOf = (set) => join(DATA, `text/${set}.json`);

async function reportSets() {
  const runs = Object.fromEntries(Object.keys(TEXT_SETS).map((set) => [set, []]));
  for (let round = 0; round < ROUNDS; round++) {
    for (const [set, results] of Object.entries(runs)) {
      prepareTexts(set, round + 1);
      const ours = await inPage('accuracy', (call) =>
        call('fitAndScoreTexts', { set, evaluates: round === 0 }),
      );
      results.push({ ours, peer: python('text.py', [fileOf(set)], 'scikit-learn') });
    }
  }
  const all = Object.values(runs).flat();
  const scores = (results) =>
    ['ours', 'peer'].map((side) => points(mean(results.map((each) => each[side].score))));
  table(
    `Texts with no option set, beside LinearSVC of scikit-learn ${all[0].peer.version}`,
    [
      'Set',
      'Accuracy',
      'LinearSVC',
      'Evaluate, less the test',
      'Time to fit',
      'Of LinearSVC’s',
      'Saved',
      'Longest stall',
    ],
    [
      ...Object.entries(runs).map(([set, results]) => [
        set,
        ...scores(results),
        points(results[0].ours.evaluated - results[0].ours.score),
        spread(
          results.map(({ ours }) => ours.time),
          duration,
        ),
        spread(
          results.map(({ ours, peer }) => ours.time / peer.time),
          times,
        ),
        megabytes(results[0].ours.bytes),
        duration(Math.max(...results.map(({ ours }) => ours.stall))),
      ]),
      [
        'Mean',
        ...scores(all),
        points(mean(Object.values(runs).map(([{ ours }]) => ours.evaluated - ours.score))),
        '',
        '',
        '',
        '',
      ],
    ],
  );
}

async function reportGrowth() {
  prepareTexts('Banking77');
  const lines = [];
  for (const count of [10_000, 50_000, 100_000, 200_000]) {
    const runs = [];
    while (runs.length < Math.min(3, ROUNDS)) {
      await inPage('accuracy', async (call, { memory }) => {
        const before = memory.now();
        runs.push({
          ...(await call('fitManyTexts', { set: 'Banking77', count })),
          memory: memory.peak() - before,
        });
      });
    }
    const of = (key, unit) =>
      spread(
        runs.map((run) => run[key]),
        unit,
      );
    lines.push([
      count.toLocaleString('en'),
      of('time', duration),
      of('memory', megabytes),
      of('stall', duration),
    ]);
  }
  table('A fit and 1,000 predictions', ['Texts', 'Time', 'Peak memory', 'Longest stall'], lines);
}

/** In Node. Both sides get the very same vectors. */
async function reportEmbedder() {
  if (!(await import('@huggingface/transformers').catch(() => undefined))) {
    return console.log(
      '\nThe embedder is left out, as @huggingface/transformers is not installed.',
    );
  }
  const { KnnClassifier } = await importEntry('knn-classifier/core');
  const { transformersEmbedder } = await importEntry('knn-classifier/transformers');
  const { id, edition, embed } = transformersEmbedder(MODEL);
  const { train, test } = prepareTexts('Banking77');
  const vectors = new Map();
  const noting = async (texts, options) => {
    const made = await embed(texts, options);
    texts.forEach((text, i) => vectors.set(text, made[i]));
    return made;
  };
  const knn = new KnnClassifier({ embedder: { id, edition, embed: noting } });
  await knn.fit(train.texts, train.labels);
  const score = await knn.score(test.texts, test.labels);
  const file = join(DATA, 'text/vectors');
  const rows = [...train.texts, ...test.texts].map((text) => vectors.get(text.trim()));
  writeFileSync(file, Buffer.concat(rows.map((row) => Buffer.from(Float32Array.from(row).buffer))));
  const { version, ...byK } = python('text.py', [fileOf('Banking77'), file], 'scikit-learn');
  table(
    `Banking77 with ${MODEL}, beside the kNN of scikit-learn ${version}`,
    ['No option set', 'Its default, k = 5', 'Its best k on the test set'],
    [[score, byK[5], Math.max(...Object.values(byK))].map(points)],
  );
  knn.dispose();
}

export async function textAccuracy() {
  if (!hasTexts) return console.log('\nThe texts are left out, as TEXT_DATA_DIR is not set.');
  if (selected('texts')) await reportSets();
  if (selected('growth')) await reportGrowth();
  if (selected('embedder')) await reportEmbedder();
}
