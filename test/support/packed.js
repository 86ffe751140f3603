import { execFileSync, spawn } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before } from 'node:test';
import { expect, until } from './expect.js';
import { further } from './extent.js';
import { ROOT } from './pages.js';

/** To install and run these takes minutes. */
export const FURTHER_BUNDLERS = further(
  'webpack@5',
  'webpack-cli@6',
  'rollup@4',
  '@rollup/plugin-node-resolve@16',
  'parcel@2',
  // Parcel 2.16 cannot read a package.json with the latest of these.
  '@lezer/lr@1.4.2',
  'next@16',
  'react@19',
  'react-dom@19',
);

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

/** Builds an app with Next, and serves it. */
export async function startNext(app) {
  const next = join(app.folder, 'node_modules/.bin/next');
  app.run(next, ['build']);
  const server = spawn(next, ['start', '--hostname', '127.0.0.1', '--port', '0'], {
    cwd: app.folder,
    env: app.env,
  });
  let output = '';
  server.stdout.on('data', (text) => (output += text));
  const [origin] = await until(() => /Ready/.test(output) && /http:\/\/127.0.0.1:\d+/.exec(output));
  return { origin, close: () => server.kill() };
}
