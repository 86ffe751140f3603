/** Usage: node scripts/build.js package|demo|extension ... */
import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { createRequire } from 'node:module';
import { build } from 'vite';
import { packExtension } from './pack-extension.js';

const MODES = {
  package: ['browser', 'library'],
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
    // The demo's HTML names these.
    cpSync('data', 'dist/data', { recursive: true, filter: (path) => !path.includes('digits') });
    runTool('typescript/bin/tsc', '--project', 'tsconfig.build.json');
    runTool('@custom-elements-manifest/analyzer/cem.js', 'analyze', '--quiet');
  }
}
