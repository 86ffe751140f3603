/** Usage: node scripts/build.js package|demo|extension ... */
import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { build } from 'vite';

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
  if (target === 'package') {
    runTool('typescript/bin/tsc', '--project', 'tsconfig.build.json');
    runTool('@custom-elements-manifest/analyzer/cem.js', 'analyze', '--quiet');
  }
}
