/** The features stand apart from the model and from each other. */
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { ESLint } from 'eslint';
import { KnnClassifier } from 'knn-classifier/core';
import { build } from 'vite';
import { expect, rejects } from './support/expect.js';

const BREACHES = [
  ['src/model/x.ts', "import '../features/table/plugin.js';"],
  ['src/model/vote/x.ts', "export type { Pixels } from '../../features/pictures/plugin.js';"],
  ['src/model/x.ts', "await import('../features/text/terms.js');"],
  ['src/model/x.ts', "import '../presets.js';"],
  ['src/search/x.ts', "import '../model/model.js';"],
  ['src/features/selection/x.ts', "await import('../validation/folds.js');"],
  ['src/features/table/readers/x.ts', "import '../../pictures/plugin.js';"],
];

it('has lint rules that refuse an import across a boundary', async () => {
  const eslint = new ESLint();
  const problems = async (filePath, code) =>
    (await eslint.lintText(code, { filePath }))[0].messages.map(({ message }) => message);
  for (const [file, code] of BREACHES) {
    expect(String(await problems(file, code)), code).to.include('may not import');
  }
  expect(await problems('src/features/doubt/x.ts', "import '../selection/trial.js';")).to.eql([]);
});

it('builds and works with pictures taken out of presets.ts', async (test) => {
  const outDir = mkdtempSync(join(tmpdir(), 'knn-presets-'));
  test.after(() => rmSync(outDir, { recursive: true }));
  const withoutPictures = {
    name: 'without-pictures',
    enforce: 'pre',
    resolveId: (id) => (id.endsWith('?worker&url') ? '\0no-worker' : undefined),
    load: (id) => (id === '\0no-worker' ? "export default '';" : undefined),
    transform: (code, id) =>
      id.endsWith('presets.ts')
        ? code.replace(/import \{ pictures .*/, '').replace('[pictures, ', '[')
        : undefined,
  };
  const [{ output }] = await build({
    logLevel: 'error',
    plugins: [withoutPictures],
    build: {
      outDir,
      minify: false,
      lib: { entry: 'src/core.ts', formats: ['es'], fileName: () => 'core.mjs' },
      rolldownOptions: { output: { chunkFileNames: '[name]-[hash].mjs' } },
    },
  });
  const modules = output.flatMap(({ moduleIds = [] }) => moduleIds);
  expect(
    ['text', 'pictures'].map((name) => modules.some((id) => id.includes(`features/${name}/`))),
  ).to.eql([true, false]);

  const knn = new (await import(pathToFileURL(join(outDir, 'core.mjs')))).KnnClassifier();
  await knn.fitTable(readFileSync('data/tickets.csv'), { label: 'team' });
  await knn.load(await knn.save());
  const whole = new KnnClassifier();
  await whole.fitTable(readFileSync('data/tickets.csv'), { label: 'team' });
  const rows = readFileSync('data/tickets.csv');
  expect(await knn.predictTable(rows)).to.eql(await whole.predictTable(rows));

  await whole.fit([{ data: new Uint8Array(4), width: 1, height: 1 }], ['dot']);
  expect((await rejects(knn.load(await whole.save()), 'column:picture')).code).to.equal(
    'newerFeature',
  );
});
