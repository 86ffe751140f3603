/** One query at a time, warm, in turns with a JavaScript peer. It runs in a page and in Node. */
import Flatbush from 'flatbush';
import MlKnn from 'ml-knn';
import { timed } from './measure.js';

const CALLS = 10_000;

/** Per round, each side's milliseconds a call, after a round to warm up. `agree` says whether their answers are equal. */
async function inTurns(rounds, ours, theirs, agree) {
  const results = [];
  for (let round = 0; round <= rounds; round++) {
    const [own, other] = [[], []];
    const first = await timed(async () => {
      for (let i = 0; i < CALLS; i++) own[i % 150] = await ours(i);
    });
    const second = await timed(() => {
      for (let i = 0; i < CALLS; i++) other[i % 150] = theirs(i);
    });
    results.push({
      ours: first.time / CALLS,
      theirs: second.time / CALLS,
      agree: own.every((each, i) => agree(each, other[i])),
    });
  }
  return results.slice(1);
}

/** With `records`, the model is fitted from a table and asked by column name. */
export async function iris({ KnnClassifier }, _, { text, rounds, records }) {
  const [names, ...lines] = text
    .trim()
    .split('\n')
    .map((line) => line.split(','));
  const [rows, labels] = [
    lines.map((line) => line.slice(0, 4).map(Number)),
    lines.map((line) => line[4]),
  ];
  const recordOf = (cells) => Object.fromEntries(cells.map((cell, j) => [names[j], cell]));
  const knn = new KnnClassifier({ k: 5, scale: 'none', ties: 'first' });
  await (records ? knn.fitTable(lines.map(recordOf)) : knn.fit(rows, labels));
  const queries = records ? rows.map(recordOf) : rows;
  const peer = new MlKnn(rows, labels, { k: 5 });
  return inTurns(
    rounds,
    (i) => knn.predict(queries[i % 150]),
    (i) => peer.predict(rows[i % 150]),
    ([own], other) => own === other,
  );
}

export async function points({ NearestNeighbors }, { rows, queries }, { rounds }) {
  const search = new NearestNeighbors({ k: 5 });
  await search.fit({ data: rows, dimensions: 2 });
  const peer = new Flatbush(rows.length / 2);
  for (let at = 0; at < rows.length; at += 2) peer.add(rows[at], rows[at + 1]);
  peer.finish();
  return inTurns(
    rounds,
    (i) => search.neighbors([queries[2 * i], queries[2 * i + 1]]),
    (i) => peer.neighbors(queries[2 * i], queries[2 * i + 1], 5),
    ({ ids }, other) => ids.join() === other.join(),
  );
}
