import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before } from 'node:test';
import { expect } from './expect.js';
import { ROOT } from './pages.js';

/** For a test file that is run alone. `scripts/test.js` packs once for all. */
function pack({ folder, run }) {
  const output = run('npm', ['pack', '--silent', '--pack-destination', folder], ROOT);
  return join(folder, output.trim().split('\n').at(-1));
}

/** A copy of a fixture outside the checkout, with the packed tarball and some packages installed, for one test file. */
export function packedApp(fixture, packages) {
  const folder = mkdtempSync(join(tmpdir(), 'knn-app-'));
  const env = { ...process.env, NEXT_TELEMETRY_DISABLED: '1' };
  const app = {
    folder,
    env,
    run(command, args, cwd = folder) {
      try {
        return execFileSync(command, args, {
          cwd,
          env,
          encoding: 'utf8',
          stdio: 'pipe',
          timeout: 300_000,
          shell: process.platform === 'win32',
        });
      } catch (error) {
        return expect.fail(`${error.message}\n${error.stdout}`);
      }
    },
  };
  before(() => {
    cpSync(join(ROOT, 'test/fixtures', fixture), folder, { recursive: true });
    cpSync(join(ROOT, 'data/iris.csv'), join(folder, 'public/iris.csv'));
    writeFileSync(join(folder, 'package.json'), '{ "type": "module", "private": true }');
    app.tarball = process.env.TEST_TARBALL ?? pack(app);
    app.run('npm', ['install', '--prefer-offline', '--no-audit', app.tarball, ...packages]);
  });
  after(() => rmSync(folder, { recursive: true }));
  return app;
}
