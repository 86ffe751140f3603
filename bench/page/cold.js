/** Cold jobs: fitting, starting workers, building the index and answering. They run in a page and in Node. */
import { countRight, medianTime, someQueries, timed, watched } from './measure.js';

/** An FNV-1a hash of the bytes of a typed array. */
function hashOf({ buffer, byteOffset, byteLength }) {
  const bytes = new Uint8Array(buffer, byteOffset, byteLength);
  let hash = 0x811c9dc5;
  for (let i = 0; i < bytes.length; i++) hash = Math.imul(hash ^ bytes[i], 0x01000193);
  return hash;
}

/** `check` is the sum of the k-th distances, and `answer` a hash of every id and distance. With `bytes`, the input is a `Uint8Array`. */
export async function coldSearch({ NearestNeighbors }, set, { bytes, ...options }) {
  const [rows, queries] = [set.rows, set.queries].map((data) => ({
    data: bytes ? new Uint8Array(data) : data,
    dimensions: set.dimensions,
  }));
  const search = new NearestNeighbors(options);
  const { time, stall, result } = await watched(() =>
    timed(() => search.fit(rows).then(() => search.neighbors(queries))),
  );
  const { k, ids, distances } = result;
  let check = 0;
  for (let at = k - 1; at < distances.length; at += k) check += distances[at];
  const answer = [ids, distances].map(hashOf).join();
  return { time, stall, check, answer, backend: search.backendUsed };
}

/** With `warm`, it goes on to time the batch again, and one query. */
export function coldPredict({ KnnClassifier }, set, { options, warm }) {
  const queries = someQueries(set, set.truth.length);
  const knn = new KnnClassifier(options);
  return watched(async () => {
    const { time, result } = await timed(async () => {
      await knn.fit({ data: set.rows, dimensions: set.dimensions }, set.labels);
      return knn.predict(queries);
    });
    const outcome = { time, right: countRight(result, set.truth), backend: knn.backendUsed };
    if (!warm) return outcome;
    const again = await medianTime(3, () => knn.predict(queries));
    const single = await medianTime(31, (i) => knn.predict(someQueries(set, 1, i)));
    return { ...outcome, again, single };
  });
}
