/** Usage: node bench/fit-file.js <file>. It reads and fits the file, and prints what that took as JSON. */
import { readFileSync } from 'node:fs';
import { importEntry } from './entries.js';

const { KnnClassifier, readTable } = await importEntry('knn-classifier/core');
const before = process.memoryUsage.rss();
const bytes = readFileSync(process.argv[2]);
const knn = new KnnClassifier({ k: 1, scale: 'none' });
const start = performance.now();
const refusal = await readTable(bytes)
  .then((table) => knn.fitTable(table))
  .then(
    () => undefined,
    (error) => {
      if (!error.values) throw error;
      return error.code;
    },
  );
const time = performance.now() - start;
// Linux only. The peak that Node reports may be inherited from the parent process.
const memory = 1024 * /VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1] - before;
console.log(JSON.stringify({ time, memory, refusal, shape: `${knn.size} × ${knn.dimensions}` }));
