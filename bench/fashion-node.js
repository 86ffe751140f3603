/** Prints the milliseconds that Node takes to fit Fashion-MNIST and answer its queries, and how many are right. */
import { KnnClassifier } from '../dist/lib/core.js';
import { fashion } from './datasets.js';
import { countRight, timed } from './page/measure.js';

const { rows, labels, queries, truth, dimensions } = fashion();
const knn = new KnnClassifier({ k: 5 });
const { time, result } = await timed(async () => {
  await knn.fit({ data: rows, dimensions }, labels);
  return knn.predict({ data: queries, dimensions });
});
console.log(JSON.stringify({ time, right: countRight(result, truth) }));
