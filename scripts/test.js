/** Runs every suite and ends with the totals. With `firefox` or `webkit`, runs the browser suites there instead. */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findChrome } from './browsers.js';

const scratch = mkdtempSync(join(tmpdir(), 'knn-test-'));
const report = join(scratch, 'report');
const totals = { passed: 0, failed: 0 };

function node(args, env) {
  return (
    spawnSync(process.execPath, args, { stdio: 'inherit', env: { ...process.env, ...env } })
      .status === 0
  );
}

/** A suite that exits badly, or runs nothing, counts as a failure even if it reports none. */
function suite(args, env, parse) {
  const succeeded = node(args, env);
  let counts = { passed: 0, failed: 0 };
  try {
    counts = parse(readFileSync(report, 'utf8'));
    rmSync(report);
  } catch (error) {
    console.error(`The suite left no report: ${error.message}`);
  }
  totals.passed += counts.passed;
  totals.failed += Math.max(counts.failed, Number(!succeeded || counts.passed === 0));
}

function browserSuite(browser) {
  suite(
    ['node_modules/@web/test-runner/dist/bin.js'],
    { TEST_BROWSER: browser, TEST_COUNTS: report },
    JSON.parse,
  );
}

/** Node's tests are named `x.test.js`. Those with a further suffix run in a browser. */
function nodeSuite(endToEnd) {
  const files = readdirSync('test', { recursive: true })
    .filter((name) => /^[^.]+\.test\.js$/.test(name) && name.startsWith('e2e') === endToEnd)
    .map((name) => join('test', name));
  const reporters = [
    '--test-reporter=spec',
    '--test-reporter-destination=stdout',
    '--test-reporter=tap',
    `--test-reporter-destination=${report}`,
  ];
  suite(['--test', '--test-concurrency=1', ...reporters, ...files], {}, (tap) => {
    const count = (name) => Number(new RegExp(`^# ${name} (\\d+)`, 'm').exec(tap)[1]);
    return { passed: count('pass'), failed: count('fail') + count('cancelled') };
  });
}

if (['firefox', 'webkit'].includes(process.argv[2])) browserSuite(process.argv[2]);
else if (node(['scripts/build.js', 'package', 'demo', 'extension'])) {
  process.env.CHROME_PATH = await findChrome();
  nodeSuite(false);
  browserSuite('chromium');
  nodeSuite(true);
} else totals.failed++;

rmSync(scratch, { recursive: true });
console.log(`${totals.passed} passed, ${totals.failed} failed`);
process.exitCode = Number(totals.failed > 0);
