/** Each case is a script of its own, so that it shows whether the process ends. */
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { it } from 'node:test';
import { expect } from '../../support/expect.js';

const url = (path) => new URL(`../../../${path}`, import.meta.url);

/** Every query is a training row, so its neighbour is known. It never calls `dispose`. */
function run(entry, dimensions) {
  const script = `
    import { KnnClassifier } from '${url(entry)}';
    let workers = 0;
    process.on('worker', () => workers++);
    const data = Float32Array.from({ length: 2e6 }, (_, i) => (Math.sin(i) * 43758.5453) % 1);
    const knn = new KnnClassifier();
    await knn.fit({ data, dimensions: ${dimensions} }, new Uint8Array(2e6 / ${dimensions}));
    const { ids } = await knn.neighbors({ data: data.subarray(0, 1e6), dimensions: ${dimensions} });
    console.log(JSON.stringify({ workers, right: ids.every((id, i) => id === i), reason: knn.backendReason }));`;
  const options = { timeout: 120_000 };
  return JSON.parse(execFileSync(process.execPath, ['--input-type=module', '-e', script], options));
}

for (const dimensions of [4, 100]) {
  it(`uses the cores in ${dimensions} dimensions, and lets the process end`, () => {
    const { workers, right, reason } = run('dist/lib/core.js', dimensions);
    // The calling thread may take one of the cores.
    const cores = Math.min(12, availableParallelism());
    expect([workers >= cores - 1 && workers <= cores, right]).to.eql([true, true]);
    expect(reason).not.to.include('slower');
  });
}

it('answers on one thread when the worker file is missing, and says so', (test) => {
  const copy = url('build/no-worker/');
  mkdirSync(copy, { recursive: true });
  test.after(() => rmSync(copy, { recursive: true }));
  cpSync(url('dist/lib'), copy, { recursive: true, filter: (path) => !/knn-worker/.test(path) });
  const { right, reason } = run('build/no-worker/core.js', 100);
  expect(right).to.equal(true);
  expect(reason).to.match(/slower because .*knn-worker/);
});
