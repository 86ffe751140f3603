/** Usage: node scripts/build.js package|demo|extension ... */
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { build } from 'vite';
import { packExtension } from './pack-extension.js';

const MODES = {
  package: ['package', 'lit'],
  demo: ['production'],
  extension: ['extension', 'content-script'],
};

function runTool(script, ...args) {
  execFileSync(process.execPath, [createRequire(import.meta.url).resolve(script), ...args], {
    stdio: ['ignore', 2, 2],
  });
}

for (const target of process.argv.slice(2)) {
  for (const mode of MODES[target]) {
    await build({ configFile: 'vite.config.ts', mode, logLevel: 'error' });
  }
  if (target === 'extension') await packExtension();
  if (target === 'package') {
    // The README's examples name these.
    cpSync('data', 'dist/data', { recursive: true, filter: (path) => !/digits|README/.test(path) });
    const read = (...files) => files.map((file) => readFileSync(file, 'utf8')).join('\n');
    writeFileSync(
      'dist/lib/lit-shared.js',
      read('scripts/lit/lit.js', 'scripts/lit/lit-directives.js'),
    );
    // A bundler takes the project's own Lit in the place of the bundled one.
    const shared = './lib/lit-shared.js';
    const browser = { './lib/lit.js': shared, './lib/lit-directives.js': shared };
    const alias = { './lib/start-worker.js': './lib/start-worker-parcel.js' };
    writeFileSync('dist/package.json', JSON.stringify({ type: 'module', browser, alias }, null, 2));
    const credits = read('data/README.md').replace(/^# .*/, '# The tables in data/');
    writeFileSync(
      'dist/licenses.md',
      `${read('dist/licenses.md', 'dist/lib/lit-licenses.md')}\n${credits}`,
    );
    rmSync('dist/lib/lit-licenses.md');
    runTool('typescript/bin/tsc', '--project', 'tsconfig.build.json');
    runTool('@custom-elements-manifest/analyzer/cem.js', 'analyze', '--quiet');
  }
}
