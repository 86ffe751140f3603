/** Learning gives the same bits on every engine, and with or without WebAssembly. */
import { KnnClassifier } from '../../../src/core.ts';
import { expect } from '../../support/expect.js';
import { topicTexts } from '../../support/synthetic.js';

// Only exact operations make these rows, so that they are the same everywhere too.
const [texts, labels] = topicTexts(1, 60);
const rows = texts.map((text, i) => ({
  text,
  size: (i * 37) % 11,
  kind: 'xyz'[i % 3],
  label: labels[i],
}));

async function distances(options, features) {
  const knn = new KnnClassifier({ k: 2, ...options });
  await knn.fitTable(rows, { features });
  return [...(await knn.neighbors({ text: `${texts[0]} new`, size: 2.5, kind: 'x' })).distances];
}

const all = async () => [
  await distances({ scale: 'embedding' }, ['text']),
  await distances({ scale: 'embedding' }, ['size', 'kind']),
  await distances({ scale: 'learned' }, ['text', 'size', 'kind']),
];

const EXPECTED = [
  [0.14001177652034938, 0.42782978662448157],
  [0.047232478677126516, 0.047232478677126516],
  [0.7035249869219761, 1.2321710610680547],
];

it('learns the same maps and weights on this engine', async () => {
  expect(await all()).to.eql(EXPECTED);
});
